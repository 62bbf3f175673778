"""Conditions that share a named rule with others, each broken alone."""

import pytest

from judge.puzzles.boards.tours import close_tour
from judge.puzzles.genres import find_genre


def messages(puzzle, answer):
    return {fault.message for fault in puzzle.check(answer)}


def marked(picture):
    rows = enumerate(picture.split())
    return [(r, c) for r, row in rows for c, mark in enumerate(row) if mark == "#"]


@pytest.mark.parametrize(
    ("pieces", "picture", "causes"),
    [
        ("2 2", "##.... ...... ...... ...... ...... ....##", set()),
        ("2 2", "##.... ...... ...... ...... ...... ......", {"a piece is missing"}),
        ("2", "##.... ...... ...... ...... ...... ....##", {"a piece is used too often"}),
        ("2", "##.... ...... ...... ...... ...... ..####", {"this is not one of the given pieces"}),
        ("2 2", "...... .##... ...##. ...... ...... ......", {"two pieces touch at a corner"}),
    ],
)
def test_a_citys_buildings(pieces, picture, causes):
    puzzle = find_genre("spiral-city-construction").typed(6, 6, {"pieces": pieces})
    streets = [cell for cell in puzzle.grid.cells if cell not in marked(picture)]
    loop = close_tour(streets, puzzle.grid.neighbours, {})
    assert messages(puzzle, {"line": dict.fromkeys(loop, 1)}) == causes


@pytest.mark.parametrize(
    ("picture", "causes"),
    [
        ("###.... .#..... .#..... ....### .....#. .....#.", set()),
        ("###.... .#..... .#..... ....... ....... .......", {"a piece is missing", "2 to 6"}),
        ("###.... .#..... .#..... ...###. ....#.. ....#..", {"a T does not hold", "2 to 6"}),
    ],
)
def test_t_sets_needs_every_set_and_no_other(picture, causes):
    rows = ["1231111", "1411111", "1511111", "1111234", "1111151", "1111161"]
    cells = "\n".join(map(" ".join, rows))
    puzzle = find_genre("t-sets").typed(6, 7, {"high": 6, "cells": cells})
    found = messages(puzzle, {"shade": dict.fromkeys(marked(picture), 1)})
    assert len(found) == len(causes)
    assert all(message.startswith(tuple(causes)) for message in found)


def test_a_hidden_sum_is_explained_only_where_there_is_one():
    for top in "? . .", "3 . .":
        puzzle = find_genre("tetromino-sums").typed(2, 3, {"pieces": "1 1", "top": top})
        assert ("?" in puzzle.instructions()) == ("?" in top)
