"""Entering competitors and teams, from a page or from the roster file, and late changes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, TypeVar

from pydantic import Field

from judge.engine.actors import DIRECTORS, SERVERS, Actor
from judge.engine.journal import Edit, Step
from judge.engine.messages import Command, Event, Flag, Number
from judge.people.entrants import Competitor, Team, alike, clashes
from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.state import State

MOST_ENTRANTS = 20_000
_MOST_NAMED = 3
_Listed = TypeVar("_Listed", Competitor, Team)


class ChangePeople(Command):
    """Enter, correct and remove competitors and teams, wholly or not at all."""

    kind = "change_people"
    roles = DIRECTORS | SERVERS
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
        _check_removable(state, self.remove)
        entered = [it.number for it in self.competitors] + [it.number for it in self.teams]
        if len({*entered, *self.remove}) != len(entered) + len(self.remove):
            raise Refusal("the same number is given twice")
        if self.new and (taken := known.intersection(entered)):
            raise Refusal(f"{state.name_of(min(taken))} already has the number {min(taken)}")
        return _entering(state, self.competitors, self.teams, self.remove)


class PeopleChanged(Event):
    kind = "people_changed"
    competitors: tuple[Competitor, ...] = ()
    teams: tuple[Team, ...] = ()
    removed: tuple[int, ...] = ()

    def told(self, state: State) -> str:
        entered: list[Competitor | Team] = [*self.competitors, *self.teams]
        groups = {
            "Entered": [it.name for it in entered if not state.entrant(it.number)],
            "Changed": [it.name for it in entered if state.entrant(it.number)],
            "Removed": [state.name_of(number) for number in self.removed],
        }
        return ". ".join(
            f"{verb}: {', '.join(names) if len(names) <= _MOST_NAMED else len(names)}"
            for verb, names in groups.items()
            if names
        )

    def apply(self, state: State, edit: Edit) -> None:
        # Changes to people depend on each other, so this has them undone in order.
        edit.set(state, people_changed=edit.seq)
        for team in self.teams:
            edit.put(state.teams, team.number, team)
        for person in self.competitors:
            edit.put(state.competitors, person.number, person)
        for number in self.removed:
            edit.drop(state.teams if number in state.teams else state.competitors, number)

    def check_undo(self, state: State, step: Step, actor: Actor, now: int) -> None:
        tables = id(state.competitors), id(state.teams)
        changes = [it for it in step.changes if id(it.target) in tables]
        _check_removable(state, [it.key for it in changes if it.added])


def with_results(state: State) -> set[int]:
    """Those whom something else in the log refers to."""
    numbers = {*state.disqualified, *state.spares.values()}
    numbers.update(*state.cuts.values(), *(it.entrants for it in state.adjustments.values()))
    # A link names a number, which must not pass to another team or person.
    numbers.update(n for it in state.tokens.values() if (n := it.team or it.competitor))
    for round_ in state.rounds.values():
        numbers.update(number for number, it in round_.booklets.items() if it.used)
        numbers.update(round_.floor.runs)
        if round_.started_at is not None and not round_.finalised:
            numbers.update(state.entrants(round_))  # Their booklets may still be in a stack.
    for heat in state.heats.values():
        if heat.started_at is not None or heat.source != "list":
            numbers.update(heat.lanes)
    if draw := state.playoff.draw:
        numbers.update(seat.competitor for seat in draw.seats if seat.competitor)
    numbers.update(query.entrant for query in state.queries.values())
    return numbers


def _check_removable(state: State, numbers: Iterable[int]) -> None:
    if (numbers := set(numbers)) and (stuck := with_results(state) & numbers):
        name = state.name_of(min(stuck))
        raise Refusal(f"{name} has results, a seat or a link, and cannot be removed")


def _entering(
    state: State, competitors: Iterable[Competitor], teams: Iterable[Team], remove: Iterable[int]
) -> list[Event]:
    """The event for these changes, if the line-up that they leave is sound."""
    gone = set(remove)
    people = {it.number: it for it in competitors if state.competitors.get(it.number) != it}
    sides = {it.number: it for it in teams if state.teams.get(it.number) != it}
    if not (people or sides or gone):
        return []
    for _, cause in clashes(
        [it for it in {**state.competitors, **people}.values() if it.number not in gone],
        [it for it in {**state.teams, **sides}.values() if it.number not in gone],
    ):
        raise Refusal(cause)
    removed = tuple(sorted(gone))
    return [
        PeopleChanged(competitors=(*people.values(),), teams=(*sides.values(),), removed=removed)
    ]


class ReadRoster(Command):
    """Take up the edits to the roster file, and keep the late changes that they do not touch."""

    kind = "read_roster"
    roles = SERVERS
    competitors: tuple[Competitor, ...] = ()
    teams: tuple[Team, ...] = ()

    def decide(self, state: State, actor: Actor, now: int) -> list[Event]:
        competitors = tuple(it for it in self.competitors if state.listed.get(it.number) != it)
        teams = tuple(it for it in self.teams if state.listed.get(it.number) != it)
        dropped = state.listed.keys() - {it.number for it in self.competitors}
        dropped -= {it.number for it in self.teams}
        if not (competitors or teams or dropped):
            return []
        people = [_edited(state, it, state.competitors.get(it.number)) for it in competitors]
        sides = [_edited(state, it, state.teams.get(it.number)) for it in teams]
        # A number that an import has since given to someone else is no longer the roster's.
        gone = {number for number in dropped if state.name_of(number) == state.listed[number].name}
        everyone = {**state.competitors, **{it.number: it for it in people}}
        kept = gone & with_results(state)
        gone -= kept
        gone -= {it.team for it in everyone.values() if it.number not in gone}
        # Whoever stays only for the record gives up their desk.
        people += [everyone[n].model_copy(update={"desk": None}) for n in kept & everyone.keys()]
        read = RosterRead(competitors=competitors, teams=teams, dropped=tuple(sorted(dropped)))
        return [read, *_entering(state, people, sides, gone)]


class RosterRead(Event):
    """How the roster file differs from when it was last read."""

    kind = "roster_read"
    irreversible = "it changes nobody"
    competitors: tuple[Competitor, ...]
    teams: tuple[Team, ...]
    dropped: tuple[int, ...]

    def told(self, state: State) -> str:
        return ""

    def apply(self, state: State, edit: Edit) -> None:
        entrants: list[Competitor | Team] = [*self.competitors, *self.teams]
        for entrant in entrants:
            edit.put(state.listed, entrant.number, entrant)
        for number in self.dropped:
            edit.drop(state.listed, number)


def _edited(state: State, listed: _Listed, entered: _Listed | None) -> _Listed:
    before = state.listed.get(listed.number)
    if entered is None:
        return listed
    if before is None:
        if entered.name != listed.name:
            raise Refusal(
                f"the roster gives {listed.name} the number {listed.number}, "
                f"which {entered.name} already has"
            )
        return listed
    if listed.name != before.name and any(
        it.booklet(listed.number).used for it in state.rounds.values()
    ):
        others = (it.name for it in state.listed.values() if it.number != listed.number)
        if not alike(entered.name, listed.name) or listed.name in others:
            raise Refusal(
                f"the roster would give {entered.name}'s number and results to {listed.name}; "
                "if that is the same entrant, change the name on the People page"
            )
    return entered.model_copy(update={key: v for key, v in listed if getattr(before, key) != v})
