"""Clues that count a loop's sections along a grid line, and the groups that those form."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.clues.outside import Stacked
from judge.puzzles.clues.signs import UNKNOWN, Look, Number, Numbers
from judge.puzzles.geometries.grid import Side
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.runs import AlongLines
from judge.puzzles.rules.where import Marked

TEXT = """
    Two numbers outside the grid describe the line of dots that they are in line with. The first
    (the left or upper one) counts the steps from dot to dot that the loop takes along that line,
    and the second the unbroken stretches that those steps make. A ? stands for any number.
"""


class _Pair(Numbers):
    def parse(self, token: str) -> tuple[int, ...]:
        if token.count(",") != 1:
            raise ValueError(f"{token[:20]!r} is not two numbers, such as 5,3")
        return super().parse(token)

    def seen(self, look: Look) -> tuple[int, ...]:
        return self.parse(",".join(look.pop("text").replace(",", " ").split()))


class Sections(Stacked):
    """Typed as `5,3` for each grid line, those of the frame included."""

    def __init__(self, side: Side) -> None:
        super().__init__(side, Number(0, 64, unknown=True, size=0.46))
        self.sign = _Pair(self.each)

    def _layout(self, puzzle: Puzzle) -> list[list[Cell]]:
        (row,) = super()._layout(puzzle)
        return [[*row, (0, len(row))]]

    def at(self, index: int, puzzle: Puzzle, further: float = 0) -> XY:
        x, y = super().at(index, puzzle, further + 0.1)
        return (x - 0.5, y) if self.side == "top" else (x, y - 0.5)

    def lines(self, puzzle: Puzzle) -> Iterator[tuple[Sequence[Edge], tuple[int, ...]]]:
        clues: Mapping[int, tuple[int, ...]] = getattr(puzzle, self.name)
        for i, clue in clues.items():
            if self.side == "top":
                yield [((r, i), (r + 1, i)) for r in range(puzzle.rows)], clue
            else:
                yield [((i, c), (i, c + 1)) for c in range(puzzle.columns)], clue

    def validate(self, puzzle: Puzzle) -> None:
        length = puzzle.rows if self.side == "top" else puzzle.columns
        for index, (steps, groups) in getattr(puzzle, self.name).items():
            if not any(
                steps in (n, UNKNOWN) and groups in (g, UNKNOWN)
                for n in range(length + 1)
                for g in range(min(n, 1), min(n, length - n + 1) + 1)
            ):
                clue = self.sign.format((steps, groups))
                raise BadClue(self.name, f"line {index + 1}, {length} long, cannot hold {clue}")


class _Groups(AlongLines[int]):
    name = "groups"
    message = "a grid line has the wrong number of stretches"

    def fits(self, clue: int, marks: list[Any]) -> bool:
        return sum(drawn for drawn, _ in groupby(marks, bool)) == clue

    def start(self, clue: int) -> tuple[int, bool]:
        return 0, False

    def after(self, clue: int, state: tuple[int, bool], mark: Any) -> tuple[int, bool]:
        begun, drawing = state
        return begun + (bool(mark) and not drawing), bool(mark)

    def ends_well(self, clue: int, state: tuple[int, bool]) -> bool:
        return state[0] == clue


def section_rules(puzzle: Puzzle, *sides: Sections) -> Iterator[Rule]:
    loop, lines = puzzle.layers["border"], [it for side in sides for it in side.lines(puzzle)]
    steps = Counts(Marked(loop), [(line, n) for line, (n, _) in lines if n != UNKNOWN])
    yield steps.called("sections", "a grid line has the wrong number of steps")
    yield _Groups(loop, [(line, n) for line, (_, n) in lines if n != UNKNOWN])
