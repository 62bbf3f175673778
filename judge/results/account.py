"""How a round's score came about, in the words of the trace and the slip."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from judge.results.bonuses import MINUTE_MS, share
from judge.results.ranks import exact
from judge.results.round_score import Scorer
from judge.rounds.booklet import Booklet
from judge.rounds.round import Round


def figure(points: Fraction | int) -> str:
    return f"{exact(Fraction(points)):f}"


def account(round_: Round, entrant: int, final: bool) -> list[str]:
    """A sentence for each thing that the marks and a plain bonus by the minute leave unsaid."""
    booklet, scorer = round_.booklet(entrant), Scorer(round_)
    if booklet.scores_nothing:
        return []
    if typed := booklet.typed:
        right = ", with everything right" * typed.all_right
        said = [f"{typed.by} typed {typed.points:f} points for the round's puzzles{right}"]
    else:
        said = [*_parts(round_, booklet), *_costs(scorer, booklet)]
    return [*said, *_bonuses(scorer, booklet, final)]


def _parts(round_: Round, booklet: Booklet) -> Iterator[str]:
    plan = round_.plan
    for place, item in enumerate(plan.items, 1):
        mark = None if place in round_.rulings else booklet.marks.get(place)
        if item.parts and (group := plan.groups.get(place)):
            earned = sum(Fraction(round_.earned(booklet, it)) for it in group)
            right = f"{len(round_.right_of(booklet, group))} of {len(group)} right"
            yield f"Puzzles {place} to {group[-1]}: {right}, for {figure(earned)}"
        if mark and mark.points is not None:
            yield f"Puzzle {place}: a judge typed {mark.points:f}"
        elif mark and mark.solved and (parts := plan.counted.get(place)):
            count = mark.solved if isinstance(mark.solved, int) else len(mark.solved)
            which = f" ({str(mark.solved).strip('(,)')})" if parts.which else ""
            right = f"{count} of {len(parts.steps)} {parts.of} right{which}"
            yield f"Puzzle {place}: {right}, for {round_.earned(booklet, place):f}"


def _costs(scorer: Scorer, booklet: Booklet) -> Iterator[str]:
    wrong, hints = scorer.wrong_costs(booklet), scorer.hint_costs(booklet)
    if wrong:
        puzzles = f"puzzle{'s' * (len(wrong) > 1)} {', '.join(map(str, wrong))}"
        yield f"Wrong answers ({puzzles}) cost {figure(sum(wrong.values()))}"
    for place, count in sorted(Counter(it.item for it in booklet.hints.values()).items()):
        yield f"{count} hint{'s' * (count > 1)} on puzzle {place} cost {figure(hints[place])}"
    if not scorer.round.plan.costs.below_zero and scorer.net(booklet) < 0:
        yield "Points do not go below zero"


def _bonuses(scorer: Scorer, booklet: Booklet, final: bool) -> Iterator[str]:
    plan, count = scorer.round.plan, scorer.count(booklet)
    plain = not (plan.second_bonus.per_second or plan.order_bonus.by_order)
    if booklet.finished_ms is None or (plain and not plan.bonus.enough_right):
        return
    left_ms = scorer.round.length_ms - booklet.finished_ms
    causes = (
        f"{left_ms // MINUTE_MS} full minutes left",
        f"{left_ms // 1000} seconds left",
        f"place {scorer.place(booklet)} in the order of finishing",
    )
    bonuses = scorer.bonuses(booklet, count)
    for rule, cause, bonus in zip(plan.conditions, causes, bonuses, strict=True):
        if bonus:
            kept = share(rule, count)
            how = f", at {figure(kept)} for a minor mistake" * (kept != 1)
            how += f", with {count.right} right" * (kept == 1 and count.right < len(plan.items))
            pending = rule is plan.order_bonus and not final
            yield f"Bonus {figure(bonus)} for {cause}{how}" + " (provisional)" * pending
