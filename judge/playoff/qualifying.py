"""From the standings to the seeds, with what should give the director pause."""

from __future__ import annotations

from collections.abc import Container, Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from judge.marking.queries import open_queries
from judge.playoff.draw import Seeding, seed
from judge.playoff.plan import Contender, PlayoffPlan
from judge.refusal import Refusal
from judge.results.ranks import exact
from judge.results.rules import TotalRules
from judge.results.standings import results
from judge.results.working import working

if TYPE_CHECKING:
    from judge.state import State


class Result(NamedTuple):
    name: str
    points: Decimal
    competitor: int | None
    position: int | None = None
    """Parts those with equal points, where a tie-break has been applied."""


def ranked(table: Iterable[Result]) -> tuple[Contender, ...]:
    def merit(result: Result) -> tuple[Decimal, bool, int]:
        return -result.points, result.position is None, result.position or 0

    ranks: dict[tuple[Decimal, bool, int], int] = {}
    return tuple(
        Contender(
            name=it.name,
            points=it.points,
            rank=ranks.setdefault(merit(it), place),
            competitor=it.competitor,
        )
        for place, it in enumerate(sorted(table, key=merit), 1)
    )


def begun(state: State) -> bool:
    return any(heat.drawn and heat.started_at is not None for heat in state.heats.values())


def playoff_plan(state: State) -> PlayoffPlan:
    if state.playoff.plan is None:
        raise Refusal("this event has no play-off, or one of its heats has no puzzles")
    return state.playoff.plan


def qualifying_table(state: State) -> tuple[Contender, ...]:
    """Official competitors, from a table from elsewhere, or else the rounds, or else the roster."""
    plan = playoff_plan(state)
    barred = state.disqualified.keys() | {
        n for n, it in state.competitors.items() if not it.official
    }
    if plan.teams:
        barred |= {n for n, it in state.teams.items() if it.kind != "A"}
        found = [
            Result(it.name, exact(it.total), it.entrant, it.rank) for it in results(state).teams
        ]
    elif plan.table is not None:
        known = state.competitors
        found = [
            Result(it.name, it.points, it.competitor if it.competitor in known else None, it.rank)
            for it in plan.table
        ]
    elif not state.rounds:
        found = [
            Result(it.name, it.points, number, it.position)
            for number, it in state.competitors.items()
            if it.points is not None
        ]
    else:
        # The tie-breaks are the standings' own, so they part nobody under another total.
        found = [
            Result(row.name, exact(row.total), row.entrant, None if plan.best_rounds else row.rank)
            for row in results(state, best_rounds=plan.best_rounds).competitors
            if not row.cut_before
        ]
    return ranked(it for it in found if it.competitor not in barred)


def workings(state: State, competitors: Container[int | None]) -> dict[int, str]:
    """How their qualifying points came about, where that is more than a sum of rounds."""
    plan = playoff_plan(state)
    if plan.table is not None or not state.rounds:
        return {}
    if not (plan.best_rounds or state.adjustments or state.programme.totals != TotalRules()):
        return {}
    table = results(state, best_rounds=plan.best_rounds)
    return {it.entrant: working(table, it) for it in table.competitors if it.entrant in competitors}


def seeding(state: State) -> Seeding:
    decided = state.playoff.withdrawn, state.playoff.tie_orders
    return seed(playoff_plan(state), qualifying_table(state), *decided)


def outdated(state: State) -> bool:
    """Whether the play-off must be drawn again before it starts."""
    if state.playoff.draw is None or begun(state):
        return False
    now = seeding(state)
    return bool(now.ties) or now.draw != state.playoff.draw


def warnings(state: State, seeded: Seeding, now: int) -> list[str]:
    plan, draw = playoff_plan(state), seeded.draw
    found = []
    if plan.table is None:
        rounds = [it for it in state.rounds.values() if plan.teams or not it.plan.teams]
        if names := [it.plan.name for it in rounds if not state.is_final(it)]:
            found.append(f"Still provisional: {', '.join(names)}.")
        if count := len(open_queries(state)):
            found.append(f"{count} {'query is' if count == 1 else 'queries are'} still open.")
        if names := [
            it.plan.name
            for it in rounds
            if it.returned_at is not None and now < it.returned_at + it.plan.query_ms
        ]:
            found.append(f"There is still time for queries on: {', '.join(names)}.")
    if state.frozen:
        found.append("The standings are frozen. Opening a heat shows its line-up on the stage.")
    if draw:
        close = [it for it in seeded.table if it.points >= draw.seats[-1].points]
        if names := [it.name for it in close if it.competitor is None]:
            found.append(f"Not on the roster, so taken as absent: {', '.join(names)}.")
        if len(draw.seats) < plan.qualifiers:
            found.append(f"Only {len(draw.seats)} of the {plan.qualifiers} places can be filled.")
        if plan.spread_s and draw.first == draw.reference:
            found.append("No points part the qualifiers, so everyone starts together.")
    return found
