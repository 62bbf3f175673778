"""How totals come about, in words. Standings, exports, slips and seeding all quote these."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction

from judge.results.ranks import Results, Row, exact, heading
from judge.results.rules import TotalRules
from judge.rounds.plan import RoundPlan


def figure(points: Fraction | Decimal) -> str:
    return f"{(exact(points) if isinstance(points, Fraction) else points).normalize():f}"


def stated(rules: TotalRules, schedule: Mapping[str, RoundPlan]) -> Iterator[tuple[str, str]]:
    """Each rule that is in force, by its setting."""
    if rules.carried_in:
        times = f", times {figure(rules.carried_in)}" * (rules.carried_in != 1)
        yield "carried_in", f"Qualifying points are carried in{times}."
    if rules.scale_to:
        unit = figure(Decimal(1).scaleb(-rules.decimals))
        scaled = f"Each round is scaled so that its best score is {rules.scale_to}"
        yield "scale_to", f"{scaled}, to the nearest {unit}."
    weights = {key: it for key, it in rules.weights.items() if it != 1}
    if said := [
        f"{schedule[k].name} counts {figure(weights[k])} times" for k in schedule if k in weights
    ]:
        yield "weights", f"{'; '.join(said)}."
    if count := rules.best_rounds:
        yield "best_rounds", f"Only a competitor's best {_count(count, 'round')}."
    if count := rules.best_members:
        yield "best_members", f"Only a team's best {_count(count, 'member')}, by their totals."
    if said := [
        f"Only the best {rules.cuts[key]}{' teams' * it.teams} play on from {it.name}."
        for key, it in schedule.items()
        if key in rules.cuts
    ]:
        rest = "All who tie for the last place play on, and the rest rank below them."
        yield "cuts", " ".join([*said, rest])


def _count(count: int, noun: str) -> str:
    return f"{noun} counts" if count == 1 else f"{count} {noun}s count"


def working(results: Results, row: Row) -> str:
    """Such as `40 carried in + R1 80 + R3 100 (scored 50) - 5 (Late) = 215. Not counted: R2 10.`"""
    how = row.working
    terms = [(how.carried, "", " carried in")] if how.carried else []
    left_out = []
    for column in (it for it in results.rounds if it.id in how.counted):
        counted, score, name = how.counted[column.id], row.rounds[column.id], heading(column.label)
        scored = f" (scored {figure(score)})" if counted != score else ""
        if column.id in how.dropped:
            left_out.append(f"{name} {figure(counted)}{scored}")
        else:
            terms.append((counted, f"{name} ", scored))
    terms += [(it.points, "", f" ({it.reason})") for it in how.adjustments]
    added = " ".join(f"{'-' if it < 0 else '+'} {a}{figure(abs(it))}{b}" for it, a, b in terms)
    said = [f"{added.removeprefix('+ ')} = {figure(row.total)}." if terms else "No points."]
    return " ".join([*said, *_left_out(row, left_out)])


def remarks(results: Results, row: Row) -> str:
    """The working without its rounds' points, for beside a table of them."""
    how = row.working
    said = [f"{figure(how.carried)} carried in."] if how.carried else []
    said += [f"Adjusted by {exact(it.points):+f} ({it.reason})." for it in how.adjustments]
    dropped = [heading(it.label) for it in results.rounds if it.id in how.dropped]
    return " ".join([*said, *_left_out(row, dropped)])


def _left_out(row: Row, rounds: list[str]) -> Iterator[str]:
    if names := [*rounds, *row.working.benched]:
        yield f"Not counted: {', '.join(names)}."
    if row.cut_before:
        yield f"Cut before {row.cut_before}."
