from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from judge.puzzles.boards.drawing import BLACK, Polygon, Shape, Text
from judge.puzzles.boards.layers import HALVES, Answer, Kind, Layer, writing
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.geometries.grid import step
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Counts, Never
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.patterns import BLOCK
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

Triangle: TypeAlias = tuple[Cell, str]


class Triangles(Rule):
    """Of each group of possible triangles, from a least to a greatest number are drawn.

    A fault shows those, and the group's own cells.
    """

    def __init__(
        self, layer: Layer, groups: Iterable[tuple[list[Cell], set[Triangle], int, int]]
    ) -> None:
        self.layer = layer
        self.groups = [(own, sorted(group), low, high) for own, group, low, high in groups]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for own, group, low, high in self.groups:
            drawn = [cell for cell, half in group if marks.get(cell) == half]
            if not low <= len(drawn) <= high:
                yield self.fault([*own, *drawn])

    def encode(self, program: Program) -> None:
        for _, group, low, high in self.groups:
            program.count([program.marks(self.layer, h)[cell] for cell, h in group], low, high)


class TriangularMinesweeper(Puzzle):
    id = "triangular-minesweeper"
    name = "Triangular Minesweeper"
    text = """
        Shade {total} triangles in empty cells. Each is half of its cell, cut off along a diagonal.
        No two triangles share even one point. A number counts the triangles that
        touch its cell, along a side or only at a point.
    """

    total = Option(14, "the number of triangles", 1, 1408)
    cells = InCells(Number(0, 4, unknown=True))

    def validate(self) -> None:
        points = (self.rows + 1) * (self.columns + 1)
        if self.total > min(points // 3, self.rows * self.columns - len(self.cells)):
            raise BadClue("total", f"the grid has no room for {self.total} triangles")

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.HALF, self.grid.cells, HALVES, full=False)

    def make_rules(self) -> Iterator[Rule]:
        layer = self.layers["half"]
        at: dict[Cell, set[Triangle]] = defaultdict(set)
        for cell in self.grid.cells:
            for half, corners in HALVES.items():
                for x, y in corners:
                    at[step(cell, (y > 0, x > 0))].add((cell, half))
        yield Never(Marked(layer), self.cells).called("empty", "a triangle is on a clue")
        yield Triangles(layer, (([], group, 0, 1) for group in at.values())).called(
            "apart", "two triangles touch"
        )
        clues = (
            ([cell], {triangle for by in BLOCK for triangle in at[step(cell, by)]}, count, count)
            for cell, count in self.cells.items()
            if count >= 0
        )
        yield Triangles(layer, clues).called("count", "a count does not match its clue")
        yield Counts(Marked(layer), [(self.grid.cells, self.total)]).called(
            "total", "the number of triangles is wrong"
        )

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        x = self.columns
        yield Text((x - 0.7, -0.5), str(self.total), 0.5, align="right")
        yield Polygon(((x - 0.5, -0.7), (x - 0.5, -0.3), (x - 0.1, -0.3)), BLACK, None)
