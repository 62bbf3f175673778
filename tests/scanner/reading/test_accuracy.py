"""A seeded slice of the benchmark, so that accuracy cannot slip unseen."""

from collections import Counter

import pytest

from tests.benchmarks.sheets.tally import targets, wrong
from tests.benchmarks.sheets.trials import HALF, MISTAKE, RIGHT, Outcome, Trial, plan, run

DRAWN = ("masyu", "nurikabe", "pyramid-climbers", "slitherlink", "tapa", "walls-sight")
WRITTEN = ("antidomino-snaky-loop", "letter-weights", "sudoku", "tic-tac-logic", "trid")


def verdicts(data, genres, right, others):
    trials = plan(data, genres, right, tuning=True, kinds=[RIGHT])
    trials += plan(data, genres, others, tuning=True, kinds=[MISTAKE, HALF])
    outcomes = [run(trial) for trial in trials]
    assert not list(filter(wrong, outcomes))
    # A faint picture is never evidence, so it says nothing of how well evidence is found.
    return Counter(
        (it.trial.kind, "faint" if "faint" in it.reason else it.verdict) for it in outcomes
    )


def test_lines_borders_and_shading():
    counts = verdicts(None, DRAWN, 24, 12)
    assert counts[RIGHT, "correct"] >= 18
    assert counts[HALF, "incorrect"] >= 3 * max(counts[HALF, "review"], 1)


def test_real_handwriting(shared_data):
    counts = verdicts(shared_data, WRITTEN, 20, 10)
    assert counts[RIGHT, "correct"] >= 14
    assert counts[HALF, "incorrect"] >= 3 * max(counts[HALF, "review"], 1)


def test_two_false_passes_in_five_thousand_miss_the_target():
    def met(passed):
        trial = Trial(None, "tapa", MISTAKE, 0, tuning=True)
        called = ["correct"] * passed + ["review"] * (5000 - passed)
        return [t.met for t in targets([Outcome(trial, {}, v, 0, "", 0) for v in called])]

    assert (met(1), met(2)) == ([True], [False])


@pytest.mark.parametrize(
    ("genre", "number"),
    [
        pytest.param("inside-out", 9075, id="rings round the outside of a shaded loop"),
        pytest.param("numbered-trail", 9358, id="a few specks of pencil in black and white"),
    ],
)
def test_a_right_sheet_that_is_not_understood_is_no_zero(genre, number):
    assert run(Trial(None, genre, RIGHT, number, tuning=True)).verdict != "incorrect"
