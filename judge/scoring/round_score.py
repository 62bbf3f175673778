"""What one competitor or team scores in one round."""

from fractions import Fraction
from typing import NamedTuple

from judge.rounds.round import Round, Ruling
from judge.rounds.script import Mark
from judge.scoring.bonus import time_bonus
from judge.scoring.floor_bonus import floor_bonus

_NONE = Fraction(0)


class Score(NamedTuple):
    points: Fraction = _NONE
    bonus: Fraction = _NONE
    floor_bonus: Fraction = _NONE
    total: Fraction = _NONE
    all_right: bool = False
    complete: bool = False
    """Whether nothing is still to be marked or confirmed."""


def round_score(round_: Round, entrant: int) -> Score:
    """Each puzzle scores all or nothing. One that is not marked yet counts as wrong."""
    script = round_.scripts.get(entrant)
    if script is None:
        return Score()
    if script.zeroed:
        return Score(complete=True)
    if not script.marks and script.finished_ms is None:  # No sign yet that they sat the round.
        return Score(complete=script.absent)

    points = minor = wrong = 0
    complete = script.doubted is None
    for place, item in enumerate(round_.plan.items, 1):
        mark = script.marks.get(place)
        if place in round_.rulings:  # Neither kind stands in the way of the bonus.
            points += item.points if round_.rulings[place] is Ruling.CREDITED else 0
        elif mark is Mark.RIGHT:
            points += item.points
        elif mark is Mark.MINOR:
            minor += 1
        else:
            wrong += 1
            complete = complete and mark is Mark.WRONG

    all_right = not (minor or wrong)
    total = scored = Fraction(points)
    bonus = floor = _NONE
    if script.finished_ms is not None:
        bonus = time_bonus(round_.plan.bonus, round_.length_ms - script.finished_ms, minor, wrong)
        total += bonus
    if entrant in round_.floor.runs:
        floor = Fraction(floor_bonus(round_, entrant))
        total += floor
    return Score(scored, bonus, floor, total, all_right, complete)
