"""What one competitor or team scores in one round."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from judge.rounds.evidence import Mark
from judge.rounds.round import Round, Ruling
from judge.rounds.script import Script
from judge.scoring.bonus import time_bonus
from judge.scoring.floor_bonus import floor_bonus

_NONE = Fraction(0)
# The standings score every script at every verdict, and these are slow to make or look up.
_whole = lru_cache(8192)(Fraction)
_RIGHT, _WRONG, _MINOR = Mark.RIGHT, Mark.WRONG, Mark.MINOR


class Score(NamedTuple):
    points: Fraction = _NONE
    bonus: Fraction = _NONE
    floor_bonus: Fraction = _NONE
    total: Fraction = _NONE
    all_right: bool = False
    complete: bool = False
    """Whether nothing is still to be marked or confirmed."""


class Scorer:
    """Each puzzle scores all or nothing. One that is not marked yet counts as wrong."""

    def __init__(self, round_: Round) -> None:
        self.round = round_
        worth = {place: item.points for place, item in enumerate(round_.plan.items, 1)}
        rulings = round_.rulings  # Neither kind stands in the way of the bonus.
        self._credited = sum(worth[it] for it in rulings if rulings[it] is Ruling.CREDITED)
        self._marked = [(place, worth[place]) for place in worth if place not in rulings]

    def score(self, script: Script) -> Score:
        round_, marks = self.round, script.marks
        if script.zeroed:
            return Score(complete=True)
        if not marks and script.finished_ms is None:  # No sign yet that they sat the round.
            return Score(complete=script.absent)

        points, minor, wrong = self._credited, 0, 0
        complete = script.doubted is None
        for place, worth in self._marked:
            mark = marks.get(place)
            if mark is _RIGHT:
                points += worth
            elif mark is _MINOR:
                minor += 1
            else:
                wrong += 1
                complete = complete and mark is _WRONG

        total = scored = _whole(points)
        bonus = floor = _NONE
        if script.finished_ms is not None:
            left_ms = round_.length_ms - script.finished_ms
            bonus = time_bonus(round_.plan.bonus, left_ms, minor, wrong)
            total += bonus
        if script.entrant in round_.floor.runs:
            floor = _whole(floor_bonus(round_, script.entrant))
            total += floor
        return Score(scored, bonus, floor, total, not (minor or wrong), complete)


def round_score(round_: Round, entrant: int) -> Score:
    script = round_.scripts.get(entrant)
    return Scorer(round_).score(script) if script else Score()
