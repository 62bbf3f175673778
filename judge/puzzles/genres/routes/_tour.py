"""What the genres share that send one path from a start to a finish."""

from collections.abc import Collection, Iterator, Mapping

from judge.puzzles.boards.drawing import BLACK, XY, Shape, Text
from judge.puzzles.boards.layers import Layer, lines
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Symbol, cell_fill
from judge.puzzles.geometries.grid import STEPS, Step
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Always
from judge.puzzles.rules.paths import Anchored, EndAt
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Visited


class Landmark(Symbol):
    """A start, a finish or a black cell."""

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        if value == "block":
            yield cell_fill(at, BLACK)
        else:
            yield Text(at, value[0].upper(), 0.5, bold=True)


def only(cells: Mapping[Cell, str], sign: str) -> Cell:
    """The one cell that has this sign."""
    found = [cell for cell, value in cells.items() if value == sign]
    if not found:
        raise BadClue("cells", f"there is no {sign}")
    if len(found) > 1:
        raise BadClue("cells", f"{site_name(found[1])} is a second {sign}", found[1][0])
    return found[0]


def tour(line: Layer, ends: Collection[Cell], cells: Collection[Cell]) -> Iterator[Rule]:
    """One path joins the two ends and passes once through each of the cells."""
    yield EndAt(line, ends).called(
        "ends", "the path stops short, branches or runs through its start or finish"
    )
    yield Anchored(line, ends).called("anchored", "this line is not part of the path")
    between = (cell for cell in cells if cell not in ends)
    yield Always(Visited(line), between).called("visits-all", "the path misses a cell")


class CornerToCorner(Puzzle):
    """A path through every white cell, from the bottom left corner to the top right."""

    steps: tuple[Step, ...] = STEPS

    cells = InCells(Landmark(block="#", start="s", finish="f"))

    @property
    def ends(self) -> dict[Cell, str]:
        return {(self.rows - 1, 0): "start", (0, self.columns - 1): "finish"}

    def validate(self) -> None:
        if len(self.ends) < 2:
            raise BadClue("size", "the start and the finish need a cell each")
        for cell, sign in self.cells.items():
            if sign != self.ends.get(cell, "block"):
                cause = "the start is at the bottom left, and the finish at the top right"
                raise BadClue("cells", f"{site_name(cell)}: {cause}", cell[0])
        # The corners are printed whether or not they are typed.
        self.cells = {cell: sign for cell, sign in self.cells.items() if sign == "block"}

    def make_layers(self) -> Iterator[Layer]:
        yield lines(filter(self.cells.keys().isdisjoint, self.grid.pairs(*self.steps)))

    def make_rules(self) -> Iterator[Rule]:
        white = [cell for cell in self.grid.cells if cell not in self.cells]
        return tour(self.layers["line"], self.ends, white)

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        yield from type(self).cells.draw(self.ends, self)
