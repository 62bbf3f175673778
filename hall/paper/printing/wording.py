"""How a round, its puzzles and its entrants are named on paper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from judge.people.entrants import Competitor, Team
from judge.playoff.heat import Heat
from judge.playoff.plan import pool_of
from judge.puzzles.formats import parse
from judge.puzzles.puzzle import Puzzle
from judge.results.stating import rules_in_brief, rules_in_full
from judge.rounds.plan import Item, RoundPlan
from judge.rounds.round import Round
from judge.state import State


@dataclass(frozen=True)
class Task:
    """A puzzle in its round, with the items that it scores by their places."""

    number: int
    puzzle: Puzzle
    items: dict[int, Item]
    secret: bool
    """Whether even its genre is for the solver to work out."""

    @property
    def places(self) -> str:
        return ", ".join(map(str, self.items))

    @property
    def title(self) -> str:
        return f"Puzzle {self.places}" if self.secret else f"{self.places}. {self.puzzle.caption()}"

    @property
    def points(self) -> str:
        return " + ".join(str(item.points) for item in self.items.values()) + " points"

    @property
    def phase(self) -> int:
        return next(iter(self.items.values())).phase

    def labels(self) -> dict[int, str]:
        parts = self.puzzle.parts()
        if len(parts) == 1 or self.secret:
            return dict.fromkeys(self.items, self.title)
        return {place: f"{place}. {parts[it.part].caption()}" for place, it in self.items.items()}


class Race(NamedTuple):
    """A heat, or a stage of the play-off that may be several."""

    name: str
    puzzles: Sequence[int]
    reserves: Sequence[int]

    @classmethod
    def of(cls, heat: Heat) -> Self:
        return cls(heat.name, heat.puzzles, heat.unused_reserves)


def races(state: State) -> list[Race]:
    """All that are set up, even those that cannot be played yet."""
    programme = state.programme
    fixed = {key: it for key, it in state.heats.items() if not it.drawn}
    listed = [it for key, it in programme.heats.items() if key not in fixed]
    plan = programme.playoff
    stages = [it for it in plan.stages if pool_of(plan, it) is it] if plan else []
    return [
        *map(Race.of, fixed.values()),
        *(Race(it.name, it.puzzles, it.reserves) for it in listed),
        *(
            Race(f"The pool, from {it.name}" if it.picked_by else it.name, it.puzzles, it.reserves)
            for it in stages
        ),
    ]


def puzzle_of(state: State, number: int) -> Puzzle:
    return parse(state.puzzles[number].text, state.puzzles[number].file).puzzle


def tasks_of(state: State, plan: RoundPlan) -> list[Task]:
    items: dict[int, dict[int, Item]] = {}
    for place, item in enumerate(plan.items, 1):
        items.setdefault(item.puzzle, {})[place] = item
    secret = bool(plan.examples)
    return [Task(number, puzzle_of(state, number), its, secret) for number, its in items.items()]


def title_of(plan: RoundPlan) -> str:
    numbered = plan.label.isdecimal() and plan.name.casefold() != f"round {plan.label}"
    return f"Round {plan.label}: {plan.name}" if numbered else plan.name


def facts_of(plan: RoundPlan) -> str:
    total = sum(item.points for item in plan.items)
    facts = (plan.starts, f"{plan.length_ms / 60_000:g} minutes", f"{total} points")
    return " · ".join(filter(None, facts))


def notice_of(plan: RoundPlan, in_full: bool = False) -> str:
    said = []
    if plan.examples:
        said.append("No rules are given: work them out from the example that faces each puzzle.")
    if len({item.phase for item in plan.items}) > 1:
        said.append("Hand in each phase to get the next. You cannot return to it.")
    said += rules_in_full(plan) if in_full else rules_in_brief(plan)
    return ("\n" if in_full else " ").join(said)


def team_of(state: State, entrant: Competitor | Team) -> str:
    """A competitor in no team goes by their country."""
    if isinstance(entrant, Team):
        return entrant.name
    team = state.teams.get(entrant.team or 0)
    return team.name if team else entrant.country


def desk_of(entrant: Competitor | Team) -> str:
    return "" if entrant.desk is None else str(entrant.desk)


def by_desk(entrants: Iterable[Competitor | Team]) -> list[Competitor | Team]:
    return sorted(entrants, key=lambda it: (it.desk is None, it.desk or 0, it.number))


def seated(state: State, round_: Round) -> list[Competitor | Team]:
    """Those who may sit the round, desk by desk."""
    return by_desk(it for n, it in state.entrants(round_).items() if n not in state.disqualified)
