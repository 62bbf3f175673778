import string

import numpy as np
import pytest

from judge.puzzles.boards.layers import Kind
from scanner.sheets import Heading, Sheet
from scanner.simulation import Writer, fill, print_page
from scanner.simulation.glyphs import FORMS, SYMBOLS
from scanner.simulation.writer import LINES, NOTES, SHADINGS, TOOLS
from tests.scanner.sheets.examples import printed
from tests.scanner.simulation.boards import CELLS, EDGES, SIDE, board


@pytest.fixture(scope="module")
def page():
    return print_page(Sheet(board(Kind.SHADE), Heading("Test")), dpi=100)


def ink_near(page, filled, spot, reach):
    """How much darker each pixel around the middle of a site has become."""
    x, y = np.mean(spot, axis=0) * page.cell + page.origin
    reach *= page.cell
    window = np.s_[round(y - reach) : round(y + reach), round(x - reach) : round(x + reach)]
    return page.image[window].astype(int) - filled.image[window].min(axis=2)


def inked_sites(page, template, marks, writer, reach):
    filled = fill(page, template, {"marks": marks}, writer, seed=1)
    spots = template.fields[0].spots
    return {site for site in spots if ink_near(page, filled, spots[site], reach).max() > 35}


def test_the_page_says_where_the_printed_grid_lies(page):
    x, y = (round(v) for v in np.array(page.origin) + page.cell * np.array([SIDE, SIDE - 0.5]))
    assert page.image[y, x - 1 : x + 2].min() < 128
    assert page.image[y, x + 3 : x + 9].min() == 255


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("kind", "values"),
    [
        (Kind.NUMBER, [*range(13), 27, 99]),
        (Kind.LETTER, string.ascii_uppercase),
        (Kind.SYMBOL, SYMBOLS),
    ],
)
def test_every_value_is_written_in_its_own_cell(page, form, kind, values):
    marks = dict(zip(CELLS[3:], values, strict=False))
    writer = Writer.random(3, form=form)
    assert inked_sites(page, board(kind, values), marks, writer, 0.36) == set(marks)


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("style", SHADINGS)
def test_shading_marks_just_its_cells(page, style, tool):
    marks = dict.fromkeys(CELLS[::5], 1)
    writer = Writer.random(4, shading=style, tool=tool)
    assert inked_sites(page, board(Kind.SHADE), marks, writer, 0.3) == set(marks)


@pytest.mark.parametrize("kind", [Kind.LINE, Kind.BORDER])
@pytest.mark.parametrize("style", LINES)
def test_lines_cover_just_their_edges_even_at_junctions(page, style, kind):
    marks = {edge: 1 for edge in EDGES if np.random.default_rng(edge).random() < 0.55}
    assert inked_sites(page, board(kind), marks, Writer.random(5, lines=style), 0.18) == set(marks)


def test_givens_are_not_written_again(page):
    template = board(Kind.NUMBER, range(9), givens={(0, 0): 4})
    assert inked_sites(page, template, {(0, 0): 4, (2, 2): 5}, Writer(), 0.4) == {(2, 2)}


def test_real_handwriting_takes_the_place_of_paths(page):
    template = board(Kind.NUMBER, range(9))
    block = np.pad(np.full((10, 10), 200, np.uint8), 9)
    filled = fill(page, template, {"marks": {(1, 1): 0}}, Writer(glyphs={"0": [block]}), seed=1)
    assert (ink_near(page, filled, template.fields[0].spots[1, 1], 0.15) > 35).mean() > 0.95


@pytest.mark.parametrize("note", NOTES)
def test_each_kind_of_note_adds_ink(note):
    def ink(example, notes):
        return (255 - example.filled(notes=notes, note_rate=1).image.astype(int)).sum()

    examples = (
        printed(it, dpi=80) for it in ("nurikabe", "akari", "masyu", "scramble-uk", "chaos")
    )
    assert any(ink(it, (note,)) > ink(it, ()) + 5000 for it in examples)


def test_an_unknown_style_is_refused():
    with pytest.raises(ValueError, match="'crayon' is not one of pencil"):
        Writer(tool="crayon")
