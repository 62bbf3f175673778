import pytest

from judge.puzzles.boards.polyominoes import PENTOMINOES, TETROMINOES, bar
from judge.puzzles.clues.pieces import Bank, fleet
from judge.puzzles.clues.table import Mistyped


@pytest.mark.parametrize(
    "typed",
    ["fleet-3", "Fleet 3", "3 2 2 1 1 1", "3,2,2; 1\t1\n1", [3, 2, 2, 1, 1, 1], "### ## 2 # 1 1"],
)
def test_a_fleet_may_be_typed_in_many_ways(typed):
    assert Bank().read(typed, None) == fleet(3) == tuple(map(bar, (3, 2, 2, 1, 1, 1)))
    assert Bank().write(fleet(3), None) == "fleet-3"


def test_letters_presets_and_pictures_mix_and_read_back():
    pieces = Bank().read("f T4 t5 #./## Pentominos", None)
    corner = (0, 0), (1, 0), (1, 1)
    assert pieces[:4] == (PENTOMINOES["F"], TETROMINOES["T"], PENTOMINOES["T"], corner)
    assert pieces[4:] == tuple(PENTOMINOES.values())
    assert Bank().checked(pieces, None) == pieces


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4 Q", "'Q' is not a length"),
        ("0", "is not a length"),
        ("fleet-9", "fleet-2 to fleet-8"),
        ("#./.#", "not in one piece"),
        ("26", "more than 25 cells"),
        ("1 " * 101, "more than 100 pieces"),
        ("##\n#.", "goes on one line"),
        (True, "is not a length"),
    ],
)
def test_a_bad_bank_is_refused(typed, cause):
    with pytest.raises(Mistyped, match=cause):
        Bank().read(typed, None)
