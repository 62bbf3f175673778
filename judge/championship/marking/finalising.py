"""A round is provisional until nothing is missing or in doubt and the director says so."""

from collections import Counter
from collections.abc import Iterator

from judge.championship.messages import Command, Event, Text
from judge.championship.state import State
from judge.refusal import Refusal
from judge.roles import Actor
from judge.rounds.evidence import Mark
from judge.rounds.round import Round
from judge.rounds.script import Script
from judge.rounds.settling import Gap, standing
from judge.verdicts.scan import Scan

_OPEN: dict[Mark | Gap, str] = {
    Gap.MISSING: "missing",
    Gap.DOUBTFUL: "doubtful",
    Gap.DOUBLED: "doubled",
    Gap.ENTERED_ONCE: "waiting for a second entry",
    Mark.MINOR_PROPOSED: "proposed as minor",
}


def expected(state: State, round_: Round) -> Iterator[tuple[int, int, Mark | Gap]]:
    """Each entrant and item whose mark matters, and how it stands."""
    items = [it for it in range(1, len(round_.plan.items) + 1) if it not in round_.rulings]
    for entrant in state.entrants(round_):
        script = round_.scripts.get(entrant) or Script(entrant)
        if not (script.absent or script.zeroed or entrant in state.disqualified):
            for item in items:
                yield entrant, item, script.marks.get(item) or standing(round_.plan, script, item)


def unknown(state: State, round_: Round) -> list[Scan]:
    """The pages that nobody has identified and that may be of this round."""
    waiting = (scan for scan in state.strays.values() if not scan.aside)
    return [scan for scan in waiting if not scan.puzzle or scan.puzzle in round_.plan.places]


def obstacles(state: State, round_: Round) -> list[str]:
    found = ["it has not ended"] * (round_.started_at is not None and round_.ended_at is None)
    counts: Counter[Mark | Gap] = Counter()
    first: dict[Mark | Gap, str] = {}
    for entrant, item, how in expected(state, round_):
        counts[how] += 1
        if how not in first:
            first[how] = f"{state.name_of(entrant)}, puzzle {item}"
    for how, words in _OPEN.items():
        if count := counts[how]:
            found.append(f"{count} {words} ({'first ' * (count > 1)}{first[how]})")
    if pages := len(unknown(state, round_)):
        found.append(f"{pages} unknown page{'s' * (pages > 1)}")
    for script in round_.scripts.values():
        if script.doubted:
            found.append(f"{state.name_of(script.entrant)}'s finish time is in question")
        if script.absent and Mark.RIGHT in script.marks.values():
            found.append(f"{state.name_of(script.entrant)} is absent, yet has a right answer")
    return found


class RoundFinalised(Event):
    kind = "round_finalised"
    round: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].finalised = True


class MarkingReopened(Event):
    kind = "marking_reopened"
    round: str

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.rounds[self.round].finalised = False


class FinaliseRound(Command):
    kind = "finalise_round"
    round: Text

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        round_ = state.round(self.round)
        if round_.finalised:
            return []
        if found := obstacles(state, round_):
            raise Refusal(f"{round_.plan.name} cannot be finalised: {'; '.join(found)}")
        return [RoundFinalised(round=self.round)]


class ReopenMarking(Command):
    kind = "reopen_marking"
    round: Text

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        return [MarkingReopened(round=self.round)] if state.round(self.round).finalised else []
