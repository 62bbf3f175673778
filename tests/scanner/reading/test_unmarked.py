from dataclasses import replace

import cv2
import numpy as np
import pytest

from judge.puzzles.formats import load
from judge.puzzles.solver import solve
from judge.refusal import Refusal
from judge.verdicts.judging import mark
from scanner.pictures import in_grey, load_picture
from scanner.reading import quality
from scanner.reading.bare import find_dots
from scanner.reading.unmarked import find_puzzle
from scanner.simulation.faults import streaked
from tests.scanner.pictures import read_page
from tests.scanner.reading.foreign import reprinted, snapped
from tests.scanner.reading.newsprint import column_of_text, error, page, photo
from tests.scanner.sheets.examples import printed


@pytest.mark.parametrize(
    ("genre", "ruling"),
    [("slitherlink", "fine"), ("slitherlink", "heavy"), ("walls-sight", "solid")],
)
def test_borders_on_another_publishers_grid(genre, ruling):
    example = reprinted(genre, ruling)
    assert example.mark(snapped(example, example.filled(), 1)).verdict == "correct"
    less = {"border": dict(list(example.board.answer["border"].items())[1:])}
    assert example.mark(snapped(example, example.filled(less), 2)).verdict != "correct"


def test_lines_that_may_hide_pencil_go_to_review():
    example = reprinted("walls-sight", "heavy")
    assert example.mark(snapped(example, example.filled(), 1)).verdict == "review"


def test_bolder_printed_lines_do_not_make_a_right_sheet_incorrect():
    example = reprinted("walls-sight", "solid")
    filled = example.filled()
    down, across = example.pixels(example.sheet.placement.box(example.sheet.template.drawing.grid))
    image = filled.image.copy()
    y, x = (down.start + down.stop) // 2, (across.start + across.stop) // 2
    image[y - 2 : y + 2, across] = image[down, x - 2 : x + 2] = 60
    assert example.mark(snapped(example, replace(filled, image=image), 1)).verdict == "review"


def dotted(seed):
    """A grid of 6 by 8 cells in dots, amid a page of text."""
    printed = page(seed, 6, 8, neighbours=False)
    (left, top), (right, bottom) = printed.points[[0, -1], [0, -1]].astype(int)
    printed.picture[top - 45 : bottom + 45, left - 45 : right + 45] = 255
    for x, y in (printed.points + 0.5).astype(int).reshape(-1, 2):
        printed.picture[y - 4 : y + 4, x - 4 : x + 4] = 20
    return photo(printed, seed, (1000, 750), harsh=0.5, fill=0.75)


@pytest.mark.parametrize("seed", range(4))
def test_dots_are_found_amid_text(seed):
    shot = dotted(seed)
    assert error(find_dots(shot.picture, 6, 8), shot.points) < 0.1


@pytest.mark.parametrize("size", [(5, 8), (6, 9), (3, 4)])
def test_dots_of_another_size_are_refused(size):
    with pytest.raises(Refusal, match="no grid of dots"):
        find_dots(dotted(0).picture, *size)


def test_what_has_no_dots_is_refused():
    noise = np.random.default_rng(0).integers(0, 256, (500, 600), np.uint8)
    for picture in (np.array(column_of_text()), noise, noise[:1], np.zeros((300, 300), np.uint8)):
        with pytest.raises(Refusal, match="no grid of dots"):
            find_dots(picture, 6, 8)


def real(shared_data, name):
    photo = shared_data / "photos" / "other-genres" / name
    return load_picture(photo), load(photo.with_suffix(".toml"))


@pytest.mark.parametrize(("number", "quarters"), [(1, 2), (2, 1), (3, 0)])
def test_real_crosswords_are_found_beside_their_clues(shared_data, number, quarters):
    picture, board = real(shared_data, f"crossword-{number}.jpg")
    reading = read_page(np.ascontiguousarray(np.rot90(picture, quarters)), board.puzzle.template())
    marking = mark(board.puzzle, reading, board.answer)
    assert marking.verdict in ("correct", "review")
    assert len(marking.doubts) < 0.25 * len(reading.candidates)


@pytest.mark.parametrize("mirrored", [1, -1])
def test_a_real_untouched_masyu_has_no_ink(shared_data, mirrored):
    picture, board = real(shared_data, "masyu-untouched.png")
    picture, template = np.ascontiguousarray(picture[:, ::mirrored]), board.puzzle.template()
    turn = find_puzzle(picture, template)
    assert turn.agreement == 1
    assert (turn.seen - turn.printed.ink)[60:-60, 60:-60].max() < 0.25
    reading = read_page(picture, template)
    assert max(link.drawn for link in reading.seen.links.values()) < 0.5
    assert not reading.faint


def test_a_real_nurikabe_is_found_any_way_up(shared_data):
    picture, board = real(shared_data, "nurikabe.jpg")
    turn = find_puzzle(np.ascontiguousarray(np.rot90(picture)), board.puzzle.template())
    assert turn.agreement > 0.8


def test_a_real_nurikabe_in_several_notations_has_few_doubts(shared_data):
    picture, board = real(shared_data, "nurikabe.jpg")
    (solution,) = solve(board.puzzle).solutions
    marking = mark(board.puzzle, read_page(picture, board.puzzle.template()), solution)
    assert marking.verdict in ("correct", "review")
    assert marking.notation == "a line runs through the shaded cells"
    assert len(marking.doubts) <= 6


def cut_out(genre, answer=None):
    example = printed(genre)
    grid = example.sheet.placement.box(example.sheet.template.drawing.grid)
    return in_grey(example.filled(answer).image[example.pixels(grid.grown(10))])


def test_of_two_grids_of_one_size_the_one_with_the_clues_is_read():
    tapa, masyu = cut_out("tapa"), cut_out("masyu")
    picture = np.hstack([tapa, cv2.resize(masyu, tapa.shape[::-1])])
    assert [printed(it).mark(picture).verdict for it in ("tapa", "masyu")] == ["correct"] * 2


@pytest.mark.parametrize("quarters", [1, 2])
def test_a_grid_whose_only_clues_are_its_regions_is_turned_upright(quarters):
    picture = np.ascontiguousarray(np.rot90(cut_out("lits"), quarters))
    assert printed("lits").mark(picture).verdict == "correct"


def test_a_streak_across_a_bare_grid_is_no_line():
    image = np.pad(cut_out("masyu", {}), 150, constant_values=255)
    reading = printed("masyu").read(streaked(image, 150 + 63 + 350, 3, 0.6))
    assert reading.advice == quality.CLEAN_THE_GLASS
    assert max(link.drawn for link in reading.seen.links.values()) < 0.5


def test_a_loop_drawn_beside_a_bare_grid():
    image = np.pad(cut_out("masyu", {}), ((0, 0), (0, 800)), constant_values=255)
    assert printed("masyu").read(image).beside == "nothing"
    turns = np.linspace(0, 2 * np.pi, 200)
    loop = (np.c_[np.cos(turns), np.sin(turns)].T * (230 + 60 * np.sin(9 * turns))).T + np.array(
        [1500, 500]
    )
    cv2.polylines(image, [loop.astype(np.int32)], True, 110, 3, cv2.LINE_AA)
    assert printed("masyu").read(image).beside == "drawing"
