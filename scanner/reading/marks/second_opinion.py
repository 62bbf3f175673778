"""The handwriting network knows a glyph from a scribble better than the marks network does."""

from collections import defaultdict
from collections.abc import Mapping

from judge.puzzles.boards.sites import Cell, Site
from judge.puzzles.pencil_marks import CellMark, InCell
from judge.puzzles.reading import UNCLEAR, Place, Read

_WRITING = (CellMark.GLYPH, CellMark.RINGED, CellMark.RING)
_SLIGHT = (CellMark.NOTHING, CellMark.DOT, CellMark.NOTES)
_MOST_FOR, _MOST_AGAINST = 200, 20  # How far its opinion can move the odds of a glyph.


def beside_writing(
    cells: Mapping[Cell, InCell],
    writing: Mapping[Place, Read],
    instead_of: Mapping[Place, Read] | None = None,
) -> dict[Cell, InCell]:
    """`instead_of` is a reading of the writing that `cells` have been weighed by already."""
    odds, before = _for_a_glyph(writing), _for_a_glyph(instead_of or {})
    return {
        cell: _weighed(seen, odds[cell], before.get(cell, 1)) if cell in odds else seen
        for cell, seen in cells.items()
    }


def _for_a_glyph(writing: Mapping[Place, Read]) -> dict[Site, float]:
    legible: dict[Site, float] = defaultdict(float)
    empty: dict[Site, float] = {}
    for (_, site), read in writing.items():
        legible[site] = max([legible[site], *(p for v, p in read if v not in (None, UNCLEAR))])
        empty[site] = min(empty.get(site, 1), dict(read).get(None, 0))
    return {it: _odds(legible[it], _MOST_FOR) / _odds(empty[it], _MOST_AGAINST) for it in empty}


def _weighed(seen: InCell, odds: float, before: float) -> InCell:
    """Only the mark's name changes. Whether there is one must be seen twice over to count."""
    marks = {mark: p for mark, p in seen.chances.items() if mark not in _SLIGHT}
    if not marks:
        return seen
    pulls = dict.fromkeys(_WRITING, max(odds, 1) / max(before, 1)) | {CellMark.GLYPH: odds / before}
    weights = {mark: p * pulls.get(mark, 1) for mark, p in marks.items()}
    scale = sum(marks.values()) / sum(weights.values())
    return seen._replace(chances={**seen.chances, **{m: w * scale for m, w in weights.items()}})


def _odds(sure: float, most: float) -> float:
    return max(1, 1 / max(2 * (1 - sure), 1 / most))
