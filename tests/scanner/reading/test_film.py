import cv2
import numpy as np
import pytest

from judge.puzzles.formats import parse
from judge.verdicts.filming import Sight
from scanner.reading.film import following
from scanner.reading.film.following import follow
from scanner.sheets import Heading, Sheet
from scanner.sheets.shapes import render
from scanner.simulation import Writer, print_page
from scanner.simulation.desk import Desk
from tests.display.pages.sudokus import easy
from tests.hall.server.filmed import board, desk, page


class Film:
    def __init__(self, template, first):
        self.template = template
        self.first, self.track = follow(first, template, None, True, True)
        assert self.first.sight is Sight.CLEAR

    def see(self, frame, search=False, unbroken=True):
        if not isinstance(frame, bytes):
            frame = cv2.imencode(".jpg", frame)[1].tobytes()
        still, self.track = follow(frame, self.template, self.track, search, unbroken)
        return still

    def where(self, *points):
        """The frame's pixels at points of the drawing."""
        view = self.track.view @ self.track.fit
        return cv2.perspectiveTransform(np.array([points], np.float32), view)[0].astype(np.int32)


def filming(genre="tapa", **options):
    sheet = desk(genre, **options)
    return sheet, Film(board(genre).puzzle.template(), sheet.frame(0))


def pixels(jpeg, mode=cv2.IMREAD_COLOR):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), mode)


def likeness(still, drawing):
    shown = pixels(still.picture, cv2.IMREAD_GRAYSCALE)
    drawn = cv2.resize(
        render(drawing, drawing.bounds, 96), shown.shape[::-1], None, 0, 0, cv2.INTER_AREA
    )
    return np.corrcoef(shown.ravel(), drawn.ravel())[0, 1]


@pytest.mark.parametrize("turn", [0, 93, 178, 225])
def test_a_sheet_is_shown_upright_and_follows_a_knock(turn):
    sheet, film = filming(size=(1200, 1100), turn=turn)
    assert likeness(film.first, film.template.drawing) > 0.8
    knocked = film.see(np.roll(pixels(sheet.frame(0)), (4, -3), axis=(0, 1)))
    assert knocked.sight is Sight.CLEAR and likeness(knocked, film.template.drawing) > 0.8
    moved = np.roll(pixels(sheet.frame(0)), 25, axis=1)
    assert not film.see(moved).picture
    assert film.see(moved, search=True).sight is Sight.CLEAR


@pytest.mark.parametrize("genre", ["tapa", "slitherlink", "kakuro", "letter-weights"])
def test_a_hand_covers_wherever_it_writes_and_only_marks_are_a_change(genre):
    sheet, film = filming(genre)
    for share in np.linspace(0.2, 1, 5):
        covered = film.see(sheet.frame(share, hand=True))
        assert (covered.sight, covered.fine) == (Sight.COVERED, False) and covered.picture
        written, again = film.see(sheet.frame(share)), film.see(sheet.frame(share))
        assert (written.sight, written.changed, again.changed) == (Sight.CLEAR, True, False)


@pytest.mark.parametrize("shading", ["solid", "flat"])
def test_heavy_shading_and_a_shadow_are_not_a_hand(shading):
    nurikabe = board("nurikabe")
    template, writer = nurikabe.puzzle.template(), Writer(tool="black-ink", shading=shading)
    sheet = Desk(page("nurikabe"), template, nurikabe.answer, 2, writer)
    film = Film(template, sheet.frame(0))
    assert film.see(sheet.frame(1)).sight is Sight.CLEAR
    light = np.ones((720, 1280), np.float32)
    light[300:, 500:] = 0.6
    shadowed = pixels(sheet.frame(0)) * cv2.GaussianBlur(light, (0, 0), 12)[..., None]
    assert film.see(shadowed.astype(np.uint8)).sight is Sight.CLEAR


def test_a_white_rubber_on_the_grid_is_not_taken_for_empty_cells():
    sheet, film = filming()
    frame = pixels(sheet.frame(1))
    cv2.fillConvexPoly(
        frame, film.where((3.2, 3.4), (5.4, 3.4), (5.4, 4.5), (3.2, 4.5)), (225,) * 3
    )
    assert film.see(frame, search=True).sight is Sight.COVERED


def test_a_later_puzzle_with_the_same_grid_in_the_same_place_is_not_shown():
    boards = board("sudoku"), parse(easy("Later"))
    templates = [it.puzzle.template() for it in boards]
    first, later = (Desk(print_page(Sheet(it, Heading("Sudoku"))), it, {}, 1) for it in templates)
    for hand in (False, True):
        for search, unbroken in ((False, True), (False, False), (True, True)):
            film = Film(templates[0], first.frame(0))
            assert not film.see(later.frame(0, hand), search, unbroken).picture
    assert film.see(later.frame(0), search=True).advice == following.OTHER_PUZZLE


def test_a_puzzle_that_runs_off_the_frame_is_not_clear():
    sheet, film = filming(size=(1200, 1100), turn=178)
    frame = pixels(sheet.frame(1))[: film.where((5, 0.6))[0][1]]
    still = film.see(frame, search=True)
    assert still.sight is Sight.LOST and not still.picture
