"""Scanned pages of a round's booklets: filed by their codes, identified by people, or set aside."""

from typing import NamedTuple

from judge.championship.marking.marks import being_marked
from judge.championship.messages import Command, Event, Flag, Hash, Number
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor
from judge.rounds.round import Round
from judge.rounds.settling import settle
from judge.verdicts.scan import UNOPENED, Scan
from judge.verdicts.verdict import Verdict


class Found(NamedTuple):
    """One puzzle on a page. Zero stands for what is not known."""

    reading: str
    puzzle: int = 0
    entrant: int = 0
    verdicts: tuple[Verdict, ...] = ()
    rescan_of: int = 0
    spare: int = 0
    stranger: bool = False


def round_of(state: State, puzzle: int) -> Round | None:
    for round_ in state.rounds.values():
        if puzzle in round_.plan.places:
            return round_
    return None


def paper(state: State, number: int) -> Scan:
    if number not in state.scans or state.scans[number].attempt:
        raise Refusal(f"there is no scan {number} of a booklet")
    return state.scans[number]


def _settle(state: State, scan: Scan) -> None:
    if scan.entrant and (round_ := round_of(state, scan.puzzle)):
        settle(round_.plan, round_.script(scan.entrant), round_.plan.places[scan.puzzle])


def _place(state: State, scan: Scan, entrant: int) -> None:
    """A page that comes after its round was finalised waits for a person, like an unknown one."""
    round_ = round_of(state, scan.puzzle)
    if round_ and not round_.finalised and entrant in state.entrants(round_):
        scan.entrant = entrant
        state.strays.pop(scan.number, None)
        round_.script(entrant).scans.append(scan)
        _settle(state, scan)
    else:
        state.strays[scan.number] = scan


def claim_spare(state: State, spare: int, owner: int) -> None:
    """Its pages may have been scanned before anyone said whose it was."""
    for scan in [it for it in state.strays.values() if it.spare == spare and not it.aside]:
        _place(state, scan, owner)


def _changeable(state: State, number: int) -> Scan:
    scan = paper(state, number)
    if scan.entrant and (round_ := round_of(state, scan.puzzle)):
        being_marked(state, round_.plan.id, scan.entrant)
    return scan


class PageFiled(Event):
    kind = "page_filed"
    version = 2
    picture: str
    found: tuple[Found, ...]

    def apply(self, state: State, actor: Actor, at: int) -> None:
        for it in self.found:
            number = len(state.scans) + 1
            scan = Scan(
                number,
                self.picture,
                state.seq + 1,
                at,
                actor.name,
                sheet=it.rescan_of or number,
                puzzle=it.puzzle,
                verdicts=it.verdicts,
                reading=it.reading,
                spare=it.spare,
                aside=it.stranger,
            )
            state.add_scan(scan)
            _place(state, scan, it.entrant)


class PaperIdentified(Event):
    kind = "paper_identified"
    version = 2
    paper: int
    entrant: int
    puzzle: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        scan = state.scans[self.paper]
        if scan.entrant and (round_ := round_of(state, scan.puzzle)):
            round_.script(scan.entrant).scans.remove(scan)
            _settle(state, scan)
        if scan.puzzle != self.puzzle:
            scan.puzzle, scan.verdicts = self.puzzle, ()
        scan.seq, scan.by, scan.aside, scan.spare = state.seq + 1, actor.name, False, 0
        _place(state, scan, self.entrant)


class PaperSetAside(Event):
    kind = "paper_set_aside"
    version = 2
    paper: int
    aside: bool

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.scans[self.paper].aside = self.aside
        _settle(state, state.scans[self.paper])


class PagePutBeside(Event):
    kind = "page_put_beside"
    scan: int
    beside: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.scans[self.scan].beside += (self.beside,)
        if self.beside != UNOPENED:
            state.scans[self.beside].fronts += (self.scan,)
        _settle(state, state.scans[self.scan])


class FilePage(Command):
    kind = "file_page"
    picture: Hash
    found: tuple[Found, ...]

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if state.filed(self.picture):
            return []
        return [PageFiled(picture=self.picture, found=self.found)]


class PutPageBeside(Command):
    """The answer may be drawn again on a page that was not read, so only a judge may refuse it."""

    kind = "put_page_beside"
    scan: Number
    beside: int = UNOPENED

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        scan = paper(state, self.scan)
        if self.beside != UNOPENED:
            paper(state, self.beside)
        round_ = round_of(state, scan.puzzle)
        if self.beside in scan.beside or not round_ or (round_.finalised and scan.entrant):
            return []
        return [PagePutBeside(scan=self.scan, beside=self.beside)]


class IdentifyPaper(Command):
    """`was` is whose the person took it to be, so that of two who identify it, one is told."""

    kind = "identify_paper"
    paper: Number
    entrant: Number
    puzzle: Number
    was: Number | None = None

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        scan = _changeable(state, self.paper)
        if scan.entrant and scan.entrant != self.was:
            raise Refusal(f"{scan.by} has already filed it as {state.name_of(scan.entrant)}'s")
        if not (round_ := round_of(state, self.puzzle)):
            raise Refusal(f"puzzle {self.puzzle} is in no round")
        being_marked(state, round_.plan.id, self.entrant)
        return [PaperIdentified(paper=self.paper, entrant=self.entrant, puzzle=self.puzzle)]


class SetPaperAside(Command):
    kind = "set_paper_aside"
    paper: Number
    aside: Flag = True

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        if _changeable(state, self.paper).aside == self.aside:
            return []
        return [PaperSetAside(paper=self.paper, aside=self.aside)]
