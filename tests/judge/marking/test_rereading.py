import pytest

from hall.bundled import example_path
from judge.marking.rereading import Marked, rejudged, with_answer
from judge.puzzles.formats import parse
from judge.puzzles.reading import Place
from judge.refusal import Refusal
from judge.rounds.booklet import Outcome
from judge.verdicts.findings import finding_of
from judge.verdicts.verdict import Judgement, Verdict

BOARD = parse(example_path("tapa").read_text("utf-8"))
SHADED = list(BOARD.answer["shade"].items())


def sheet(left_out, mark=Outcome.WRONG, by_person=False, doubts=0, notation=""):
    doubted = tuple(Place("shade", site) for site, _ in SHADED[:doubts])
    judgement = Judgement(
        Verdict.INCORRECT, {"shade": dict(SHADED[left_out:])}, doubted, notation=notation
    )
    return Marked(mark, by_person, finding_of(judgement, BOARD.puzzle.template(), None))


def test_a_rejudge_changes_only_sure_readings_that_no_person_has_marked():
    sheets = [
        sheet(0),
        sheet(9, Outcome.RIGHT),
        sheet(9),
        sheet(0, by_person=True),
        sheet(0, doubts=1),
        Marked(Outcome.WRONG, True, None),
        sheet(9, Outcome.RIGHT, notation="crosses are shaded"),
    ]
    found = rejudged(BOARD.puzzle, dict(enumerate(sheets, 1)))
    assert found[:2] == ({1: Outcome.RIGHT, 2: Outcome.WRONG}, [4, 5, 6, 7])


def test_readings_near_an_added_answer_are_left_to_a_person():
    sheets = [sheet(9), sheet(9, by_person=True), sheet(10), sheet(20, doubts=20), sheet(20)]
    found = with_answer(BOARD.puzzle, dict(enumerate(sheets, 1)), like=1)
    assert found[:2] == ({1: Outcome.RIGHT, 2: Outcome.RIGHT}, [3, 4])
    with pytest.raises(Refusal, match="blank"):
        with_answer(BOARD.puzzle, {1: sheet(len(SHADED))}, like=1)
