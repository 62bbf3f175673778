"""The parts that a grid of numbers or letters has by itself, and that the scanner can count."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.genres import KEYED
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import Puzzle

DIVISIONS = "cells", "rows", "columns", "regions", "words"


def written_layer(puzzle: Puzzle) -> Layer | None:
    """The whole of its answer, if that has one notation: a number or a letter in a cell."""
    plain = puzzle.id == KEYED or type(puzzle).interpret is Puzzle.interpret
    if len(puzzle.layers) != 1 or len(puzzle.parts()) > 1 or not plain:
        return None
    (layer,) = puzzle.layers.values()
    written = layer.kind in (Kind.NUMBER, Kind.LETTER)
    return layer if written and isinstance(puzzle.geometry, Grid) else None


def divisions(puzzle: Puzzle) -> dict[str, list[tuple[Cell, ...]]]:
    """By kind, the free cells of each part, in reading order. Words across come before those down.

    What is printed whole is no part.
    """
    if not (layer := written_layer(puzzle)):
        return {}
    clues: Any = puzzle
    free = set(layer.sites) - layer.givens.keys()
    filled, rows = set(layer.sites if layer.full else ()), puzzle.grid.rows
    if puzzle.id == KEYED:
        if not clues.solution:
            return {}
        letters = (cell for cell, it in clues.cells.items() if len(it) == 1 and it.isalpha())
        filled = {*clues.solution[0].get(layer.name, ()), *letters}
    columns = [*zip(*rows, strict=True)]
    every: dict[str, Iterable[Iterable[Cell]]] = {
        "cells": ([cell] for row in rows for cell in row if cell in filled),
        "rows": rows,
        "columns": columns,
        "regions": _regions(puzzle),
        "words": () if getattr(puzzle, "walls", ()) else _runs([*rows, *columns], filled),
    }
    found = {
        kind: [own for part in parts if (own := tuple(it for it in part if it in free))]
        for kind, parts in every.items()
    }
    return {kind: parts for kind, parts in found.items() if len(parts) > 1}


def _regions(puzzle: Puzzle) -> Iterable[Iterable[Cell]]:
    if not (size := getattr(puzzle, "box_size", None)):
        return getattr(puzzle, "regions", ())
    boxes: dict[Cell, list[Cell]] = {}
    for row, column in sorted(puzzle.grid.cells):
        boxes.setdefault((row // size[0], column // size[1]), []).append((row, column))
    return boxes.values()


def _runs(lines: Iterable[Iterable[Cell]], filled: set[Any]) -> Iterator[list[Cell]]:
    for line in lines:
        for within, cells in groupby(line, filled.__contains__):
            if within and len(run := [*cells]) > 1:
                yield run
