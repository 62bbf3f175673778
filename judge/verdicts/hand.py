"""One person made all the marks on a sheet, and people keep to a few kinds.

Among twenty stars, what could be a star or a tick is a star. The answer plays no part in this.
"""

from collections.abc import Mapping

from judge.puzzles.boards.sites import Cell
from judge.puzzles.pencil_marks import CellMark, InCell

_NOVEL = 0.15  # How many of a kind that is nowhere else on the sheet count as seen.
_HABITUAL = 8  # More of a kind than this make it no likelier.
_LEAST = 0.3  # What ink of a novel kind keeps of its odds against bare paper.
_ROUNDS = 4


def in_one_hand(cells: Mapping[Cell, InCell]) -> dict[Cell, InCell]:
    """With each cell's chances weighed by how often each kind of mark is in the other cells."""
    chances = {cell: seen.chances for cell, seen in cells.items()}
    for _ in range(_ROUNDS):
        totals = dict.fromkeys(CellMark, _NOVEL)
        for own in chances.values():
            for mark, chance in own.items():
                totals[mark] += chance
        chances = {
            cell: _weighed(cells[cell].chances, own, totals) for cell, own in chances.items()
        }
    return {cell: seen._replace(chances=chances[cell]) for cell, seen in cells.items()}


def _weighed(
    seen: Mapping[CellMark, float],
    counted: Mapping[CellMark, float],
    totals: Mapping[CellMark, float],
) -> Mapping[CellMark, float]:
    inks = {mark: chance for mark, chance in seen.items() if mark is not CellMark.NOTHING}
    if len(seen) == 1 or not any(inks.values()):
        return seen
    weights = {
        mark: chance * min(totals[mark] - counted[mark], _HABITUAL) / _HABITUAL
        for mark, chance in inks.items()
    }
    weighed = sum(weights.values())
    ink, bare = max(weighed, _LEAST * sum(inks.values())), seen.get(CellMark.NOTHING, 0)
    shares = {mark: weight / weighed * ink / (ink + bare) for mark, weight in weights.items()}
    return shares | {CellMark.NOTHING: bare / (ink + bare)}
