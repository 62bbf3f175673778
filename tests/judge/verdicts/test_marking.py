"""Verdicts from readings that are made by hand."""

import pytest

from hall.bundled import example_path
from judge.puzzles.formats import load
from judge.puzzles.reading import UNCLEAR, Candidate, Place, Unreadable
from judge.verdicts.judging import mark
from tests.judge.verdicts.readings import reading_of


class Case:
    def __init__(self, genre, layer, notation=None):
        board = load(example_path(genre))
        self.puzzle, self.solution, self.layer = board.puzzle, board.answer, layer
        shown = board.answer if notation is None else self.puzzle.notations(board.answer)[notation]
        self.reading = reading_of(self.puzzle, shown)
        self.seen = self.reading.candidates
        self.marked = [p for p, c in self.seen.items() if p.layer == layer and c[0].value]

    def value(self, place):
        return self.seen[place][0].value

    def see(self, place, *candidates):
        self.seen[place] = tuple(Candidate(*candidate) for candidate in candidates)

    def mark(self, solved=True):
        return mark(self.puzzle, self.reading, self.solution if solved else None)


@pytest.fixture
def sudoku():
    return Case("sudoku", "number")


def test_a_sure_right_reading_is_correct(sudoku):
    assert (sudoku.mark().verdict, sudoku.mark().doubts) == ("correct", ())


def test_an_unreadable_picture_keeps_its_reason(sudoku):
    marking = mark(sudoku.puzzle, Unreadable("blurred"))
    assert (marking.verdict, marking.reason) == ("unreadable", "blurred")


def test_a_likely_rival_needs_a_judge(sudoku):
    place = sudoku.marked[0]
    sudoku.see(place, (sudoku.value(place), 0.7), (sudoku.value(place) % 9 + 1, 0.3))
    assert (sudoku.mark().verdict, sudoku.mark().doubts) == ("review", (place,))


@pytest.mark.parametrize("solved", [True, False])
@pytest.mark.parametrize("misread", [None, UNCLEAR, 0, 17])
def test_one_sure_misread_is_a_near_miss(sudoku, solved, misread):
    place = sudoku.marked[5]
    sudoku.see(place, (misread, 0.999))
    marking = sudoku.mark(solved)
    assert (marking.verdict, marking.doubts) == ("review", (place,))
    assert place.site not in marking.answer["number"]


def test_one_digit_misread_all_over_the_sheet_is_a_near_miss(sudoku):
    for place in sudoku.marked:
        if sudoku.value(place) == 1:
            sudoku.see(place, (7, 0.99))
    assert sudoku.mark().verdict == "review"


def test_many_sure_mistakes_are_incorrect_beside_a_solution(sudoku):
    for place in sudoku.marked[:5]:
        sudoku.see(place, (sudoku.value(place) % 9 + 1, 0.99))
    assert (sudoku.mark().verdict, sudoku.mark(solved=False).verdict) == ("incorrect", "review")


def test_many_doubts_are_never_incorrect(sudoku):
    for place in sudoku.marked:
        sudoku.see(place, (UNCLEAR, 0.6), (None, 0.4))
    assert sudoku.mark().verdict == sudoku.mark(solved=False).verdict == "review"


def test_an_untouched_sheet_is_incorrect(sudoku):
    assert mark(sudoku.puzzle, reading_of(sudoku.puzzle, {})).verdict == "incorrect"


def test_a_slight_rival_passes_but_many_of_them_do_not(sudoku):
    verdicts = []
    for place in sudoku.marked:
        sudoku.see(place, (sudoku.value(place), 0.85), (sudoku.value(place) % 9 + 1, 0.15))
        verdicts.append(sudoku.mark().verdict)
    assert (verdicts[0], verdicts[-1]) == ("correct", "review")


def test_a_rival_weighs_more_where_a_slip_has_fewer_places_to_fall():
    case = Case("letter-weights", "number")
    case.see(case.marked[0], (case.value(case.marked[0]), 0.85), (None, 0.15))
    assert (case.mark().verdict, case.mark().doubts) == ("review", (case.marked[0],))


def test_a_given_that_differs_is_never_correct(sudoku):
    site, value = next(iter(sudoku.puzzle.layers["number"].givens.items()))
    sudoku.see(Place("number", site), (value % 9 + 1, 0.99))
    assert (sudoku.mark().verdict, sudoku.mark().doubts) == ("review", (Place("number", site),))


def test_the_solution_cannot_make_a_sheet_correct(sudoku):
    place = sudoku.marked[0]
    sudoku.see(place, (sudoku.value(place) % 9 + 1, 0.999))
    sudoku.solution = sudoku.mark().answer
    assert sudoku.mark().verdict != "correct"


def test_a_doubt_about_an_optional_mark_does_not_matter():
    case = Case("fillomino", "number", notation=2)
    case.see(case.marked[0], (case.value(case.marked[0]), 0.6), (None, 0.4))
    assert case.mark().verdict == "correct"


def test_a_value_that_is_not_allowed_is_a_doubt_even_where_none_is_needed():
    case = Case("fillomino", "number", notation=2)
    case.see(case.marked[0], (0, 0.999))
    assert case.mark().verdict == "review"


def test_a_near_miss_in_mixed_notation():
    case = Case("fillomino", "number", notation=2)
    for place in case.marked[1::2]:
        case.see(place, (None, 0.999))
    case.see(case.marked[0], (case.value(case.marked[0]) + 1, 0.999))
    assert case.mark().verdict == "review"
    assert case.marked[0] in case.mark().doubts
