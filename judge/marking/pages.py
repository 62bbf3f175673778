"""Scanned pages of a round's booklets: filed by their codes, identified by people, or set aside."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from judge.engine.actors import JUDGES, SERVERS, Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Flag, Hash, Number
from judge.marking.marks import being_marked
from judge.marking.settling import settle
from judge.refusal import Refusal
from judge.verdicts.scan import UNOPENED, Scan
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.state import State

MOST_SPARES = 65_535
Spare = Annotated[int, Field(ge=1, le=MOST_SPARES, strict=True)]


class Found(NamedTuple):
    """One puzzle on a page. Zero stands for what is not known."""

    reading: str
    puzzle: int = 0
    entrant: int = 0
    verdicts: tuple[Verdict, ...] = ()
    rescan_of: int = 0
    spare: int = 0
    stranger: bool = False


def booklet_scan(state: State, number: int) -> Scan:
    if number not in state.scans or state.scans[number].attempt:
        raise Refusal(f"there is no scan {number} of a booklet")
    return state.scans[number]


def _settle(state: State, edit: Edit, scan: Scan) -> None:
    if scan.entrant and (round_ := state.round_of(scan.puzzle)):
        edit.derive(settle, round_, round_.booklets[scan.entrant], round_.plan.places[scan.puzzle])


def _place(state: State, edit: Edit, scan: Scan, entrant: int) -> None:
    """A page that comes after its round was finalised waits for a person, like an unknown one."""
    round_ = state.round_of(scan.puzzle)
    if round_ and not round_.finalised and entrant in state.entrants(round_):
        edit.set(scan, entrant=entrant)
        edit.drop(state.strays, scan.number)
        booklet = round_.open_booklet(edit, entrant)
        edit.put(booklet.scans, scan.number, scan)
        edit.derive(settle, round_, booklet, round_.plan.places[scan.puzzle])
    else:
        edit.put(state.strays, scan.number, scan)


def _check_changeable(state: State, puzzle: int, entrant: int) -> None:
    if entrant and (round_ := state.round_of(puzzle)):
        being_marked(state, round_.plan.id, entrant)


class FilePage(Action):
    kind = "file_page"
    roles = SERVERS
    irreversible = "set the page aside instead"
    picture: Hash
    found: tuple[Found, ...]

    def in_effect(self, state: State) -> bool:
        return bool(state.filed(self.picture))

    def told(self, state: State) -> str:
        return "A booklet's page was scanned"

    def apply(self, state: State, edit: Edit) -> None:
        for it in self.found:
            number = len(state.scans) + 1
            scan = Scan(
                number,
                self.picture,
                edit.seq,
                edit.at,
                edit.actor.name,
                sheet=it.rescan_of or number,
                puzzle=it.puzzle,
                verdicts=it.verdicts,
                reading=it.reading,
                spare=it.spare,
                aside=it.stranger,
            )
            scan.add_to(state, edit)
            _place(state, edit, scan, it.entrant)


class PutPageBeside(Action):
    """The answer may be drawn again on a page that was not read, so only a judge may refuse it."""

    kind = "put_page_beside"
    roles = SERVERS
    irreversible = "a judge settles that answer"
    scan: Number
    beside: int = UNOPENED

    def in_effect(self, state: State) -> bool:
        scan = booklet_scan(state, self.scan)
        round_ = state.round_of(scan.puzzle)
        return self.beside in scan.beside or not round_ or bool(round_.finalised and scan.entrant)

    def check(self, state: State, actor: Actor, now: int) -> None:
        if self.beside != UNOPENED:
            booklet_scan(state, self.beside)

    def told(self, state: State) -> str:
        return ""

    def apply(self, state: State, edit: Edit) -> None:
        scan = state.scans[self.scan]
        edit.set(scan, beside=(*scan.beside, self.beside))
        if other := state.scans.get(self.beside):
            edit.set(other, fronts=(*other.fronts, self.scan))
        _settle(state, edit, scan)


class _OnPage(Action):
    roles = undoers = JUDGES
    scan: Number

    def authorise(self, state: State, actor: Actor) -> None:
        """A page that is nobody's is any judge's to place."""
        if entrant := booklet_scan(state, self.scan).entrant:
            actor.check_covers(state.desk_of(entrant))

    def check(self, state: State, actor: Actor, now: int) -> None:
        scan = state.scans[self.scan]
        _check_changeable(state, scan.puzzle, scan.entrant)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        _OnPage.check(self, state, actor, now)


class IdentifyPage(_OnPage):
    """`was` is whose the person took it to be, so that of two who identify it, one is told."""

    kind = "identify_page"
    entrant: Number
    puzzle: Number
    was: Number | None = None

    def authorise(self, state: State, actor: Actor) -> None:
        super().authorise(state, actor)
        actor.check_covers(state.desk_of(self.entrant))

    def check(self, state: State, actor: Actor, now: int) -> None:
        super().check(state, actor, now)
        scan = state.scans[self.scan]
        if scan.entrant and scan.entrant != self.was:
            raise Refusal(f"{scan.by} has already filed it as {state.name_of(scan.entrant)}'s")
        if not state.round_of(self.puzzle):
            raise Refusal(f"puzzle {self.puzzle} is in no round")
        _check_changeable(state, self.puzzle, self.entrant)

    def told(self, state: State) -> str:
        title = state.puzzles[self.puzzle].title
        return f"Scan {self.scan} was filed as {state.name_of(self.entrant)}'s {title}"

    def apply(self, state: State, edit: Edit) -> None:
        scan = state.scans[self.scan]
        if scan.entrant and (round_ := state.round_of(scan.puzzle)):
            edit.drop(round_.booklets[scan.entrant].scans, scan.number)
            _settle(state, edit, scan)
        verdicts = scan.verdicts if scan.puzzle == self.puzzle else ()
        edit.set(scan, puzzle=self.puzzle, verdicts=verdicts, aside=False, spare=0)
        edit.set(scan, seq=edit.seq, by=edit.actor.name)
        _place(state, edit, scan, self.entrant)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        super().check_undo(state, step, actor, now)
        scan = state.scans[self.scan]
        puzzle, entrant = step.before(scan, "puzzle"), step.before(scan, "entrant")
        if entrant and not state.round_of(puzzle):
            raise Refusal("the puzzle that it was filed under is no longer in a round")
        _check_changeable(state, puzzle, entrant)


class SetPageAside(_OnPage):
    kind = "set_page_aside"
    aside: Flag = True

    def in_effect(self, state: State) -> bool:
        return state.scans[self.scan].aside == self.aside

    def told(self, state: State) -> str:
        return f"Scan {self.scan} was {'set aside' if self.aside else 'brought back'}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.scans[self.scan], aside=self.aside)
        _settle(state, edit, state.scans[self.scan])


class GiveSpare(Action):
    """Scans of a spare booklet, which has a number and no name, count as this competitor's."""

    kind = "give_spare"
    spare: Spare
    competitor: Number

    def in_effect(self, state: State) -> bool:
        return state.spares.get(self.spare) == self.competitor

    def check(self, state: State, actor: Actor, now: int) -> None:
        if not state.entrant(self.competitor):
            raise Refusal(f"there is no competitor {self.competitor}")
        if holder := state.spares.get(self.spare):
            name = state.name_of(holder)
            raise Refusal(f"spare {self.spare} was given to {name}; take it back first")

    def told(self, state: State) -> str:
        return f"Spare booklet {self.spare} was given to {state.name_of(self.competitor)}"

    def apply(self, state: State, edit: Edit) -> None:
        edit.put(state.spares, self.spare, self.competitor)
        # Its pages may have been scanned before anyone said whose it was.
        for scan in [it for it in state.strays.values() if it.spare == self.spare and not it.aside]:
            _place(state, edit, scan, self.competitor)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        for round_ in state.rounds.values():
            for scan in round_.booklet(self.competitor).scans.values():
                if scan.spare == self.spare and (round_.finalised or scan.seq > step.seq):
                    raise Refusal("its pages have been marked since; take it back and refile them")


class TakeBackSpare(Action):
    """Pages that were filed stay where they are."""

    kind = "take_back_spare"
    spare: Spare

    def check(self, state: State, actor: Actor, now: int) -> None:
        if self.spare not in state.spares:
            raise Refusal(f"spare {self.spare} has not been given to anyone")

    def told(self, state: State) -> str:
        return f"Spare booklet {self.spare} was taken back"

    def apply(self, state: State, edit: Edit) -> None:
        edit.drop(state.spares, self.spare)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        waiting = any(it.spare == self.spare for it in state.strays.values())
        if waiting or not state.entrant(step.before(state.spares, self.spare)):
            raise Refusal("give the spare out again instead")
