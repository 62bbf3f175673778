"""A round's scoring in plain words, with examples that the real rules work out."""

from collections.abc import Iterator
from decimal import Decimal

from judge.results.account import figure
from judge.results.bonuses import Count, minute_bonus, order_bonus, second_bonus
from judge.results.round_score import Scorer
from judge.rounds.booklet import RIGHT, Booklet, Hint, Mark, Outcome
from judge.rounds.plan import Item, RoundPlan
from judge.rounds.round import Round
from judge.rounds.scoring import Condition

_LEFT_MS = 390_000
_ROUNDED = {"down": "down", "up": "up", "nearest": "to the nearest point"}


def _listed(points: tuple[int, ...]) -> str:
    return ", ".join(map(str, points))


def _share(share: Decimal) -> str:
    return f"{(share * 100).normalize():f}%"


def _bonus_rules(plan: RoundPlan) -> Iterator[tuple[Condition, str]]:
    if rate := plan.bonus.per_minute:
        yield plan.bonus, f"each full minute left earns {rate} points"
    if each := plan.second_bonus.per_second:
        yield plan.second_bonus, f"each full second left earns {each.normalize():f} points"
    if points := plan.order_bonus.by_order:
        yield plan.order_bonus, f"the first to finish earn {_listed(points)} points, in order"


def rules_in_brief(plan: RoundPlan, small_print: bool = False) -> Iterator[str]:
    """What a solver must know when deciding to hand in."""
    for rule, earns in _bonus_rules(plan):
        right = f"at least {rule.enough_right} puzzles" if rule.enough_right else "everything"
        yield f"With {right} right, {earns}."
        if small_print and rule.minor_puzzles and rule.minor_share:
            puzzles = (
                f"up to {rule.minor_puzzles} puzzles" if rule.minor_puzzles > 1 else "one puzzle"
            )
            yield f"A minor mistake in {puzzles} keeps {_share(rule.minor_share)} of that."
        if small_print and rule.rounding in _ROUNDED:
            yield f"It is rounded {_ROUNDED[rule.rounding]}."
    if (costs := plan.costs).for_wrong:
        fixed = costs.wrong_points and f"{costs.wrong_points.normalize():f} points"
        share = costs.wrong_share and f"{_share(costs.wrong_share)} of its puzzle's points"
        cost = " and ".join(it for it in (fixed, share) if isinstance(it, str))
        yield f"A wrong answer costs {cost}; a blank one costs nothing."
        if small_print:
            yield f"The round's points {'can' if costs.below_zero else 'cannot'} go below zero."
    if costs.hint_share:
        yield f"Each hint costs {_share(costs.hint_share)} of its puzzle's points."


def rules_in_full(plan: RoundPlan) -> Iterator[str]:
    yield from rules_in_brief(plan, small_print=True)
    yield from (parts_rule(plan, n) for n, it in enumerate(plan.items, 1) if it.parts)


def parts_rule(plan: RoundPlan, place: int) -> str:
    if not (parts := plan.items[place - 1].scored_by):
        return f"Puzzle {place} scores all its points or none."
    group, steps = plan.groups.get(place, (place,)), parts.steps
    if len(set(steps)) == 1:
        rule = f"each of the {len(steps)} {parts.of} that is right earns {steps[0]}"
    elif parts.points:
        rule = f"the {parts.of} earn {_listed(steps)}, each alone"
    else:
        rule = f"right {parts.of} earn {_listed(steps)} in turn, whichever they are"
    whole = plan.worth_of(group) - sum(steps)
    name = f"Puzzles {place} to {group[-1]}" if len(group) > 1 else f"Puzzle {place}"
    return f"{name}: {rule}" + f", and all of them {whole} more" * bool(whole) + "."


def parts_example(plan: RoundPlan, place: int) -> str:
    if not (parts := plan.items[place - 1].scored_by):
        return parts_rule(plan, place)
    round_, some = Round(plan), len(parts.steps) - 1
    group = plan.groups.get(place, (place,))
    marks = dict.fromkeys(group[:-1], RIGHT) or {
        place: Mark(Outcome.WRONG, solved=tuple(range(1, some + 1)))
    }
    short, whole = (
        figure(Scorer(round_).score(Booklet(0, it)).points)
        for it in (marks, dict.fromkeys(group, RIGHT))
    )
    right = "all but the last" if parts.which else f"{some} of {some + 1}"
    return f"{parts_rule(plan, place)} So {right} right scores {short}, and all right {whole}."


def examples(plan: RoundPlan) -> dict[str, str]:
    """By rule. A round that has no puzzles yet is imagined with some."""
    imagined = "" if plan.items else "With five puzzles of 20 points: "
    if not plan.items:
        items = tuple(Item(puzzle=it, points=20) for it in range(1, 6))
        plan = plan.model_copy(update={"items": items})
    found = {**_bonus_examples(plan), **_cost_examples(plan)}
    return {key: imagined + it if it[0].islower() else it for key, it in found.items()} | {
        key: it[0].upper() + it[1:] for key, it in found.items() if not imagined
    }


def _bonus_examples(plan: RoundPlan) -> dict[str, str]:
    left_ms = _LEFT_MS if plan.length_ms > _LEFT_MS else plan.length_ms // 2000 * 1000
    left, count = f"{left_ms // 60_000}:{left_ms // 1000 % 60:02} left", len(plan.items)
    right = dict.fromkeys(range(1, count + 1), RIGHT)
    total = Scorer(Round(plan)).score(Booklet(0, right, plan.length_ms - left_ms)).total
    first = ", finishing first," if plan.order_bonus.by_order else ""
    place = min(2, len(plan.order_bonus.by_order))

    def earns(rule: Condition, marks: Count) -> str:
        if rule is plan.bonus:
            return figure(minute_bonus(plan.bonus, left_ms, marks))
        if rule is plan.second_bonus:
            return figure(second_bonus(plan.second_bonus, left_ms, marks))
        return figure(order_bonus(plan.order_bonus, place, marks))

    keys = "minute", "second", "order"
    found = {key: f"There is no bonus by the {key}." for key in keys}
    for rule, _ in _bonus_rules(plan):
        key = keys[plan.conditions.index(rule)]
        how = f"in place {place}" if key == "order" else f"with {left}"
        cases = [f"all right {how} earns {earns(rule, Count(count))} of this bonus"]
        if rule.minor_puzzles:
            cases.append(f"one minor mistake, {earns(rule, Count(count - 1, 1))}")
        if 0 < (enough := rule.enough_right) < count:
            cases.append(f"{enough} right, {earns(rule, Count(enough, 0, count - enough))}")
        found[key] = "; ".join(cases) + "."
    return found | {"round": f"all right with {left}{first} scores {figure(total)}."}


def _cost_examples(plan: RoundPlan) -> dict[str, str]:
    scorer, right = Scorer(Round(plan)), dict.fromkeys(range(1, len(plan.items) + 1), RIGHT)
    wrong, blank = (
        figure(scorer.score(Booklet(0, right | {1: Mark(Outcome.WRONG, blank=it)})).points)
        for it in (False, True)
    )
    hinted = figure(scorer.score(Booklet(0, right, hints={1: Hint(1, "")})).points)
    return {
        "wrong": f"puzzle 1 wrong and the rest right scores {wrong}; with it blank, {blank}.",
        "hint": f"all right with one hint on puzzle 1 scores {hinted}.",
    }
