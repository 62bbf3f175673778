"""Pieces with clues on them, and the ways in which they fill a grid."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.grid import Grid, step

Piece: TypeAlias = tuple[tuple[Cell, str], ...]
"""Its cells in reading order, each with its clue as typed, or with none."""
Assembly: TypeAlias = tuple[Piece, ...]


def lifted(piece: Iterable[tuple[Cell, str]]) -> Piece:
    """The piece moved to the top left, so that nothing tells where it lay."""
    parts = sorted(piece)
    top, left = parts[0][0][0], min(c for (_, c), _ in parts)
    return tuple(((r - top, c - left), clue) for (r, c), clue in parts)


def turnings(piece: Piece, turn: bool) -> list[Piece]:
    found = [lifted(piece)]
    for _ in range(3 * turn):
        found.append(lifted(((c, -r), clue) for (r, c), clue in found[-1]))
    return sorted(set(found))


def loose(assembly: Assembly, turn: bool) -> list[Piece]:
    """The pieces in an order, and a turn, that depend on them alone."""
    return sorted(turnings(piece, turn)[0] for piece in assembly)


def assemblies(pieces: list[Piece], grid: Grid, turn: bool) -> Iterator[Assembly]:
    """Every way to fill the grid. Pieces that are alike are not told apart."""
    left, free = Counter(pieces), set(grid.cells)
    ways = {piece: turnings(piece, turn) for piece in left}

    def fill(laid: Assembly) -> Iterator[Assembly]:
        if not free:
            yield laid
            return
        first = min(free)
        for piece in [piece for piece, count in left.items() if count]:
            for way in ways[piece]:
                by = first[0], first[1] - way[0][0][1]
                cells = [step(cell, by) for cell, _ in way]
                if free.issuperset(cells):
                    left[piece] -= 1
                    free.difference_update(cells)
                    yield from fill((*laid, tuple((step(cell, by), clue) for cell, clue in way)))
                    free.update(cells)
                    left[piece] += 1

    return fill(())


def turned(assembly: Assembly, side: int) -> Assembly:
    """A square assembly after a quarter turn clockwise."""
    pieces = (sorted(((c, side - 1 - r), clue) for (r, c), clue in piece) for piece in assembly)
    return tuple(sorted(map(tuple, pieces)))
