"""A round is provisional until nothing is missing or in doubt and the director says so."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from judge.engine.actors import Actor
from judge.engine.clock import IN_PLAY
from judge.engine.journal import Edit, Step
from judge.engine.messages import Action
from judge.marking.agreement import uncompared, unsettled
from judge.marking.remarking import stale_scans
from judge.marking.settling import Gap, standing
from judge.marking.tiles import all_waiting
from judge.refusal import Refusal
from judge.rounds.booklet import Outcome
from judge.rounds.round import OnRound, Round
from judge.verdicts.scan import Scan

if TYPE_CHECKING:
    from judge.state import State

_OPEN: dict[Outcome | Gap, str] = {
    Gap.MISSING: "missing",
    Gap.DOUBTFUL: "doubtful",
    Gap.DOUBLED: "doubled",
    Gap.ENTERED_ONCE: "waiting for a second entry",
    Outcome.MINOR_PROPOSED: "proposed as minor",
}


def expected(state: State, round_: Round) -> Iterator[tuple[int, int, Outcome | Gap]]:
    """Each entrant and item whose mark matters, and how it stands."""
    items = round_.marked_items
    for entrant in state.entrants(round_):
        booklet = round_.booklet(entrant)
        if booklet.needs_marks and entrant not in state.disqualified:
            for item in items:
                yield entrant, item, standing(round_, booklet, item)


def unknown(state: State, round_: Round) -> list[Scan]:
    """The pages that nobody has identified and that may be of this round."""
    waiting = (scan for scan in state.strays.values() if not scan.aside)
    return by_page(scan for scan in waiting if not scan.puzzle or scan.puzzle in round_.plan.places)


def by_page(scans: Iterable[Scan]) -> list[Scan]:
    """One scan stands for each page: that of its part which could not be read, if there is one."""
    pages: dict[str, Scan] = {}
    for scan in scans:
        if scan.picture not in pages or not scan.puzzle:
            pages[scan.picture] = scan
    return [*pages.values()]


def obstacles(state: State, round_: Round) -> list[str]:
    found = ["it has not ended"] * (round_.phase in IN_PLAY)
    if count := len(stale_scans(state, round_)):
        found.append(f"{count} scan{'s' * (count > 1)} to be marked again by a changed key")
    elif uncompared(state, round_):
        found.append("its answers are still being compared with each other")
    for puzzle, agreement in unsettled(round_):
        if round_.surveys[puzzle].stops:
            item = round_.plan.places[puzzle][0]
            found.append(f"{len(agreement.scans)} sheets agree against the key of puzzle {item}")
    counts: Counter[Outcome | Gap] = Counter()
    first: dict[Outcome | Gap, str] = {}
    for entrant, item, how in expected(state, round_):
        counts[how] += 1
        if how not in first:
            first[how] = f"{state.name_of(entrant)}, puzzle {item}"
    for how, words in _OPEN.items():
        if count := counts[how]:
            found.append(f"{count} {words} ({'first ' * (count > 1)}{first[how]})")
    if pages := len(unknown(state, round_)):
        found.append(f"{pages} unknown page{'s' * (pages > 1)}")
    if count := sum(
        it.item in round_.booklets[it.scan.entrant].marks for it in all_waiting(state, round_)
    ):
        found.append(f"{count} near miss{'es' * (count > 1)} to look at again, for a bonus")
    if count := len(round_.referrals):
        found.append(f"{count} from devices, under Waiting for you")
    for phone in state.phones_awaited(round_):
        found.append(f"{phone} may hold a finish, under Waiting for you")
    for booklet in round_.booklets.values():
        if booklet.doubted:
            found.append(f"{state.name_of(booklet.entrant)}'s finish time is in question")
        if booklet.absent and booklet.any_right:
            found.append(f"{state.name_of(booklet.entrant)} is absent, yet has a right answer")
    return found


def _check_complete(state: State, round_: Round) -> None:
    if found := obstacles(state, round_):
        raise Refusal(f"{round_.plan.name} cannot be finalised: {'; '.join(found)}")


class FinaliseRound(OnRound, Action):
    kind = "finalise_round"

    def in_effect(self, state: State) -> bool:
        return state.round(self.round).finalised

    def check(self, state: State, actor: Actor, now: int) -> None:
        _check_complete(state, state.rounds[self.round])

    def told(self, state: State) -> str:
        return f"{self.round_name(state)} was finalised"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.rounds[self.round], finalised=True)


class ReopenMarking(OnRound, Action):
    kind = "reopen_marking"

    def in_effect(self, state: State) -> bool:
        return not state.round(self.round).finalised

    def told(self, state: State) -> str:
        return f"The marking of {self.round_name(state)} was reopened"

    def apply(self, state: State, edit: Edit) -> None:
        edit.set(state.rounds[self.round], finalised=False)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        _check_complete(state, state.round(self.round))
