"""Numbers that count up along a path, and start again."""

from collections.abc import Sequence
from typing import Any

from judge.puzzles.boards.layers import Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.rules.runs import AlongLines


class CountingRound(AlongLines[int]):
    """Passing over empty cells, the path meets 1, 2 and so on to the highest, then 1 again."""

    name = "path"
    message = "the numbers along the path are not in their order"

    def __init__(self, layer: Layer, path: Sequence[Cell]) -> None:
        super().__init__(layer, [(path, len(layer.values))])

    def fits(self, clue: int, marks: list[Any]) -> bool:
        return all(mark == i % clue + 1 for i, mark in enumerate(filter(None, marks)))

    def start(self, clue: int) -> int:
        """The number that is due."""
        return 1

    def after(self, clue: int, state: int, mark: Any) -> int | None:
        if mark is None:
            return state
        return state % clue + 1 if mark == state else None

    def ends_well(self, clue: int, state: int) -> bool:
        return True
