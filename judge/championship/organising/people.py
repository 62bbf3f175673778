"""Entering competitors and teams, and late changes to them."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from judge.championship.messages import Command, Event, Flag, Number
from judge.championship.state import State
from judge.people.competitor import Competitor
from judge.people.line_up import clashes
from judge.people.team import Team
from judge.refusal import Refusal
from judge.roles import Actor

MOST_ENTRANTS = 20_000


class CompetitorEntered(Event):
    kind = "competitor_entered"
    competitor: Competitor

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.competitors[self.competitor.number] = self.competitor


class TeamEntered(Event):
    kind = "team_entered"
    team: Team

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.teams[self.team.number] = self.team


class EntrantRemoved(Event):
    kind = "entrant_removed"
    entrant: int

    def apply(self, state: State, actor: Actor, at: int) -> None:
        state.competitors.pop(self.entrant, None)
        state.teams.pop(self.entrant, None)


class ChangePeople(Command):
    """Enter, correct and remove competitors and teams, wholly or not at all."""

    kind = "change_people"
    competitors: Annotated[tuple[Competitor, ...], Field(max_length=MOST_ENTRANTS)] = ()
    teams: Annotated[tuple[Team, ...], Field(max_length=MOST_ENTRANTS)] = ()
    remove: Annotated[tuple[Number, ...], Field(max_length=MOST_ENTRANTS)] = ()
    new: Flag = False
    """Whether they must all be new, so that a mistyped number cannot overwrite someone."""

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        known = state.competitors.keys() | state.teams.keys()
        for number in self.remove:
            if number not in known:
                raise Refusal(f"nobody has the number {number}")
        if stuck := with_results(state).intersection(self.remove):
            name = state.name_of(min(stuck))
            raise Refusal(f"{name} has results, a seat or a link, and cannot be removed")
        entered = [it.number for it in self.competitors] + [it.number for it in self.teams]
        if len({*entered, *self.remove}) != len(entered) + len(self.remove):
            raise Refusal("the same number is given twice")
        if self.new and (taken := known.intersection(entered)):
            raise Refusal(f"{state.name_of(min(taken))} already has the number {min(taken)}")
        return entering(state, self.competitors, self.teams, self.remove)


def with_results(state: State) -> set[int]:
    """Those whom something else in the log refers to."""
    numbers = {*state.disqualified, *state.spares.values()}
    # A captain's link names a number, which must not pass to another team.
    numbers.update(it.team for it in state.tokens.values() if it.team)
    for round_ in state.rounds.values():
        numbers.update(round_.scripts)
        if round_.started_at is not None and not round_.finalised:
            numbers.update(state.entrants(round_))  # Their booklets may still be in a stack.
    for heat in state.heats.values():
        numbers.update(heat.lanes)
    if draw := state.playoff.draw:
        numbers.update(seat.competitor for seat in draw.seats if seat.competitor)
    return numbers


def entering(
    state: State, competitors: Iterable[Competitor], teams: Iterable[Team], remove: Iterable[int]
) -> list[Event]:
    """The events for these changes, if the line-up that they leave is sound."""
    gone = set(remove)
    people = {it.number: it for it in competitors if state.competitors.get(it.number) != it}
    sides = {it.number: it for it in teams if state.teams.get(it.number) != it}
    if people or sides or gone:
        everyone: Mapping[int, Competitor] = state.competitors | people
        for _, cause in clashes(
            [it for it in everyone.values() if it.number not in gone],
            [it for it in (state.teams | sides).values() if it.number not in gone],
        ):
            raise Refusal(cause)
    return [
        *(TeamEntered(team=team) for team in sides.values()),
        *(CompetitorEntered(competitor=person) for person in people.values()),
        *(EntrantRemoved(entrant=number) for number in sorted(gone)),
    ]
