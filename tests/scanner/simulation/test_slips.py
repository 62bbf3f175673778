import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.puzzles.boards.layers import Kind
from scanner.simulation import half_finished, possible_slips, slip
from scanner.simulation.slips import SLIPS
from tests.scanner.simulation.boards import CELLS, EDGES, board

GIVENS = dict.fromkeys(CELLS[:10], 2)
TEMPLATE = board(Kind.NUMBER, (1, 2, 3), GIVENS)
MARKS = GIVENS | dict.fromkeys(CELLS[10:30], 1)


@given(st.integers(0, 10**6), st.sampled_from(SLIPS))
def test_a_slip_changes_one_site_and_never_a_given(seed, kind):
    made = slip(TEMPLATE, {"marks": MARKS}, seed, kind)
    marks = made.answer["marks"]
    assert [cell for cell in CELLS if marks.get(cell) != MARKS.get(cell)] == [made.place.site]
    assert made.place.site not in GIVENS
    assert len(marks) - len(MARKS) == {"wrong": 0, "missing": -1, "extra": 1}[kind]


def test_a_line_has_no_wrong_value():
    template, answer = board(Kind.LINE), {"marks": {EDGES[0]: 1}}
    assert possible_slips(template, answer) == ("missing", "extra")
    with pytest.raises(ValueError, match="no place for a wrong mark"):
        slip(template, answer, 1, "wrong")


@given(st.integers(0, 10**6))
def test_half_finished_keeps_the_givens_and_half_the_rest(seed):
    marks = half_finished(TEMPLATE, {"marks": MARKS}, seed)["marks"]
    assert GIVENS.items() <= marks.items() <= MARKS.items()
    assert len(marks) == 20
