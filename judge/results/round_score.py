"""What one competitor or team scores in one round."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from judge.rounds.booklet import Booklet, Outcome
from judge.rounds.plan import BonusRules
from judge.rounds.round import Round, Ruling

_NONE = Fraction(0)
# The standings score every booklet at every verdict, and these are slow to make or look up.
_whole = lru_cache(8192)(Fraction)
_RIGHT, _WRONG, _MINOR = Outcome.RIGHT, Outcome.WRONG, Outcome.MINOR


class Score(NamedTuple):
    points: Fraction = _NONE
    bonus: Fraction = _NONE
    floor_bonus: Fraction = _NONE
    total: Fraction = _NONE
    all_right: bool = False
    complete: bool = False
    """Whether nothing is still to be marked or confirmed."""


class Scorer:
    """A puzzle that is not marked yet counts as wrong."""

    def __init__(self, round_: Round) -> None:
        self.round = round_
        worth = {place: item.points for place, item in enumerate(round_.plan.items, 1)}
        rulings = round_.rulings  # Neither kind stands in the way of the bonus.
        self._credited = sum(worth[it] for it in rulings if rulings[it] is Ruling.CREDITED)
        self._marked = [(place, worth[place]) for place in worth if place not in rulings]

    def score(self, booklet: Booklet) -> Score:
        round_, marks = self.round, booklet.marks
        if booklet.scores_nothing:
            return Score(complete=True)
        if not marks and booklet.finished_ms is None:  # No sign yet that they sat the round.
            return Score()

        points: int | Fraction = self._credited
        minor = wrong = 0
        joined = round_.plan.joined
        complete = booklet.doubted is None
        for place, worth in self._marked:
            outcome, typed = marks.get(place, (None, None))
            if place in joined:
                worth *= round_.has_the_rest(booklet, place)
            points += worth * (outcome is _RIGHT) if typed is None else Fraction(typed)
            if outcome is _MINOR:
                minor += 1
            elif outcome is not _RIGHT:
                wrong += 1
                complete = complete and outcome is _WRONG

        total = scored = _whole(points)
        bonus = floor = _NONE
        if booklet.finished_ms is not None:
            left_ms = round_.length_ms - booklet.finished_ms
            bonus = time_bonus(round_.plan.bonus, left_ms, minor, wrong)
            total += bonus
        if booklet.entrant in round_.floor.runs:
            floor = _whole(floor_bonus(round_, booklet.entrant))
            total += floor
        return Score(scored, bonus, floor, total, not (minor or wrong), complete)


def round_score(round_: Round, entrant: int) -> Score:
    booklet = round_.booklets.get(entrant)
    return Scorer(round_).score(booklet) if booklet else Score()


MINUTE_MS = 60_000


def time_bonus(rules: BonusRules, left_ms: int, minor: int, wrong: int) -> Fraction:
    """`minor` and `wrong` count puzzles: those with a minor mistake, and all others not right."""
    if wrong or minor > rules.minor_puzzles:
        return Fraction(0)
    full_minutes = max(0, left_ms) // MINUTE_MS
    bonus = Fraction(rules.per_minute * full_minutes)
    return _rounded(bonus * Fraction(rules.minor_share), rules.rounding) if minor else bonus


def _rounded(bonus: Fraction, rounding: str) -> Fraction:
    match rounding:
        case "down":
            return Fraction(math.floor(bonus))
        case "up":
            return Fraction(math.ceil(bonus))
        case "nearest":  # A half goes up.
            return Fraction(math.floor(bonus + Fraction(1, 2)))
    return bonus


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
