"""The shipped weights, on type that they never saw and on marks drawn here."""

from concurrent.futures import ThreadPoolExecutor
from string import ascii_uppercase

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from judge.puzzles.boards.layers import Kind
from judge.puzzles.reading import UNCLEAR
from scanner.handwriting import read_cells
from scanner.handwriting.network import WEIGHTS

NINE = range(1, 10)


def paper():
    """A cell 100 pixels wide, inside its grid lines."""
    ink = np.zeros((120, 120), np.float32)
    ink[9:11] = ink[109:111] = ink[:, 9:11] = ink[:, 107:113] = 0.8
    return ink


def typed(text, size=75, at=(60, 60), darkness=0.8):
    page = Image.new("L", (120, 120))
    ImageDraw.Draw(page).text(at, str(text), 255, ImageFont.load_default(size), "mm")
    return np.maximum(paper(), np.asarray(page, np.float32) / 255 * darkness)


def pencilled(*strokes, over=None):
    ink = paper() if over is None else over
    return cv2.polylines(ink, [np.reshape(s, (-1, 2)).astype(np.int32) for s in strokes], 0, 0.6, 4)


def cross():
    return pencilled([35, 33, 86, 88], [85, 32, 34, 87])


def circle():
    return cv2.ellipse(paper(), (60, 60), (26, 29), 10, 0, 360, 0.6, 4)


def best(cells, kind=Kind.NUMBER, values=NINE, **layer):
    return [candidates[0].value for candidates in read_cells(cells, kind, values, **layer)]


def test_every_number_is_read():
    assert best([typed(n, 66) for n in range(100)], values=range(100)) == list(range(100))


def test_every_capital_is_read():
    letters = list(ascii_uppercase)
    assert best([typed(letter) for letter in letters], Kind.LETTER, letters) == letters


def test_continental_and_east_asian_forms():
    flagged_one = pencilled([38, 62, 68, 28, 68, 92])
    crossed_seven = pencilled([38, 30, 80, 30, 52, 92], [46, 62, 84, 61])
    hooked_seven = pencilled([38, 50, 38, 30, 80, 30, 62, 92])
    open_four = pencilled([42, 28, 38, 66, 84, 66], [72, 30, 72, 94])
    assert best([flagged_one, crossed_seven, hooked_seven, open_four]) == [1, 7, 7, 4]


def test_a_value_is_never_rounded_to_an_allowed_one():
    assert best([typed(7), typed(8), typed(12, 66)], values=range(1, 7)) == [7, 8, 12]
    assert best([typed("F")], Kind.LETTER, tuple("ABCDE")) == ["F"]
    assert best([circle()], Kind.SYMBOL, ("star",)) == ["circle"]


def test_the_kind_of_layer_says_what_a_ring_is():
    assert best([circle()], values=range(10)) == [0]
    assert best([circle()], Kind.LETTER, tuple(ascii_uppercase)) == ["O"]
    assert best([circle(), cross()], Kind.SYMBOL, ("circle", "cross")) == ["circle", "cross"]


def test_shapes_stand_for_tents_and_bulbs():
    assert best([pencilled([60, 30, 30, 88, 90, 88, 60, 30])], Kind.SYMBOL, ("tent",)) == ["tent"]
    blob = cv2.circle(paper(), (60, 60), 25, 0.6, -1)
    assert best([circle(), blob], Kind.SYMBOL, ("bulb",)) == ["bulb", "bulb"]


def test_reminders_are_no_answer_where_cells_may_stay_empty():
    dot = cv2.circle(paper(), (60, 60), 4, 0.7, -1)
    assert best([dot, cross()], Kind.SYMBOL, ("star",)) == [None, None]
    assert best([dot, cross(), circle()], full=False) == [None, None, None]
    assert best([cross(), circle()]) == [UNCLEAR, 0]


def test_paper_erasures_and_notes_are_no_answer():
    erased = np.maximum(paper(), cv2.GaussianBlur(typed(5, darkness=0.06), (0, 0), 1.5))
    notes = [typed(27, 34, (38, 30)), typed(4, 30, (24, 26)), typed(1359, 26)]
    assert best([np.zeros((48, 48)), paper(), erased, *notes]) == [None] * 6


def test_a_final_digit_is_read_beside_notes_and_over_an_erasure():
    beside = np.maximum(typed(6), typed(2, 24, (22, 24)))
    over = np.maximum(typed(3, darkness=0.5), typed(8, darkness=0.07))
    assert best([beside, over, typed(4, darkness=0.25)]) == [6, 3, 4]


def test_a_crossed_out_digit_is_a_doubt():
    struck = pencilled([30, 40, 90, 32, 30, 56, 90, 50, 30, 74, 90, 68, 32, 90], over=typed(5))
    [candidates] = read_cells([struck], Kind.NUMBER, NINE)
    assert {candidate.value for candidate in candidates[:2]} == {None, UNCLEAR}
    assert candidates[0].confidence < 0.9


def test_confidences_are_ordered_shares_even_of_noise():
    cells = list(np.random.default_rng(0).random((40, 12, 12)) ** 4)
    for kind in (Kind.NUMBER, Kind.LETTER, Kind.SYMBOL):
        for candidates in read_cells(cells, kind, ()):
            shares = [candidate.confidence for candidate in candidates]
            assert shares == sorted(shares, reverse=True)
            assert 0.9 < sum(shares) < 1.000001


def test_threads_do_not_get_each_others_cells():
    grids = [[typed(digit)] * 40 for digit in NINE]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(best, grids)) == [[digit] * 40 for digit in NINE]


def test_only_written_layers_are_read():
    assert read_cells([], Kind.NUMBER, NINE) == []
    with pytest.raises(ValueError, match="not written"):
        read_cells([paper()], Kind.SHADE, (1,))


def test_the_weights_stay_small():
    assert WEIGHTS.stat().st_size < 5_000_000


def test_one_odd_value_among_many_alike_is_kept():
    for usual, odd in ((1, 7), (7, 1), (8, 3), (9, 4), (5, 6), (1, 11), (12, 13)):
        assert best([typed(usual, 66)] * 40 + [typed(odd, 66)]) == [usual] * 40 + [odd]


def test_faint_answers_do_not_turn_erasures_and_notes_into_answers():
    answers = [typed(digit, darkness=0.2) for digit in NINE]
    erased = np.maximum(paper(), cv2.GaussianBlur(typed(5, darkness=0.06), (0, 0), 1.5))
    note = typed(27, 34, (38, 30), darkness=0.2)
    assert best([*answers, erased, note, paper()]) == [*NINE, None, None, None]
