from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.layers import Kind
from scanner.booklets.found import FoundGrid, FoundKey, FoundPuzzle, KeyLayer, Need
from tests.benchmarks.own_pdf.scoring import compare, key_fault

BOX = Box(10, 10, 30, 30)
WALL = ((0, 1), (1, 1))
TRUTH = {
    **{"page": 0, "box": BOX, "rows": 2, "columns": 2, "genre": "fillomino", "example": False},
    **{"points": 5, "solution": {"page": 1, "box": BOX}, "printed": {}},
    "key": {"number": [[[0, 0], 1]]},
    "other_keys": [{"border": [[[[0, 1], [1, 1]], 1]]}],
}


def key(number=1, numbers=Need.REQUIRED, borders=Need.OPTIONAL, wall=WALL, page=1, **more):
    layers = (
        KeyLayer(kind=Kind.NUMBER, marks=(((0, 0), number),), need=numbers),
        KeyLayer(kind=Kind.BORDER, marks=((wall, 1),), need=borders),
    )
    return FoundKey(page=page, area=BOX, layers=layers, **more)


def counts(key, rows=2, box=BOX, truth=TRUTH):
    found = FoundPuzzle(page=0, area=box, grid=FoundGrid(box=box, rows=rows, columns=2), points=5)
    return compare([truth], [found], [key]).genres["fillomino"]


def test_decoration_is_never_required_and_an_alternative_is_true():
    either = {"numbers": Need.ALTERNATIVE, "borders": Need.ALTERNATIVE}
    assert key_fault(key(), TRUTH) is None
    assert key_fault(key(**either), TRUTH) is None
    assert key_fault(key(borders=Need.REQUIRED), TRUTH)
    assert key_fault(key(**either, wall=((1, 0), (1, 1))), TRUTH)
    assert key_fault(key(numbers=Need.OPTIONAL, borders=Need.REQUIRED), TRUTH)


def test_a_key_is_right_only_on_the_right_grid_and_solution():
    assert counts(key())["right"] == 1
    assert counts(key(), rows=3)["right"] == 0
    assert counts(key(), box=Box(14, 10, 34, 30))["found"] == 0
    assert counts(key(page=0))["paired"] == 0


def test_a_wrong_key_counts_as_sure_unless_it_is_doubted():
    assert (counts(key(2))["sure of"], counts(key(2))["sure"]) == (1, 0)
    assert counts(key(2, unsure=((0, 0),)))["sure of"] == 0


def test_a_grid_on_a_leaning_page_is_found_levelled_or_not():
    leaning = {**TRUTH, "level_box": Box(14, 10, 34, 30)}
    found = [counts(key(), box=Box(x, 10, x + 20, 30), truth=leaning)["found"] for x in (10, 14, 6)]
    assert found == [1, 1, 0]
