"""The ways in which solvers show an answer, from paper to verdict. The pen is simulated."""

from dataclasses import replace

import numpy as np
import pytest

from scanner.simulation import Writer, fill
from scanner.simulation.lines import trace
from scanner.simulation.notations import suited
from scanner.simulation.pen import Pen
from scanner.simulation.shading import shade
from scanner.simulation.signs import sign_in
from scanner.simulation.slips import slip_in_notation
from scanner.simulation.strays import cancel, stray
from scanner.simulation.writing import write_in
from tests.scanner.sheets.examples import printed

EMPTIES = {"notes": ("shaded-empties",), "note_rate": 1}
CROSSED = {"notes": ("crosses",), "note_rate": 1, "note_size": 2}
NOTATIONS = [
    ("nurikabe", {"shading": "run-zigzag"}, ""),
    ("nurikabe", {"shading": "line-through"}, "a line runs through the shaded cells"),
    ("tapa", {"shading": "strokes"}, ""),
    ("tapa", {"shading": "whorl"}, ""),
    ("lits", {"shaded_as": "crosses"}, "crosses are shaded"),
    ("lits", {"shaded_as": "crosses", "notes": ("circles", "dots")}, "crosses are shaded"),
    ("nurikabe", {"shaded_as": "white-dots"}, "only the white cells are marked"),
    ("tapa", {"shaded_as": "white-rings"}, "only the white cells are marked"),
    ("pentominos", {"shaded_as": "outlines"}, "shading is outlined"),
    ("pentominos", {"shaded_as": "lassos"}, "shading is outlined"),
    ("nurikabe", {"shaded_as": "outlines"}, "shading is outlined"),
    ("hitori", {"shaded_as": "rings"}, "ringed cells are shaded"),
    ("masyu", EMPTIES, ""),
    ("masyu", CROSSED, ""),
    ("sum-snake", EMPTIES, ""),
    ("sum-snake", CROSSED, ""),
    ("masyu", {"lines": "sweeping"}, ""),
    ("slitherlink", {"lines": "sweeping"}, ""),
    ("masyu", {"lines": "dashes"}, ""),
    ("slitherlink", {"lines": "dashes"}, ""),
    ("masyu", {"stops_short": True}, ""),
    ("slitherlink", {"borders_as": "inside"}, "the borders are the edge of the shading"),
    ("shikaku", {"borders_as": "joins"}, "lines join the cells of each region"),
    ("star-battle", {"sign": "dot"}, "dots are the symbols"),
    ("star-battle", {"sign": "cross"}, "crosses are the symbols"),
    ("akari", {"sign": "sun", "sign_size": 0.6}, ""),
    ("tents", {"sign": "letter", "notes": ("dots",)}, ""),
    ("farm-trail", {"sign": "shading"}, ""),
]
each_notation = pytest.mark.parametrize(
    ("genre", "habits", "name"),
    NOTATIONS,
    ids=[f"{genre} {' '.join(map(str, habits.values()))}" for genre, habits, _ in NOTATIONS],
)


def pen_over(example, page):
    return Pen(page, example.sheet.template.drawing.bounds, Writer(), np.random.default_rng(1))


def writer_for(example, habits):
    writer = Writer.random(2, tool="pencil", **habits)
    assert suited(writer, example.sheet.template, example.board.answer) == writer
    return writer


@each_notation
def test_a_right_answer_is_correct_and_its_notation_is_named(genre, habits, name):
    example = printed(genre)
    writer = writer_for(example, habits)
    found = example.judged(
        fill(example.page, example.sheet.template, example.board.answer, writer, 1)
    )
    assert (found.verdict, found.notation) == ("correct", name)


@each_notation
def test_one_mistake_is_never_correct(genre, habits, name):
    example = printed(genre)
    template, answer, writer = (
        example.sheet.template,
        example.board.answer,
        writer_for(example, habits),
    )
    slips = (slip_in_notation(template, answer, writer, seed).answer for seed in range(100))
    wrong = next(filter(example.board.puzzle.check, slips))
    assert example.judged(fill(example.page, template, wrong, writer, 1)).verdict == "review"


@each_notation
def test_half_an_answer_with_notes_needs_no_judge(genre, habits, name):
    example = printed(genre)
    writer = writer_for(example, {"notes": ("dots", "crosses")} | habits)
    page = fill(example.page, example.sheet.template, example.board.answer, writer, 1, share=0.5)
    assert example.judged(page).verdict == "incorrect"


def test_several_notations_and_rings_round_the_islands_leave_few_doubts():
    example = printed("nurikabe")
    habits = {"shading": "line-through", "second_shading": "squiggle", "notes": ("lassos", "dots")}
    found = example.judged(example.filled(seed=2, **habits))
    assert found.verdict in ("correct", "review")
    assert len(found.doubts) <= 6


def test_one_more_ringed_cell_beside_right_outlines_goes_to_a_judge():
    example = printed("t-sets")
    answer = {"shade": example.board.answer["shade"] | {(7, 0): 1}}
    assert example.judged(example.filled(answer, shaded_as="lassos")).verdict == "review"


def test_a_loop_without_the_shading_that_follows_from_it_goes_to_a_judge():
    example = printed("yajilin")
    assert (
        example.judged(example.filled({"line": example.board.answer["line"]})).verdict == "review"
    )


@pytest.mark.parametrize("choice", ["ring", "tick", "cross", "shading", "round-the-grid"])
def test_a_twin_grid_is_chosen_in_any_way(choice):
    example = printed("star-battle-twins")
    _, chosen, _ = example.board.puzzle.notations(example.board.answer)
    assert example.judged(example.filled(chosen, choice=choice)).verdict == "correct"


def test_one_right_twin_that_is_not_the_chosen_one_goes_to_a_judge():
    example = printed("star-battle-twins")
    _, right, left = example.board.puzzle.notations(example.board.answer)
    (name,) = right.keys() - {"circled"}
    unchosen = {name: right[name]}
    begun = dict(list(left[name].items())[:5])
    mischosen = {name: right[name] | begun, "circled": left["circled"]}
    assert [example.judged(example.filled(it)).verdict for it in (unchosen, mischosen)] == [
        "review"
    ] * 2


@pytest.mark.parametrize(
    ("genre", "habits"),
    [
        ("nurikabe", {}),
        ("tapa", {"shaded_as": "crosses"}),
        ("star-battle", {}),
        ("masyu", {}),
        ("slitherlink", {}),
        ("shikaku", {}),
        ("sudoku", {}),
    ],
)
def test_the_same_mark_everywhere_is_incorrect(genre, habits):
    example = printed(genre)
    (layer,) = example.board.puzzle.layers.values()
    everything = {layer.name: dict.fromkeys(layer.sites, layer.values[-1])}
    assert example.judged(example.filled(everything, **habits)).verdict == "incorrect"


@pytest.mark.parametrize("first", ["shading", "crosses"])
def test_a_wrong_answer_is_not_mended_by_a_mark_of_another_kind(first):
    example = printed("tapa")
    ((name, marks),) = example.board.answer.items()
    left_out, *others = sorted(marks)
    pen = pen_over(example, example.filled({name: dict.fromkeys(others, 1)}, shaded_as=first))
    sign = "cross" if first == "shading" else "ring"
    sign_in(pen, example.sheet.template.surface.cells[left_out], sign, 0.6)
    assert example.judged(pen.lift()).verdict == "review"


def test_right_outlines_and_shading_that_disagrees_go_to_a_judge():
    example = printed("pentominos")
    cells, (shaded,) = example.sheet.template.surface.cells, example.board.answer.values()
    pen = pen_over(example, example.filled(shaded_as="outlines"))
    shade(pen, cells[min(cells.keys() - shaded.keys() - example.sheet.template.surface.clued)])
    assert example.judged(pen.lift()).verdict == "review"


def test_a_right_path_and_a_wall_across_it_go_to_a_judge():
    example = printed("masyu")
    (r, c), (r2, c2) = min(example.board.answer["line"])
    pen = pen_over(example, example.filled())
    trace(pen, [((c2, r2), (c + 1, r + 1))], on_grid=True)
    assert example.judged(pen.lift()).verdict == "review"


@pytest.mark.parametrize("share", [0.4, 1])
def test_a_cancelled_grid_goes_to_a_judge(share):
    example = printed("nurikabe")
    template = example.sheet.template
    pen = pen_over(example, fill(example.page, template, example.board.answer, Writer(), 1, share))
    cancel(pen, template.drawing.grid)
    found = example.judged(pen.lift())
    assert (found.verdict, "crossed out" in found.reason) == ("review", True)


def test_an_empty_grid_that_is_drawn_again_beside_goes_to_a_judge():
    example = printed("star-battle-twins")  # Its page has room.
    page, template = example.page, example.sheet.template
    below = page.origin[0], page.origin[1] + page.cell * (template.drawing.bounds.height + 0.5)
    small = replace(page, origin=below, cell=page.cell * 0.8)
    redrawn = fill(small, template, example.board.answer, Writer(), 1)
    assert example.judged(redrawn).verdict == "review"


def test_a_digit_under_shading_is_struck_out():
    example = printed("double-block")
    pen = pen_over(example, example.page)
    write_in(pen, example.sheet.template.surface.cells[min(example.board.answer["shade"])], 2)
    page = fill(pen.lift(), example.sheet.template, example.board.answer, Writer(), 1)
    assert example.judged(page).verdict == "correct"


@pytest.mark.parametrize("genre", ["nurikabe", "masyu", "star-battle", "sudoku"])
def test_ink_that_fits_no_notation_goes_to_a_judge(genre):
    example = printed(genre)
    pen = pen_over(example, example.page)
    for _ in range(120):
        stray(pen, example.sheet.template.drawing.grid)
    assert example.judged(pen.lift()).verdict == "review"
