"""Sharing evidence between marks, on chances and features written out here."""

import numpy as np

from scanner.handwriting.likeness import by_likeness

MARKS = np.array([True, True, False])  # A 1, a 7, and stray ink.
ONE, SEVEN = [0.999, 0.0005, 0.0005], [0.0005, 0.999, 0.0005]
FLAGGED, CROSSED, ODD = np.eye(3)


def shared(*cells):
    chances, features = zip(*cells, strict=True)
    return by_likeness(np.array(chances), np.array(features), MARKS)


def test_an_unsure_mark_follows_its_plain_twins():
    assert shared(([0.45, 0.45, 0.1], FLAGGED), *[(ONE, FLAGGED)] * 3)[0, 0] > 0.9


def test_where_sevens_are_crossed_a_flagged_stroke_is_a_one():
    assert shared(([0.45, 0.549, 0.001], FLAGGED), *[(SEVEN, CROSSED)] * 3)[0, 0] > 0.85


def test_a_mark_like_no_other_is_not_drawn_to_the_commonest():
    lone = [0.3, 0.6, 0.1]
    read = shared((lone, ODD), *[(ONE, FLAGGED)] * 30, (SEVEN, CROSSED))
    assert np.allclose(read[0], lone)


def test_twins_can_make_a_plain_mark_a_doubt_but_not_another_mark():
    read = shared((SEVEN, FLAGGED), *[(ONE, FLAGGED)] * 30)
    assert 0.5 < read[0, 1] < 0.7


def test_a_huge_grid_keeps_its_order():
    read = shared(*[(ONE, FLAGGED), (SEVEN, CROSSED)] * 1000)
    assert read.argmax(axis=1).tolist() == [0, 1] * 1000
