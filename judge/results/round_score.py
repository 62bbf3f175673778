"""What one competitor or team scores in one round."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from judge.results.bonuses import Count, minute_bonus, order_bonus, second_bonus, share
from judge.rounds.booklet import Booklet, Outcome
from judge.rounds.round import Round, Ruling

_NONE = Fraction(0)
# The standings score every booklet at every verdict, and these are slow to make or look up.
_whole = lru_cache(8192)(Fraction)
_RIGHT, _WRONG, _MINOR = Outcome.RIGHT, Outcome.WRONG, Outcome.MINOR
_UNMARKED = None, None, None, None, ""


def _quick(points: Decimal) -> Decimal | int:
    return int(points) if points == int(points) else points


class Score(NamedTuple):
    points: Fraction = _NONE
    """For the puzzles, less what wrong answers and hints cost."""
    bonus: Fraction = _NONE
    floor_bonus: Fraction = _NONE
    total: Fraction = _NONE
    all_right: bool = False
    complete: bool = False
    """Whether nothing is still to be marked or confirmed."""


class Scorer:
    """A puzzle that is not marked yet counts as wrong."""

    def __init__(self, round_: Round) -> None:
        self.round, plan = round_, round_.plan
        rulings = round_.rulings  # Neither kind stands in the way of the bonus.
        self._credited = [it for it in rulings if rulings[it] is Ruling.CREDITED]
        self._marked = {n: it.points for n, it in enumerate(plan.items, 1) if n not in rulings}
        self._linked = {*plan.joined, *plan.groups}
        costs = plan.costs
        self._wrong_costs = {
            place: _quick(costs.wrong_points + costs.wrong_share * worth)
            for place, worth in (self._marked.items() if costs.for_wrong else ())
        }

    def score(self, booklet: Booklet) -> Score:
        round_, marks = self.round, booklet.marks
        if booklet.scores_nothing:
            return Score(complete=True)
        if not (marks or booklet.typed) and booklet.finished_ms is None:
            return Score()  # No sign yet that they sat the round.
        points, count, marked = self._tally(booklet)
        total = scored = _whole(points if round_.plan.costs.below_zero else max(points, 0))
        bonus = floor = _NONE
        if booklet.finished_ms is not None:
            bonus = sum(filter(None, self.bonuses(booklet, count)), _NONE)
            total += bonus
        if booklet.entrant in round_.floor.runs:
            floor = _whole(floor_bonus(round_, booklet.entrant))
            total += floor
        all_right = not (count.minor or count.wrong)
        return Score(scored, bonus, floor, total, all_right, marked and booklet.doubted is None)

    def net(self, booklet: Booklet) -> Decimal | int:
        """The puzzles' points less the costs, even if that is below zero."""
        return self._tally(booklet)[0]

    def count(self, booklet: Booklet) -> Count:
        return self._tally(booklet)[1]

    def _tally(self, booklet: Booklet) -> tuple[Decimal | int, Count, bool]:
        """Decimals of these few digits add up exactly, and far quicker than fractions."""
        round_, marks, items = self.round, booklet.marks, len(self.round.plan.items)
        if typed := booklet.typed:
            return typed.points, Count(items) if typed.all_right else Count(0, 0, items), True
        points: Decimal | int = 0
        minor, wrong, marked, linked = 0, 0, True, self._linked
        for place in self._credited:
            points += round_.gross(booklet, place)
        for place, worth in self._marked.items():
            outcome, given, solved, _, _ = marks.get(place, _UNMARKED)
            if given is not None or solved or (outcome is _RIGHT and place in linked):
                points += round_.gross(booklet, place)
            elif outcome is _RIGHT:
                points += worth
            if outcome is _MINOR:
                minor += 1
            elif outcome is not _RIGHT:
                wrong += 1
                marked = marked and outcome is _WRONG
        if self._wrong_costs and (minor or wrong):
            points -= sum(self._wrong(booklet).values())
        if booklet.hints:
            points -= sum(self._hinted(booklet).values())
        return points, Count(items - minor - wrong, minor, wrong), marked

    def _wrong(self, booklet: Booklet) -> dict[int, Decimal | int]:
        """A typed score is the judge's last word, so it costs nothing more."""
        costs, counted = self._wrong_costs, self.round.plan.counted
        return {
            place: costs[place]
            for place, (outcome, typed, solved, blank, _) in booklet.marks.items()
            if outcome is not _RIGHT and not blank and typed is None and place in costs
            if not (solved and place in counted)
        }

    def _hinted(self, booklet: Booklet) -> dict[int, Decimal | int]:
        plan = self.round.plan
        return {
            place: min(
                count * plan.costs.hint_share * plan.items[place - 1].points,
                self.round.gross(booklet, place) if place in self._marked else 0,
            )
            for place, count in Counter(it.item for it in booklet.hints.values()).items()
        }

    def wrong_costs(self, booklet: Booklet) -> dict[int, Fraction]:
        return {place: Fraction(it) for place, it in sorted(self._wrong(booklet).items())}

    def hint_costs(self, booklet: Booklet) -> dict[int, Fraction]:
        return {place: Fraction(it) for place, it in self._hinted(booklet).items()}

    def bonuses(self, booklet: Booklet, count: Count) -> tuple[Fraction, Fraction, Fraction]:
        """By the minute, by the second and by the order, for someone who finished."""
        plan, left_ms = self.round.plan, self.round.length_ms - (booklet.finished_ms or 0)
        second, order = plan.second_bonus, plan.order_bonus
        placed = order.by_order and booklet.entrant not in self.round.disqualified
        return (
            minute_bonus(plan.bonus, left_ms, count),
            second_bonus(second, left_ms, count) if second.per_second else _NONE,
            order_bonus(order, self.place(booklet), count) if placed else _NONE,
        )

    def place(self, booklet: Booklet) -> int:
        """In the order of finishing, as far as that earns anything. Equal times share a place."""
        return 1 + sum(ms < (booklet.finished_ms or 0) for ms in self._first_finishes)

    @cached_property
    def _first_finishes(self) -> list[int]:
        round_, rule = self.round, self.round.plan.order_bonus
        finishes = sorted(
            (it.finished_ms, number)
            for number, it in round_.booklets.items()
            if it.finished_ms is not None
            if not (it.scores_nothing or number in round_.disqualified)
        )
        placed = (ms for ms, n in finishes if share(rule, self.count(round_.booklets[n])))
        return [*islice(placed, len(rule.by_order))]


def round_score(round_: Round, entrant: int) -> Score:
    booklet = round_.booklets.get(entrant)
    return Scorer(round_).score(booklet) if booklet else Score()


def floor_places(round_: Round) -> dict[int, int]:
    """By time across both sessions, for completed runs only. Equal times share a place."""
    floor = round_.floor
    times = {
        team: ms
        for team, run in floor.runs.items()
        if (ms := floor.time_ms(run)) is not None and not round_.booklet(team).zeroed
    }
    return {team: 1 + sum(other < ms for other in times.values()) for team, ms in times.items()}


def floor_bonus(round_: Round, team: int) -> int:
    """Nothing until every run is over, so the standings tell the second session no times."""
    floor, final = round_.floor, round_.plan.floor_final
    if final is None or team not in floor.runs or not all(map(floor.over, floor.runs.values())):
        return 0
    place = floor_places(round_).get(team)
    return final.bonuses[place - 1] if place and place <= len(final.bonuses) else 0
