import io
import json
import math
from itertools import product

import pypdf
import pytest

from judge.puzzles.boards.drawing import Box
from judge.puzzles.reading import SheetCode
from scanner.booklets.captions import caption_of, with_accents
from scanner.booklets.document import Booklet
from scanner.booklets.stamping import Recipient, stamp_booklets
from scanner.booklets.survey import grid_at, survey
from scanner.reading.printed_clues import has_tesseract
from tests.scanner.booklets.pages import Pages, scanned
from tests.scanner.booklets.setter import written

CLUES = {(0, 1): "3", (1, 4): "12", (2, 2): "7", (3, 0): "1", (4, 3): "8"}
LOOP = [(0, 0), (3, 0), (3, 2), (4, 2), (4, 0), (6, 0), (6, 5), (5, 5), (5, 3), (2, 3), (2, 4)]
LOOP += [(4, 4), (4, 5), (0, 5), (0, 2), (2, 2), (2, 1), (0, 1), (0, 0)]


def loop(page, x, y, cell):
    page.line(*[(x + a * cell, y + b * cell) for a, b in LOOP], width=cell / 10)


def solid(page, x, y, cell):
    page.grid(x, y, 5, 6, cell)


def faint(page, x, y, cell):
    page.grid(x, y, 5, 6, cell, width=0.15, grey=0.6)


def dashed(page, x, y, cell):
    page.grid(x, y, 5, 6, cell, dash=(cell / 10, cell / 10))


def sparsely_dashed(page, x, y, cell):
    page.grid(x, y, 5, 6, cell, dash=(cell / 5, cell / 5))


def stippled(page, x, y, cell):
    page.grid(x, y, 5, 6, cell, dash=(0.25, 0.6))


def frameless(page, x, y, cell):
    page.grid(x, y, 5, 6, cell, frame=0)


def dotted(page, x, y, cell):
    page.dots(x, y, 5, 6, cell)


def dotted_and_solved(page, x, y, cell):
    dotted(page, x, y, cell)
    loop(page, x, y, cell)


def gapped(page, x, y, cell):
    for row, column in product(range(5), range(6)):
        page.frame(x + (column + 0.05) * cell, y + (row + 0.05) * cell, 0.9 * cell, 0.9 * cell)


def tinted(page, x, y, cell):
    for row, column in product(range(5), range(6)):
        at = x + (column + 0.04) * cell, y + (row + 0.04) * cell
        page.fill(*at, 0.92 * cell, 0.92 * cell, 0.85)


def ruled_lanes(page, x, y, cell):
    page.grid(x - cell, y - cell, 7, 8, cell, frame=0.2)
    page.frame(x, y, 6 * cell, 5 * cell, width=0.8)
    page.clues(x, y, cell, {(-1, 0): "2", (-1, 3): "4", (1, -1): "3", (5, 2): "1", (3, 6): "2"})


RULINGS = {
    solid: "solid",
    faint: "solid",
    dashed: "dashed",
    sparsely_dashed: "dashed",
    stippled: "dashed",
    frameless: "solid",
    dotted: "dots",
    dotted_and_solved: "dots",
    gapped: "solid",
    tinted: "solid",
    ruled_lanes: "solid",
}


def place(index):
    return 18 + 66 * (index % 3), 22 + 68 * (index // 3)


def all_rulings(cell):
    page = Pages()
    for index, draw in enumerate(RULINGS):
        draw(page, *place(index), cell)
        page.clues(*place(index), cell, CLUES)
    return page.pdf()


def shapes(found):
    return [it.grid and (it.grid.rows, it.grid.columns) for it in found]


def labels(found):
    return [(it.number, it.title, it.points) for it in found if not it.example]


@pytest.mark.parametrize("cell", [3.6, 7.7])
def test_every_ruling_gives_its_box_and_its_clues(opened, cell):
    found = survey(opened(all_rulings(cell)))
    assert shapes(found) == [(5, 6)] * len(RULINGS)
    assert [it.grid.ruling for it in found] == list(RULINGS.values())
    for index, puzzle in enumerate(found):
        x, y = place(index)
        assert puzzle.grid.box == pytest.approx((x, y, x + 6 * cell, y + 5 * cell), abs=0.55)
        assert dict(puzzle.grid.texts) == CLUES and not puzzle.grid.absent


def test_a_scan_that_leans_gives_the_same_grids(opened):
    booklet = opened(scanned(all_rulings(7.7), 1.2))
    level = survey(booklet.upright())
    assert level[0].grid.box == pytest.approx((18, 22, 64.2, 60.5), abs=0.3)
    found = survey(booklet)
    assert shapes(found) == [(5, 6)] * len(RULINGS)
    assert dict(found[0].grid.texts) == CLUES


def test_a_loop_through_the_cells_does_not_halve_them(opened):
    page = Pages()
    page.grid(30, 30, 6, 7, 9, dash=(1, 1), grey=0.5)
    loop(page, 34.5, 34.5, 9)
    assert shapes(survey(opened(page.pdf()))) == [(6, 7)]


def test_overlapping_grids_are_one_with_black_cells_walls_and_outside_clues(opened):
    page = Pages()
    page.grid(40, 40, 6, 6, 8)
    page.grid(72, 72, 6, 6, 8)
    page.fill(48, 40, 16, 8)
    page.clues(40, 40, 8, {(0, 1): "4"}, grey=1)
    page.clues(40, 40, 8, {(-1, 3): "5", (-2, 3): "1", (2, -1): "2"})
    page.dot(52, 60, 3)
    (found,) = survey(opened(page.pdf()))
    grid = found.grid
    corners = {(r, c) for r, c in product(range(4), range(6, 10))}
    assert (grid.rows, grid.columns) == (10, 10)
    assert grid.absent == corners | {(c, r) for r, c in corners}
    assert grid.closed == {(0, 1), (0, 2)} and dict(grid.texts) == {(0, 1): "4"}
    assert len(grid.walls) == 8 and ((4, 4), (4, 5)) in grid.walls
    assert found.area == pytest.approx((34, 25.5, 120, 120), abs=1)


def championship():
    page = Pages()
    page.text(20, 14, "Championship 2031, Round 2")
    page.text(150, 14, "Total: 135 points")
    page.text(20, 28, "3-4. Tapa (10 + 25 points)", 5, bold=True)
    page.rules(20, 35)
    for x, word in ((30, "Example"), (70, "Solution")):
        page.text(x, 53, word)
        page.grid(x, 55, 4, 4, 6)
    page.grid(20, 88, 7, 7, 9)
    page.grid(110, 88, 8, 8, 9)
    page.text(20, 175, "5. Honeycomb", 5, bold=True)
    page.text(180, 175, "100", 5, centred=True)
    page.frame(172, 169, 16, 8)
    for row, column in product(range(5), range(6)):
        x, y = 50 + 13.86 * (column + row % 2 / 2), 200 + 12 * row
        turns = [math.radians(30 + 60 * it) for it in range(7)]
        page.line(*[(x + 8 * math.cos(it), y + 8 * math.sin(it)) for it in turns])
    page.text(105, 288, "7", centred=True)
    return page.pdf()


EXPECTED = [("3", "Tapa", 10), ("4", "Tapa", 25), ("5", "Honeycomb", 100)]


def test_headings_examples_and_a_figure_that_is_no_square_grid(opened):
    steps = []
    found = survey(opened(championship()), lambda *step: steps.append(step))
    assert labels(found) == EXPECTED and steps[-1] == (2, 2)
    assert shapes(found) == [(4, 4), (4, 4), (7, 7), (8, 8), None]
    assert [bool(it.doubts) for it in found] == [False] * 4 + [True]


@pytest.mark.skipif(not has_tesseract(), reason="needs Tesseract")
def test_the_headings_of_a_scan_are_read(opened):
    assert labels(survey(opened(scanned(championship(), -0.7)))) == EXPECTED


@pytest.mark.parametrize("turn", [90, 180])
def test_a_page_that_is_set_sideways_and_restricts_editing(opened, turn):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(championship()))
    writer.pages[0].rotate(turn)
    writer.encrypt("", "owner", algorithm="AES-128")
    booklet = opened(written(writer))
    assert labels(survey(booklet)) == EXPECTED
    tapa = survey(booklet.upright())[2]
    assert tapa.grid.box == pytest.approx((20, 88, 83, 151), abs=0.2) and not tapa.doubts
    stamped = stamp_booklets(booklet, [], [Recipient("Finalist 1", SheetCode(7, 1))], "Test")
    assert "Honeycomb" in pypdf.PdfReader(io.BytesIO(stamped)).pages[0].extract_text()


def test_headings_below_or_at_the_side_and_a_cover_without_puzzles(opened):
    page = Pages()
    page.text(40, 60, "Round 2: Classics (45 minutes)", 8, bold=True)
    page.dot(105, 30, 15, 0.4)
    for row, name in enumerate(["Tapa", "Masyu", "Kakuro", "Fillomino"]):
        page.text(42, 106 + 8 * row, f"{row + 1}. {name}")
        page.text(102, 106 + 8 * row, "20 points")
        for x, across in ((40, 60), (100, 30), (130, 30)):
            page.frame(x, 100 + 8 * row, across, 8)
    page.next()
    for index, (x, y) in enumerate(product((25, 115), (30, 130))):
        page.grid(x, y, 6, 6, 11)
        page.text(x + 33, y + 73, f"Puzzle {index + 1}: Masyu [{index + 11} pts]", centred=True)
    page.next()
    for number, y in ((5, 30), (6, 110)):
        page.text(15, y + 4, f"{number}. Kakuro", 5, bold=True)
        page.text(15, y + 11, f"{number}0 Punkte")
        page.grid(90, y, 6, 6, 11)
    expected = [(str(it), "Masyu", it + 10) for it in range(1, 5)]
    assert labels(survey(opened(page.pdf()))) == [
        *expected,
        ("5", "Kakuro", 50),
        ("6", "Kakuro", 60),
    ]


def test_grids_that_touch_a_frame_lie_on_a_panel_or_stand_in_boxes(opened):
    page = Pages()
    page.frame(8, 8, 194, 281, width=0.5)
    page.fill(8, 8, 194, 14, 0.2)
    page.text(12, 18, "1-2. Twins", 6, bold=True, grey=1)
    page.text(150, 18, "12 + 13 points", 5, grey=1)
    page.grid(8, 22, 8, 8, 10)
    page.grid(91, 22, 7, 7, 10)
    page.fill(12, 115, 186, 80, 0.8)
    page.text(15, 123, "3. Panel (14 points)", 5, bold=True)
    page.grid(60, 128, 6, 6, 10)
    page.text(15, 205, "4. Futoshiki (15 points)", 5, bold=True)
    for row, column in product(range(4), repeat=2):
        page.frame(60 + 16 * column, 214 + 16 * row, 11, 11)
    found = survey(opened(page.pdf()))
    assert shapes(found) == [(8, 8), (7, 7), (6, 6), (4, 4)]
    assert [it.points for it in found] == [12, 13, 14, 15]


def columns_with_badges():
    page = Pages()
    page.fill(0, 0, 9, 297, 0.2)
    for x, number, title, points in ((16, "7", "Fences", "23"), (110, "12", "Tapa", "61")):
        page.dot(x + 5, 16, 5, 0.2)
        page.text(x + 5, 17.8, number, 5, bold=True, centred=True, grey=1)
        page.text(x + 12, 16, title, 6, bold=True)
        page.text(x + 12, 22.5, f"{points} points", 4)
    page.dots(16, 32, 8, 8, 9)
    page.grid(110, 32, 8, 8, 9)
    page.rules(16, 120)
    return page.pdf()


@pytest.mark.skipif(not has_tesseract(), reason="needs Tesseract")
@pytest.mark.parametrize("scan", [False, True])
def test_numbers_in_badges_points_on_a_second_line_and_a_band_at_the_edge(opened, scan):
    pdf = columns_with_badges()
    found = survey(opened(scanned(pdf, 0) if scan else pdf))
    assert labels(found) == [("7", "Fences", 23), ("12", "Tapa", 61)]
    assert shapes(found) == [(8, 8), (8, 8)]


def test_shading_that_hides_the_ruling_does_not_cut_a_grid_down(opened):
    page = Pages()
    page.fill(40, 40, 60, 60, 0.5)
    page.fill(58, 58, 36, 36, 1)
    for at in (58, 76):
        page.fill(at, 40, 12, 12, 1)
        page.fill(40, at, 12, 12, 1)
    page.grid(40, 40, 10, 10, 6, grey=0.5)
    assert shapes(survey(opened(page.pdf()))) == [(10, 10)]


def test_garbled_accents_are_mended_and_a_solution_names_its_puzzle():
    for text in ("109 bodé", "109 bod&", "109 bodti", "109 punkt6w"):
        assert caption_of(with_accents(text)).points == (109,)
    assert caption_of(with_accents("Piiklad a jeho feseni")).example
    assert with_accents("3 Bodies, Seventy Lösung") == "3 Bodies, Seventy Lösung"
    for text in ("Soluzione del gioco 3", "Solution de la grille 3"):
        assert caption_of(text).numbers == ("3",)


def test_a_heading_without_a_figure_is_shown_unless_its_grid_is_overleaf(opened):
    page = Pages()
    page.text(15, 30, "1. Riddle (6 points)", 5, bold=True)
    page.rules(15, 38)
    page.text(15, 150, "2. Giant (90 points)", 5, bold=True)
    page.rules(15, 158)
    page.next()
    page.dots(30, 30, 10, 10, 4)
    page.text(30, 75, "Example answer: 3142, 2213, 1234", 2.8)
    found = survey(opened(page.pdf()))
    assert labels(found) == [("1", "Riddle", 6), ("2", "Giant", 90)]
    riddle, giant = found
    assert riddle.doubts and riddle.area.bottom < 150 and not giant.doubts


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("7. Killer 6x6 (35 Punkte)", (("7",), "Killer 6x6", (35,))),
        ("問題3 ぬりかべ 20 点", (("3",), "ぬりかべ", (20,))),
        ("第2題 数独(15分)", (("2",), "数独", (15,))),
        ("Úloha 12: Ploty - 8 bodů", (("12",), "Ploty", (8,))),
        ("1-3 Yajilin (5, 10, 30 points)", (("1", "2", "3"), "Yajilin", (5, 10, 30))),
        ("Star Battle 2 x 15 pts", ((), "Star Battle", (15, 15))),
        ("B2) Tents   Points: 40", (("B2",), "Tents", (40,))),
        ("4. Sum 100 (25)", (("4",), "Sum 100", (25,))),
        ("2.1 Easy as ABC 9 points", (("2.1",), "Easy as ABC", (9,))),
        ("Total: 300 points", None),
        ("Page 3", None),
        ("60 minutes", None),
    ],
)
def test_what_a_caption_says(text, says):
    caption = caption_of(text)
    assert (caption and caption[:3]) == says


def test_a_drawn_box_snaps_to_its_grid_or_is_taken_as_it_is(opened):
    booklet = opened(championship())
    assert grid_at(booklet, 0, Box(16, 85, 88, 155)).box == pytest.approx(
        (20, 88, 83, 151), abs=0.2
    )
    assert grid_at(booklet, 0, Box(19, 87, 57, 125), 4, 4).box[2] == pytest.approx(56, abs=0.2)
    assert grid_at(booklet, 0, Box(150, 220, 190, 260)) is None
    assert grid_at(booklet, 0, Box(150, 220, 190, 260), 2, 5).columns == 5


@pytest.mark.parametrize("name", ["booklet", "solutions"])
def test_the_ten_variant_sudokus(shared_data, name):
    case = shared_data.parent / "cases" / "own-pdf"
    truth = [json.loads(it) for it in (case / "grids.jsonl").read_text().splitlines()]
    found = survey(Booklet(case / f"{name}.pdf"))
    assert labels(found) == [(str(n), it["name"], it["points"]) for n, it in enumerate(truth, 1)]
    for puzzle, true in zip(found, truth, strict=True):
        assert (puzzle.page + 1, puzzle.grid.rows, puzzle.doubts) == (
            true["page"],
            true["rows"],
            (),
        )
        assert puzzle.grid.box == pytest.approx(true["grid_mm"], abs=0.2)
