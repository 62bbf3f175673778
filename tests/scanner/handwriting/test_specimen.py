"""Looks are made up here: each form is a direction, and each mark lies near its form."""

import numpy as np
import pytest

from judge.puzzles.reading import Candidate
from scanner.handwriting.specimen import Known, beside_specimen, is_bare, looks_of

NINE = range(1, 10)
FORMS = dict(
    zip(("flagged", "crossed", "slash", "other"), np.eye(4).repeat(64, axis=1) / 8, strict=True)
)


def looks(form, count, seed=0, darkness=1.0):
    features = FORMS[form] + np.random.default_rng(seed).normal(0, 0.02, (count, 256))
    features /= np.linalg.norm(features, axis=1, keepdims=True)
    return looks_of(features, np.full(count, 0.5), np.full(count, darkness))


def known(form, value, count=6):
    return [Known(look, value) for look in looks(form, count, seed=count)]


def again(form, read, specimen):
    read = tuple(map(Candidate._make, read.items()))
    return dict(beside_specimen([read], looks(form, 1, seed=99), specimen, NINE)[0])


WRITER = known("flagged", 1) + known("crossed", 7) + known("slash", None)


@pytest.mark.parametrize(
    ("form", "read", "meant"),
    [
        ("flagged", {7: 0.9, 1: 0.1}, 1),
        ("crossed", {7: 0.5, 2: 0.5}, 7),
        ("slash", {1: 0.99, None: 0.01}, None),
    ],
)
def test_a_mark_is_read_as_the_writers_like_ones_were_meant(form, read, meant):
    assert again(form, read, WRITER)[meant] > 0.99


def test_a_value_that_the_specimen_lacks_is_still_read():
    assert again("other", {4: 0.99, 1: 0.01}, WRITER)[4] > 0.98


def test_a_mark_like_none_in_the_specimen_stays_a_doubt():
    assert max(again("other", {1: 0.5, 7: 0.5}, WRITER).values()) < 0.6


def test_one_slip_that_a_judge_let_through_teaches_no_misreading():
    assert again("crossed", {7: 0.9, 3: 0.1}, WRITER + known("crossed", 3, count=1))[7] > 0.99


def test_an_empty_specimen_changes_nothing():
    assert again("flagged", {7: 0.9, 1: 0.1}, []) == {7: 0.9, 1: 0.1}


def test_only_pale_and_surely_empty_cells_are_bare():
    empty, unsure = (Candidate(None, 1.0),), (Candidate(None, 0.6), Candidate(1, 0.4))
    [pale], [dark] = looks("other", 1, darkness=0.05), looks("other", 1)
    assert is_bare(pale, empty)
    assert not is_bare(dark, empty)
    assert not is_bare(pale, unsure)
