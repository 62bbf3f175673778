"""Gives each puzzle file its own grid, where several look alike or are decorated."""

from collections.abc import Mapping
from typing import TypeVar

from judge.puzzles.boards.drawing import Text
from judge.puzzles.boards.sites import Cell
from judge.puzzles.boards.traced import traced
from judge.puzzles.reading import Template
from scanner.booklets.document import Booklet, Spot
from scanner.booklets.finding import find_grids, overlap
from scanner.booklets.found import FoundGrid, FoundPuzzle
from scanner.booklets.survey import survey

Key = TypeVar("Key")

_SAME_TEXTS = 0.7
_LARGE = 0.45  # Type, in cells.


def place(
    booklet: Booklet, templates: Mapping[Key, Template], titles: Mapping[Key, str]
) -> dict[Key, Spot]:
    """No two share a grid. The numbers in the cells decide, then the titles, then the order."""
    alike = find_grids(booklet, templates)
    sizes = [it.square for it in templates.values()]
    open_ = {
        key: it
        for key, it in templates.items()
        if it.square and (key not in alike or sizes.count(it.square) > 1)
    }
    grids = [it for it in survey(booklet) if it.grid and not it.example] if open_ else []
    pairs = [
        (score, key, Spot(found.page, found.grid.box))
        for key, template in open_.items()
        for found in grids
        if found.grid and (score := _score(template, titles[key], alike.get(key), found))
    ]
    settled = [(0.0, key, spot) for key, spot in alike.items() if key not in open_]
    unsurveyed = [(0.0, key, spot) for key, spot in alike.items() if key in open_]
    placed: dict[Key, Spot] = {}
    for _, key, spot in (*settled, *sorted(pairs, key=lambda it: -it[0]), *unsurveyed):
        if key not in placed and not any(overlap(spot, it) for it in placed.values()):
            placed[key] = spot
    return placed


def _score(template: Template, title: str, alike: Spot | None, found: FoundPuzzle) -> float:
    """Zero if it cannot be that grid."""
    grid = found.grid
    if not grid or template.square != (grid.rows, grid.columns):
        return 0
    own, printed = _texts(template), dict(grid.texts)
    same = sum(printed.get(cell) in (text, "?") for cell, text in own.items())
    texts = same / len(own.keys() | printed.keys()) if own or printed else 1
    # With no clues in its cells, a puzzle is most like whichever grid has the least on it.
    clued = bool(template.surface.clued)
    resembles = clued and alike is not None and overlap(alike, Spot(found.page, grid.box))
    if not resembles and (texts < _SAME_TEXTS or (clued and not own)):
        return 0
    words = [
        {*"".join(c if c.isalnum() else " " for c in it).casefold().split()}
        for it in (title, found.title)
    ]
    titled = len(words[0] & words[1]) / max(len(words[0] | words[1]), 1)
    return 1 + 4 * max(texts, resembles * 0.9) + 2 * titled + _walls(template, grid) + resembles / 2


def _texts(template: Template) -> dict[Cell, str]:
    box = template.drawing.grid
    return {
        (int(it.at[1] - box.top), int(it.at[0] - box.left)): it.text
        for it in template.drawing.shapes
        if isinstance(it, Text) and it.size >= _LARGE
        if box.left < it.at[0] < box.right and box.top < it.at[1] < box.bottom
    }


def _walls(template: Template, grid: FoundGrid) -> float:
    bold = traced(template.drawing.shapes)
    borders = template.surface.borders.items()
    own = {edge for edge, ends in borders if tuple(sorted(ends)) in bold}
    return len(own & grid.walls) / len(own | grid.walls) if own else 0
