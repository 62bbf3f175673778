"""Keys are read from small booklets whose solutions are smaller, reordered and in another style."""

import io
import math
from contextlib import contextmanager

import pytest
from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from judge.puzzles.boards.drawing import Box
from judge.puzzles.geometries.grid import Grid, cells_beside
from judge.refusal import Refusal
from scanner.booklets.found import FoundGrid, FoundPuzzle
from scanner.booklets.keys import keys_among, read_keys
from scanner.booklets.survey import survey

SIDE = 5
CELLS = [(r, c) for r in range(SIDE) for c in range(SIDE)]
CLUES = {(0, 0): "3", (2, 2): "1", (4, 1): "2", (4, 4): "4"}
OTHER_CLUES = {(0, 0): "5", (2, 2): "7", (4, 1): "6", (4, 4): "8"}
FREE = [cell for cell in CELLS if cell not in CLUES]
SOME = [(0, 2), (1, 1), (1, 2), (3, 0), (3, 3)]
ROUND = [(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1), (2, 1)]
LOOP = [tuple(sorted(it)) for it in zip(ROUND, [*ROUND[1:], ROUND[0]], strict=True)]
DIGITS = {(r, c): (3 * r + c * c + 5) % 13 for r, c in FREE}


class Pen:
    """Draws in cells, from a grid's top left."""

    def __init__(self, canvas, font):
        self.canvas, self.font = canvas, font

    @contextmanager
    def ink(self, grey=0, width=0.03):
        self.canvas.saveState()
        self.canvas.setFillGray(grey)
        self.canvas.setStrokeGray(grey)
        self.canvas.setLineWidth(width)
        self.canvas.setLineCap(1)
        yield self.canvas
        self.canvas.restoreState()

    def write(self, texts, grey=0):
        with self.ink(grey) as canvas:
            canvas.setFont(self.font, 0.6)
            for (r, c), text in texts.items():
                canvas.drawCentredString(c + 0.5, -r - 0.71, str(text))

    def join(self, edges, width=0.1, by=(0.5, 0.5), grey=0):
        with self.ink(grey, width) as canvas:
            for ends in edges:
                canvas.line(*(it for r, c in ends for it in (c + by[1], -r - by[0])))

    def shade(self, cells, grey=0.6, inset=0, rounded=0):
        with self.ink(grey) as canvas:
            for r, c in cells:
                side = 1 - 2 * inset
                canvas.roundRect(c + inset, inset - r - 1, side, side, rounded, stroke=0, fill=1)

    def hatch(self, cells):
        for step in (0.2, 0.4, 0.6, 0.8, 1):
            self.join([((r, c + step), (r + step, c)) for r, c in cells], 0.03, (0, 0))
            self.join([((r + step, c + 1), (r + 1, c + step)) for r, c in cells], 0.03, (0, 0))

    def rings(self, cells, radius=0.35, fill=0):
        with self.ink(0, 0.05) as canvas:
            for r, c in cells:
                canvas.circle(c + 0.5, -r - 0.5, radius, fill=fill)

    def stars(self, cells):
        with self.ink() as canvas:
            for r, c in cells:
                path = canvas.beginPath()
                for i in range(10):
                    reach, angle = (0.4, 0.17)[i % 2], i * math.pi / 5
                    at = c + 0.5 + reach * math.sin(angle), reach * math.cos(angle) - r - 0.5
                    (path.lineTo if i else path.moveTo)(*at)
                canvas.drawPath(path, stroke=0, fill=1)

    def crosses(self, cells, reach=0.15):
        for up in (reach, -reach):
            self.join([((r - up, c - reach), (r + up, c + reach)) for r, c in cells], 0.04)


def nothing(pen):
    pass


@pytest.fixture
def keys(opened):
    """Each puzzle is its clues, and each solution its clues and what it draws."""

    def typeset(figures, cell, font, grey, picture=False):
        pdf, found = io.BytesIO(), []
        canvas = Canvas(pdf, (210 * mm, 297 * mm))
        for index, (clues, draw) in enumerate(figures):
            left, top = 20.3, 20.1 + 70 * index
            canvas.saveState()
            canvas.translate(left * mm, (297 - top) * mm)
            canvas.scale(cell * mm, cell * mm)
            pen = Pen(canvas, font)
            draw(pen)
            pen.join(Grid(SIDE, SIDE).borders, 0.2 / cell, (0, 0))
            pen.write(clues, grey)
            canvas.restoreState()
            box = Box(left, top, left + SIDE * cell, top + SIDE * cell)
            grid = FoundGrid(box=box, rows=SIDE, columns=SIDE)
            found.append(FoundPuzzle(page=0, area=box, grid=grid, number=str(index + 1)))
        canvas.save()
        booklet = opened(pdf.getvalue())
        if picture:
            page, pdf = Image.fromarray(booklet.picture(0, 8)[0]), io.BytesIO()
            page.save(pdf, "PDF", resolution=8 * 25.4)
            booklet = opened(pdf.getvalue())
        return booklet, found

    def read(puzzles, solutions, *, picture=False, examples=0):
        puzzles = [it if isinstance(it, tuple) else (it, nothing) for it in puzzles]
        booklet, found = typeset(puzzles, 10, "Helvetica", 0)
        found[:examples] = [it.model_copy(update={"example": True}) for it in found[:examples]]
        solved = typeset(solutions, 6, "Times-Bold", 0.4, picture)
        return keys_among(booklet, found, *solved, lambda done, steps: None)

    return read


def layers(key):
    return {it.kind.value: (it.need.value, dict(it.marks)) for it in key.layers}


def needed(sites, value=1, need="required"):
    return need, dict.fromkeys(sites, value)


REGIONS = {(r, c): (3, 1, 2, 4)[(r > 1) + (r > 3) + (r > 3 and c > 2)] for r, c in CELLS}
PARTING = [it for it, (a, b) in Grid(SIDE, SIDE).inner_borders.items() if REGIONS[a] != REGIONS[b]]
FENCE = [it for it in Grid(SIDE, SIDE).borders if len({*ROUND[:4]} & {*cells_beside(it)}) == 1]
REST = [cell for cell in FREE if cell not in SOME]
LETTERS = dict(zip(SOME, "ABCDE", strict=True))
LIT = [(r, c) for r, c in CELLS if r in (1, 3) or c in (1, 3)]
CASES = {
    "numbers": (lambda pen: pen.write(DIGITS), {"number": ("required", DIGITS)}),
    "letters and crosses": (
        lambda pen: (pen.write(LETTERS), pen.crosses(REST)),
        {"letter": ("required", LETTERS)},
    ),
    "black": (lambda pen: pen.shade(SOME, 0), {"shade": needed(SOME)}),
    "grey over clues": (
        lambda pen: pen.shade([*SOME, (2, 2)], 0.8),
        {"shade": needed([*SOME, (2, 2)])},
    ),
    "blobs and dots": (
        lambda pen: (pen.shade(SOME, 0.2, 0.1, 0.2), pen.rings(REST, 0.04, 1)),
        {"shade": needed(SOME)},
    ),
    "hatching": (lambda pen: pen.hatch(SOME), {"shade": needed(SOME)}),
    "loop": (lambda pen: pen.join(LOOP), {"line": needed(LOOP)}),
    "double lines": (
        lambda pen: [pen.join(LOOP, 0.05, (by, by)) for by in (0.4, 0.6)],
        {"line": needed(LOOP, 2)},
    ),
    "loop with a shaded inside": (
        lambda pen: (pen.shade(ROUND[:4], 0.85), pen.join(FENCE, 0.12, (0, 0))),
        {"border": needed(FENCE), "shade": needed(ROUND[:4], need="optional")},
    ),
    "numbers and borders": (
        lambda pen: (pen.write({it: REGIONS[it] for it in FREE}), pen.join(PARTING, 0.1, (0, 0))),
        {
            "number": ("alternative", {it: REGIONS[it] for it in FREE}),
            "border": needed(PARTING, need="alternative"),
        },
    ),
    "stars": (lambda pen: pen.stars(SOME), {"symbol": needed(SOME, "star")}),
    "black and white": (
        lambda pen: (pen.rings(SOME, fill=1), pen.rings(REST)),
        {"symbol": ("required", dict.fromkeys(SOME, "blob") | dict.fromkeys(REST, "circle"))},
    ),
    "lamps and their light": (
        lambda pen: (pen.shade(LIT, 0.88), pen.rings([(1, 1), (3, 3)], 0.3)),
        {"symbol": needed([(1, 1), (3, 3)], "circle"), "shade": needed(LIT, need="optional")},
    ),
    "diagonals": (
        lambda pen: pen.join([((r, c), (r + 1, c + 1)) for r, c in SOME], 0.08, (0, 0)),
        {"stroke": needed(SOME, "falling")},
    ),
}


@pytest.mark.parametrize("picture", [False, True])
@pytest.mark.parametrize("case", CASES)
def test_the_key_is_what_the_solution_adds(keys, case, picture):
    draw, expected = CASES[case]
    [key] = keys([CLUES], [(CLUES, draw)], picture=picture)
    assert layers(key) == expected
    assert (key.unsure, key.doubts) == ((), ())


def shaded(cells):
    return lambda pen: pen.shade(cells)


def test_clues_outweigh_order_and_numbers(keys):
    first, second = keys([CLUES, OTHER_CLUES], [(OTHER_CLUES, shaded(REST)), (CLUES, shaded(SOME))])
    assert (layers(first), layers(second)) == ({"shade": needed(SOME)}, {"shade": needed(REST)})


def test_a_photocopy_may_lose_pale_tints_and_widen_some_lines(keys):
    def copied(pen):
        pen.write(DIGITS)
        pen.join([((1, 1), (1, 2)), ((2, 3), (3, 3)), ((4, 2), (4, 3))], 0.055, (0, 0))

    [key] = keys([(CLUES, lambda pen: pen.shade(REST, 0.85))], [(CLUES, copied)], picture=True)
    assert layers(key) == {"number": ("required", DIGITS)}


def test_a_puzzle_does_not_get_the_solution_of_an_example(keys):
    solutions = [(CLUES, shaded(SOME)), (OTHER_CLUES, shaded(REST))]
    example, empty, last = keys([CLUES, {}, OTHER_CLUES], solutions, examples=1)
    assert (example, empty, layers(last)) == (None, None, {"shade": needed(REST)})


def test_a_solution_without_its_clues_is_doubted(keys):
    [key] = keys([CLUES], [({}, shaded(SOME))])
    assert layers(key) == {"shade": needed(SOME)}
    assert "too few of the puzzle's clues" in key.doubts[0]


def test_a_loop_with_a_gap_at_its_clues_is_doubted(keys):
    def pearls(pen):
        pen.rings([(1, 1), (1, 2), (3, 3)], fill=1)

    [key] = keys([({}, pearls)], [({}, lambda pen: (pen.join(LOOP[1:]), pearls(pen)))])
    assert key.unsure == (LOOP[0],)


def test_black_cells_that_fall_in_shading_prove_no_pair(keys):
    [key] = keys([({}, lambda pen: pen.shade(SOME, 0))], [({}, shaded(CELLS[:20]))])
    assert "too few of the puzzle's clues" in key.doubts[0]


def test_ink_that_is_not_explained_is_doubted(keys):
    [key] = keys([CLUES], [(CLUES, lambda pen: (pen.shade(SOME), pen.crosses([(2.25, 4.25)])))])
    assert key.unsure == ((2, 4),)


def test_layers_that_say_nothing_of_each_other_are_doubted(keys):
    [key] = keys([CLUES], [(CLUES, lambda pen: (pen.shade([(0, 4)]), pen.join(LOOP)))])
    assert key.doubts == ("Check that solvers must draw all of these: shade, line.",)


@pytest.mark.parametrize(
    ("puzzle", "solution", "cause"),
    [
        (CLUES, (OTHER_CLUES, shaded(SOME)), "for another booklet"),
        (CLUES, (CLUES, nothing), "puzzles again"),
        ((CLUES, lambda pen: pen.write(DIGITS)), (CLUES, nothing), "the other way round"),
    ],
)
def test_the_wrong_file_is_refused(keys, puzzle, solution, cause):
    with pytest.raises(Refusal, match=cause):
        keys([puzzle], [solution])


def on_one_page(draw, *, turn=0, cell=10):
    pdf = io.BytesIO()
    canvas = Canvas(pdf, (150 * mm, 150 * mm))
    canvas.translate(75 * mm, 75 * mm)
    canvas.rotate(turn)
    canvas.drawString(-50 * mm, 60 * mm, "1. A puzzle with a heading (10 points)")
    canvas.translate(-50 * mm, 50 * mm)
    canvas.scale(cell * mm, cell * mm)
    draw(Pen(canvas, "Helvetica"))
    canvas.save()
    return pdf.getvalue()


def ruled(pen):
    pen.join(Grid(SIDE, SIDE + 1).borders, 0.03, (0, 0))
    pen.write(CLUES)


@pytest.mark.parametrize(
    ("turns", "cell"), [((0, 90), (1, 2)), ((90, 0), (3, 1)), ((270, 270), (2, 3))]
)
def test_a_key_is_in_the_rows_and_columns_of_its_puzzle_as_shown(opened, turns, cell):
    booklet = opened(on_one_page(ruled, turn=turns[0]))
    solved = on_one_page(lambda pen: (pen.write({(1, 2): 7}), ruled(pen)), turn=turns[1], cell=7)
    [key] = read_keys(booklet, survey(booklet), opened(solved))
    assert layers(key) == {"number": needed([cell], 7)}


def test_a_figure_with_no_grid_is_paired_to_be_shown(opened):
    def figure(pen):
        pen.rings([(2, 2)], 2.4)
        pen.crosses([(2, 2)], 1.5)

    booklet = opened(on_one_page(figure))
    solutions = opened(on_one_page(lambda pen: (figure(pen), pen.stars([(1, 2)])), cell=7))
    [key] = read_keys(booklet, survey(booklet), solutions)
    assert (key.layers, key.doubts) == ((), ())
    assert key.area.centre == pytest.approx((42.5, 42.5), abs=1)
