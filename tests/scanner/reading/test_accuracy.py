"""A seeded slice of the benchmark, so that accuracy cannot slip unseen."""

from collections import Counter

from tests.benchmarks.sheets.tally import targets, wrong
from tests.benchmarks.sheets.trials import HALF, MISTAKE, RIGHT, Outcome, Trial, plan, run

DRAWN = ("masyu", "nurikabe", "pyramid-climbers", "slitherlink", "tapa", "walls-sight")
WRITTEN = ("antidomino-snaky-loop", "letter-weights", "sudoku", "tic-tac-logic", "trid")


def verdicts(data, genres, right, others):
    trials = plan(data, genres, right, tuning=True, kinds=[RIGHT])
    trials += plan(data, genres, others, tuning=True, kinds=[MISTAKE, HALF])
    outcomes = [run(trial) for trial in trials]
    assert not list(filter(wrong, outcomes))
    return Counter((outcome.trial.kind, outcome.verdict) for outcome in outcomes)


def test_lines_borders_and_shading():
    counts = verdicts(None, DRAWN, 24, 6)
    assert counts[RIGHT, "correct"] >= 22
    assert counts[HALF, "incorrect"] >= 5


def test_real_handwriting(shared_data):
    counts = verdicts(shared_data, WRITTEN, 20, 5)
    assert counts[RIGHT, "correct"] >= 14
    assert counts[HALF, "incorrect"] >= 4


def test_two_false_passes_in_five_thousand_miss_the_target():
    def met(passed):
        trial = Trial(None, "tapa", MISTAKE, 0, tuning=True)
        called = ["correct"] * passed + ["review"] * (5000 - passed)
        return [t.met for t in targets([Outcome(trial, {}, v, 0, "", 0) for v in called])]

    assert (met(1), met(2)) == ([True], [False])
