"""Clues outside the grid, which Penpa+ keeps in the cells of its margin."""

import math
from collections.abc import Iterator
from typing import Any

from judge.puzzles.boards.drawing import XY
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.signs import Look, Sign
from judge.puzzles.puzzle import LONGEST_SIDE, Puzzle

_OUTWARD = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
_DEEPEST = 2 * LONGEST_SIDE


def rays(clue: Outside[Any], blank: Puzzle) -> dict[int, list[XY]]:
    """For each of the clue's lines, the places beside it from the grid outwards."""
    inner = Outside(clue.linked, clue.sign) if clue.linked else clue
    dx, dy = _OUTWARD[inner.side]
    found = {}
    for index in clue.indices(blank):
        x, y = inner.at(index, blank, -0.9 * inner.rank)
        x, y = (math.floor(x) + 0.5, y) if dx else (x, math.floor(y) + 0.5)
        found[index] = [(x + dx * out, y + dy * out) for out in range(_DEEPEST)]
    return found


def tidy(looks: dict[XY, Look], places: list[XY], clue: Outside[Any]) -> None:
    """Take away what only frames a row of clues, or stands for a missing one."""
    dx, dy = _OUTWARD[clue.linked or clue.side]
    corners = [(x + by * abs(dy), y + by * abs(dx)) for x, y in places for by in (-1, 1)]
    for at in (*places, *corners):
        look = looks.get(at, {})
        if look.get("symbol") == "split":  # As in Kakuro, the clue is on the grid's side.
            del look["symbol"]
            if (half := "sw" if dy else "ne") in look and "text" not in look:
                look["text"] = look.pop(half)
        if look == {"text": "?"} and not _takes(clue.sign, "?"):
            look.clear()


def stack(looks: dict[XY, Look], ray: list[XY], clue: Outside[Any]) -> Iterator[XY]:
    """The places that make one clue. Pens share a margin, and each has those of its colour."""
    pen = getattr(clue, "pen", None)
    for at in ray[0 if pen else clue.rank :]:
        look = looks.get(at, {})
        if "text" in look and pen in (None, look.get("colour", "black")):
            yield at
        elif not pen:
            return


def _takes(sign: Sign[Any], token: str) -> bool:
    try:
        sign.parse(token)
    except ValueError:
        return False
    return True
