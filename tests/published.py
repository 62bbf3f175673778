"""Reads the published puzzles of the outside data's `solved` folder."""

import json

from judge.puzzles.formats import parse
from judge.puzzles.genres import find_genre, genre_ids
from judge.puzzles.geometries.grid import sides_of
from judge.puzzles.puzzle import Board
from tests.conftest import DATA

SOLVED = DATA / "puzzles" / "solved"
PUBLISHED = [genre for genre in genre_ids() if (SOLVED / f"{genre}.jsonl").exists()]
"""The genres that have published puzzles. With no outside data, tests over them skip."""


def _cells(text):
    rows = [line.split() for line in text.strip().split("\n")[1:]]
    return {(r, c): t for r, row in enumerate(rows) for c, t in enumerate(row) if t != "-"}


def _tic_tac_logic(problem, solution):
    symbols = {"1": "circle", "2": "cross"}
    clues, marks = ({c: symbols[t] for c, t in _cells(x).items()} for x in (problem, solution))
    return {"cells": clues}, {"symbol": marks}


def _walls_sight(problem, solution):
    cells = _cells(solution)
    walls = {
        sides_of((r, c))[side]: 1
        for (r, c), bits in cells.items()
        for side, bit, other in ((1, 2, (r + 1, c)), (3, 4, (r, c + 1)))
        if int(bits) & bit and other in cells
    }
    return {"cells": {c: int(t) + 1 for c, t in _cells(problem).items()}}, {"border": walls}


def _dominoes(problem, solution):
    pips, labels = {c: int(t) for c, t in _cells(problem).items()}, _cells(solution)
    walls = {
        sides_of((r, c))[side]: 1
        for (r, c), label in labels.items()
        for side, other in ((1, (r + 1, c)), (3, (r, c + 1)))
        if labels.get(other, label) != label
    }
    return {"high": max(pips.values()), "cells": pips}, {"border": walls}


def _numbers(text):
    return {cell: int(token) for cell, token in _cells(text).items()}


def _two_tables(problem):
    """The givens, and the table that follows them."""
    lines = problem.strip().split("\n")
    size = int(lines[0].split()[0])
    return _numbers("\n".join(lines[: size + 1])), _cells("\n".join(lines[size:]))


def _fuzuli(problem, solution):
    clues = {"highest": int(problem.split()[2]), "cells": _numbers(problem)}
    return clues, {"number": _numbers(solution)}


def _mathrax(problem, solution):
    cells, circles = _two_tables(problem)
    corners = {(r + 1, c + 1): clue for (r, c), clue in circles.items()}
    return {"cells": cells, "corners": corners}, {"number": _numbers(solution)}


def _jigsaw_sudoku(problem, solution):
    cells, labels = _two_tables(problem)
    regions = [[c for c in labels if labels[c] == label] for label in set(labels.values())]
    return {"cells": cells, "regions": regions}, {"number": _numbers(solution)}


def _fences(problem, solution):
    given = {
        side: 1
        for cell, bits in _cells(problem).items()
        for side, bit in zip(sides_of(cell), (8, 2, 4, 1), strict=True)
        if int(bits) & bit
    }
    loop = set()
    for cell in _cells(solution):
        loop ^= set(sides_of(cell))
    return {"walls": given}, {"border": dict.fromkeys(loop, 1)}


_WITHOUT_PZPRV3 = {
    "fences": _fences,
    "fuzuli": _fuzuli,
    "jigsaw-sudoku": _jigsaw_sudoku,
    "mathrax": _mathrax,
    "dominoes": _dominoes,
    "tic-tac-logic": _tic_tac_logic,
    "walls-sight": _walls_sight,
}


def solved_boards(path):
    """Each puzzle of one genre's file, with its id."""
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if row["board"]:
            options = {"fills_all_cells": True} if row.get("fills_all_cells") else None
            yield row["id"], parse(row["board"], genre=path.stem, options=options)
        else:
            clues, answer = _WITHOUT_PZPRV3[path.stem](row["problem"], row["solution"])
            puzzle = find_genre(path.stem).build(row["rows"], row["cols"], **clues)
            yield row["id"], Board(puzzle, answer)
