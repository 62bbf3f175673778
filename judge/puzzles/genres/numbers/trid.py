from collections.abc import Iterator, Sequence
from itertools import groupby

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Digit, Number
from judge.puzzles.geometries.triangular import TriangularLattice
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sums import Sums
from judge.puzzles.rules.values import Distinct


def _lattice(puzzle: Puzzle) -> TriangularLattice:
    assert isinstance(puzzle.geometry, TriangularLattice)
    return puzzle.geometry


class InTriangles(InCells[int]):
    def layout(self, puzzle: Puzzle) -> Sequence[Sequence[Cell]]:
        return [list(row) for _, row in groupby(_lattice(puzzle).triangles, lambda t: t[0])]

    def at(self, site: Cell, puzzle: Puzzle) -> XY:
        corners = [puzzle.geometry.centre(cell) for cell in _lattice(puzzle).triangles[site]]
        return sum(x for x, _ in corners) / 3, sum(y for _, y in corners) / 3


class Trid(Puzzle):
    id = "trid"
    name = "Trid"
    text = """
        Write a whole number from 1 to {highest} in every circle, so that no straight line of
        circles holds a number twice. A number printed inside a triangle is the total of the three
        circles at its corners.
    """

    cut = Option(0, "rows of circles cut from each corner of the triangle, to make a hexagon")
    cells = InCells(Digit(1, 99))
    sums = InTriangles(Number(3, size=0.4))

    @property
    def highest(self) -> int:
        return max(map(len, _lattice(self).lines))

    def make_geometry(self) -> TriangularLattice:
        if self.cut >= self.rows or self.columns != self.rows:
            raise BadClue("size", "rows and columns must be equal, and more than the cut")
        return TriangularLattice(self.rows, self.cut)

    def validate(self) -> None:
        highest = self.highest
        for cell, number in self.cells.items():
            if number > highest:
                raise BadClue("cells", f"{site_name(cell)}: {number} is above {highest}", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.geometry.cells, range(1, self.highest + 1), self.cells)

    def make_rules(self) -> Iterator[Rule]:
        number, lattice = self.layers["number"], _lattice(self)
        yield Distinct(number, lattice.lines).called("lines", "a number repeats along a line")
        yield Sums(number, ((lattice.triangles[t], total) for t, total in self.sums.items()))
