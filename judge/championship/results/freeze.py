"""The standings as they are published: their tie-breaks, the freeze and the reveal."""

from collections.abc import Mapping
from dataclasses import replace

from pydantic import Field

from judge.championship.messages import Command, Event, Text
from judge.championship.playoff.qualifying import final_ranking
from judge.championship.state import State
from judge.roles import Actor
from judge.scoring.ranks import Column, Results, Row, shared_ranks
from judge.scoring.standings import both_standings
from judge.scoring.tie_breaks import check_tie_breaks


def results(state: State) -> Results:
    """Every table, from the rounds that have ended: marks in a running round would be hints."""
    rounds = {key: it for key, it in state.rounds.items() if it.ended_at is not None}
    people, teams = both_standings(state, rounds)
    if places := final_ranking(state):
        people = _with_final_ranks(people, places)
    columns = (Column(k, it.plan.name, it.plan.teams, not it.finalised) for k, it in rounds.items())
    return Results(tuple(columns), tuple(people), tuple(teams), state.tie_breaks)


def published(state: State) -> Results:
    """What anyone but the director and the judges may see."""
    return state.frozen or results(state)


def _with_final_ranks(rows: list[Row], places: Mapping[int, int]) -> list[Row]:
    """The play-off's places, and then the other official competitors in their order."""
    played = {
        it.entrant: (0, places[it.entrant]) for it in rows if it.rank and it.entrant in places
    }
    rest = {it.entrant: (1, it.official_rank) for it in rows if it.official_rank}
    ranks = shared_ranks({n: (-group, -place) for n, (group, place) in (rest | played).items()})
    return [replace(it, final_rank=ranks.get(it.entrant)) for it in rows]


class StandingsFrozen(Event):
    """It holds no scores: the fold works them out again at this point in the log."""

    kind = "standings_frozen"

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.frozen = results(state)


class StandingsRevealed(Event):
    kind = "standings_revealed"

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.frozen = None


class TieBreaksSet(Event):
    kind = "tie_breaks_set"
    tie_breaks: tuple[str, ...]

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.tie_breaks = self.tie_breaks


class FreezeStandings(Command):
    kind = "freeze_standings"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        return [] if state.frozen else [StandingsFrozen()]


class RevealStandings(Command):
    kind = "reveal_standings"

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        return [StandingsRevealed()] if state.frozen else []


class SetTieBreaks(Command):
    kind = "set_tie_breaks"
    tie_breaks: tuple[Text, ...] = Field(max_length=10)
    """In the order in which they are tried."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        check_tie_breaks(self.tie_breaks, state.rounds)
        if self.tie_breaks == state.tie_breaks:
            return []
        return [TieBreaksSet(tie_breaks=self.tie_breaks)]
