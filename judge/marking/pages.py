"""Scanned pages of a round's booklets: filed by their codes, identified by people, or set aside."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from judge.engine.actors import JUDGES, SERVERS, Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action, Flag, Hash, Number
from judge.marking.marks import being_marked
from judge.marking.settling import settle_puzzle
from judge.refusal import Refusal
from judge.verdicts.scan import UNOPENED, Scan, copied_from
from judge.verdicts.triage import Triage
from judge.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from judge.state import State

MOST_SPARES = 65_535
_MOST_ON_A_PAGE = 50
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
    strokes: str = ""
    copy_of: int = 0
    """Another entrant's scan with the same pencil strokes. Either may be the copy."""
    triage: tuple[Triage, ...] = ()
    key: str = ""


def booklet_scan(state: State, number: int) -> Scan:
    if number not in state.scans or state.scans[number].attempt or state.scans[number].undone:
        raise Refusal(f"there is no scan {number} of a booklet")
    return state.scans[number]


def _settle(state: State, edit: Edit, scan: Scan) -> None:
    if scan.entrant and (round_ := state.round_of(scan.puzzle)):
        edit.derive(settle_puzzle, round_, round_.booklets[scan.entrant], scan.puzzle)


def note_copy(state: State, edit: Edit, scan: Scan, entrant: int, twin: Scan) -> None:
    edit.set(scan, flags=(*scan.flags, copied_from(state.name_of(twin.entrant))))
    edit.set(twin, flags=(*twin.flags, copied_from(state.name_of(entrant))))
    _settle(state, edit, twin)


def _place(state: State, edit: Edit, scan: Scan, entrant: int) -> None:
    """A page that comes after its round was finalised waits for a person, like an unknown one."""
    round_ = state.round_of(scan.puzzle)
    if round_ and not round_.finalised and entrant in state.entrants(round_):
        edit.set(scan, entrant=entrant)
        edit.drop(state.strays, scan.number)
        booklet = round_.open_booklet(edit, entrant)
        edit.put(booklet.scans, scan.number, scan)
        edit.derive(settle_puzzle, round_, booklet, scan.puzzle)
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
            number, known = len(state.scans) + 1, it.puzzle in state.puzzles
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
                strokes=it.strokes,
                triage=it.triage,
                key=it.key or (state.puzzles[it.puzzle].text_digest if known else ""),
            )
            scan.add_to(state, edit)
            if twin := state.scans.get(it.copy_of):
                note_copy(state, edit, scan, it.entrant, twin)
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
    alone: Flag = False
    """Whether the page's other puzzles stay as they are."""

    def page(self, state: State) -> list[Scan]:
        scan = state.scans[self.scan]
        return [scan] if self.alone else state.filed(scan.picture)

    def authorise(self, state: State, actor: Actor) -> None:
        """A page that is nobody's is any judge's to place."""
        booklet_scan(state, self.scan)
        for scan in self.page(state):
            if scan.entrant:
                actor.check_covers(state.desk_of(scan.entrant))

    def check(self, state: State, actor: Actor, now: int) -> None:
        for scan in self.page(state):
            _check_changeable(state, scan.puzzle, scan.entrant)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        _OnPage.check(self, state, actor, now)


class IdentifyPage(_OnPage):
    """`was` is whose the person took it to be, so that of two who identify it, one is told."""

    kind = "identify_page"
    entrant: Number
    puzzle: Number
    others: Annotated[tuple[Number, ...], Field(max_length=_MOST_ON_A_PAGE)] = ()
    """More puzzles that are on the page. Those whose codes were read need not be named."""
    was: Number | None = None

    def authorise(self, state: State, actor: Actor) -> None:
        super().authorise(state, actor)
        actor.check_covers(state.desk_of(self.entrant))

    def _moves(self, state: State) -> list[tuple[Scan, int]]:
        """Each scan that is filed anew, and under which puzzle."""
        rest = (it for it in self.page(state) if it.number != self.scan)
        known = (it for it in rest if it.entrant != self.entrant and state.round_of(it.puzzle))
        return [(state.scans[self.scan], self.puzzle), *((it, it.puzzle) for it in known)]

    def _unscanned(self, state: State) -> list[int]:
        scanned = {self.puzzle, *(it.puzzle for it in self.page(state) if it.number != self.scan)}
        return sorted(set(self.others) - scanned)

    def check(self, state: State, actor: Actor, now: int) -> None:
        super().check(state, actor, now)
        for scan, _ in self._moves(state):
            if scan.entrant and scan.entrant != self.was:
                raise Refusal(f"{scan.by} has already filed it as {state.name_of(scan.entrant)}'s")
        for puzzle in (*(puzzle for _, puzzle in self._moves(state)), *self.others):
            if not state.round_of(puzzle):
                raise Refusal(f"puzzle {puzzle} is in no round")
            _check_changeable(state, puzzle, self.entrant)

    def told(self, state: State) -> str:
        puzzles = (*(puzzle for _, puzzle in self._moves(state)), *self._unscanned(state))
        titles = ", ".join(state.puzzles[it].title for it in puzzles)
        return f"Scan {self.scan} was filed as {state.name_of(self.entrant)}'s {titles}"

    def apply(self, state: State, edit: Edit) -> None:
        moves = self._moves(state)
        for puzzle in self._unscanned(state):
            number = len(state.scans) + 1
            seen = state.scans[self.scan]
            added = replace(
                seen, number=number, sheet=number, puzzle=0, entrant=0, undone=True, replies={}
            )
            added = replace(added, earlier=(), carried=())
            added.add_to(state, edit.lasting)
            edit.set(added, undone=False)
            moves.append((added, puzzle))
        for scan, puzzle in moves:
            if scan.entrant and (round_ := state.round_of(scan.puzzle)):
                edit.drop(round_.booklets[scan.entrant].scans, scan.number)
                _settle(state, edit, scan)
            verdicts = scan.verdicts if scan.puzzle == puzzle else ()
            edit.set(scan, puzzle=puzzle, verdicts=verdicts, aside=False, spare=0)
            edit.set(scan, seq=edit.seq, by=edit.actor.name)
            _place(state, edit, scan, self.entrant)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        super().check_undo(state, step, actor, now)
        for scan in self.page(state):
            puzzle, entrant = step.before(scan, "puzzle"), step.before(scan, "entrant")
            if not entrant:
                continue
            # With its only page gone, a round may have been set up afresh.
            round_, revised = state.round_of(puzzle), state.journal.writer(state.puzzles, puzzle)
            was_there = round_ and step.before(round_.booklet(entrant).scans, scan.number) is scan
            if not was_there or (revised and revised.seq > step.seq):
                raise Refusal("its earlier puzzle has been moved or changed; refile it instead")
            _check_changeable(state, puzzle, entrant)


class SetPageAside(_OnPage):
    kind = "set_page_aside"
    aside: Flag = True

    def in_effect(self, state: State) -> bool:
        return all(scan.aside == self.aside for scan in self.page(state))

    def told(self, state: State) -> str:
        return f"Scan {self.scan} was {'set aside' if self.aside else 'brought back'}"

    def apply(self, state: State, edit: Edit) -> None:
        for scan in self.page(state):
            edit.set(scan, aside=self.aside)
            _settle(state, edit, scan)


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
