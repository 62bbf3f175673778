from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from judge.results.bonuses import Count, minute_bonus
from judge.results.round_score import round_score
from judge.rounds.booklet import Booklet, Conduct, Mark, Note, Outcome
from judge.rounds.plan import BonusRules
from judge.rounds.round import Ruling
from tests.judge.contest import Contest
from tests.judge.race import MINUTE

MARKS = {"+": Outcome.RIGHT, "-": Outcome.WRONG, "m": Outcome.MINOR, "?": Outcome.MINOR_PROPOSED}


def sat(key, marks, left_ms):
    round_ = Contest().state.rounds[key]
    given = {n: Mark(MARKS[mark]) for n, mark in enumerate(marks, 1) if mark in MARKS}
    finished_ms = None if left_ms is None else round_.limit_ms - left_ms
    return replace(round_, booklets={1: Booklet(1, given, finished_ms)})


@pytest.mark.parametrize(
    ("key", "marks", "left_ms", "points", "bonus", "complete"),
    [
        ("1", "+++", 6 * MINUTE, 100, 90, True),
        ("1", "+++", 6 * MINUTE - 1, 100, 75, True),
        ("1", "+++", MINUTE - 1, 100, 0, True),
        ("1", "+++", None, 100, 0, True),
        ("1", "+-+", 6 * MINUTE, 70, 0, True),
        ("1", "+ +", 6 * MINUTE, 70, 0, False),
        ("1", "+?+", 6 * MINUTE, 70, 0, False),
        ("1", "+m+", 6 * MINUTE, 70, Fraction("67.5"), True),
        ("1", "mm+", 6 * MINUTE, 50, 0, True),
        ("1", "m-+", 6 * MINUTE, 50, 0, True),
        ("2", "mm++", MINUTE, 70, Fraction("11.25"), True),
        ("2", "mmm+", MINUTE, 40, 0, True),
        ("3", "+++", 6 * MINUTE, 600, 360, True),
        ("3", "m++", 6 * MINUTE, 500, 0, True),
    ],
)
def test_points_and_bonus(key, marks, left_ms, points, bonus, complete):
    score = round_score(sat(key, marks, left_ms), 1)
    assert score == (points, bonus, 0, points + bonus, set(marks) == {"+"}, complete)


@pytest.mark.parametrize(
    ("rounding", "bonuses"),
    [("none", [11.25, 22.5]), ("down", [11, 22]), ("nearest", [11, 23]), ("up", [12, 23])],
)
def test_rounding(rounding, bonuses):
    share = Decimal("0.75")
    rules = BonusRules(per_minute=15, minor_share=share, minor_puzzles=1, rounding=rounding)
    assert [minute_bonus(rules, n * MINUTE, Count(2, 1)) for n in (1, 2)] == bonuses


@pytest.mark.parametrize("marks", ["+++", "++-", "++m", "++"])
@pytest.mark.parametrize(("ruling", "points"), [(Ruling.VOID, 50), (Ruling.CREDITED, 100)])
def test_a_ruling_treats_everyone_who_sat_alike(marks, ruling, points):
    round_ = sat("1", marks, 2 * MINUTE)
    round_.rulings[3] = ruling
    round_.booklets[2] = Booklet(
        2, {1: Mark(Outcome.WRONG)}, notes={1: Note(Conduct.ABSENT, "", "Judge", 0)}
    )
    assert round_score(round_, 1) == (points, 30, 0, points + 30, True, True)
    assert [round_score(round_, it).total for it in (2, 3)] == [0, 0]
