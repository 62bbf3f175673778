"""From the standings to the seeds, with what should give the director pause."""

from decimal import Decimal
from fractions import Fraction

from judge.championship.marking.queries import open_queries
from judge.championship.playoff.advancing import drawn_lineups
from judge.championship.playoff.planning import begun
from judge.championship.state import State
from judge.playoff.draw import Seeding, seed
from judge.playoff.lineups import ranking
from judge.playoff.plan import Contender, PlayoffPlan
from judge.playoff.qualifying import Result, best_of, ranked
from judge.refusal import Refusal
from judge.scoring.standings import standings


def playoff_plan(state: State) -> PlayoffPlan:
    if state.playoff.plan is None:
        raise Refusal("this event has no play-off, or one of its heats has no puzzles")
    return state.playoff.plan


def qualifying_table(state: State) -> tuple[Contender, ...]:
    """Official competitors, from a table from elsewhere, or else the rounds, or else the roster."""
    plan = playoff_plan(state)
    barred = state.disqualified | {n for n, it in state.competitors.items() if not it.official}
    if plan.table is not None:
        known = state.competitors
        results = [
            Result(it.name, it.points, it.competitor if it.competitor in known else None, it.rank)
            for it in plan.table
        ]
    elif not state.rounds:
        results = [
            Result(it.name, it.points, number, it.position)
            for number, it in state.competitors.items()
            if it.points is not None
        ]
    elif count := plan.best_rounds:
        results = [
            Result(row.name, best_of(map(_decimal, row.rounds.values()), count), row.entrant)
            for row in standings(state)
        ]
    else:
        results = [
            Result(row.name, _decimal(row.total), row.entrant, row.rank) for row in standings(state)
        ]
    return ranked(it for it in results if it.competitor not in barred)


def seeding(state: State) -> Seeding:
    return seed(state.playoff, playoff_plan(state), qualifying_table(state))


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
        rounds = [it for it in state.rounds.values() if not it.plan.teams]
        if names := [it.plan.name for it in rounds if not it.finalised]:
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


def final_ranking(state: State) -> dict[int, int]:
    """Each qualifier's place. Empty until the play-off is decided."""
    return ranking(drawn_lineups(state))


def _decimal(points: Fraction) -> Decimal:
    """Exact, since points are whole numbers and decimal shares of them."""
    return Decimal(points.numerator) / points.denominator
