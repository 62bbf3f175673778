from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from judge.puzzles.boards.drawing import BOLD, XY, Polygon, Shape, Stroke
from judge.puzzles.boards.layers import STROKES, Kind, Layer, writing
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number, Symbol
from judge.puzzles.genres._twins import Twins
from judge.puzzles.geometries.grid import DOWN, LEFT, RIGHT, UP, Side, step
from judge.puzzles.geometries.panels import Panels
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sums import Sums
from judge.puzzles.rules.values import Distinct

_WIDER = 2
_FLIPPED = {"rising": "falling", "falling": "rising"}
_INWARD = {"top": DOWN, "bottom": UP, "left": RIGHT, "right": LEFT}


class _Apart(Panels):
    """Leaves room between the grids for the clues of both."""

    def centre(self, cell: Cell) -> XY:
        x, y = super().centre(cell)
        return x + _WIDER * (x > self.panel.width), y

    def draw(self) -> Iterator[Shape]:
        for shape in super().draw():
            assert isinstance(shape, Stroke | Polygon)
            moved = tuple((x + _WIDER * (x > self.panel.width), y) for x, y in shape.points)
            yield replace(shape, points=moved)


class _Mirrors(InCells[str]):
    """Typed as the first grid has them."""

    def layout(self, puzzle: Puzzle) -> Sequence[Sequence[Cell]]:
        return [[(r, c) for c in range(puzzle.columns)] for r in range(puzzle.rows)]

    def draw(self, value: Mapping[Cell, str], puzzle: Puzzle) -> Iterator[Shape]:
        for (r, c), slope in value.items():
            for cell, way in ((r, c), slope), ((r, c + puzzle.columns + 1), _FLIPPED[slope]):
                x, y = self.at(cell, puzzle)
                yield Stroke(tuple((x + 0.7 * i, y + 0.7 * j) for i, j in STROKES[way]), BOLD)


class _Total(Outside[int]):
    def __init__(self, side: Side, panel: int) -> None:
        super().__init__(side, Number(size=0.5))
        self.panel = panel

    def at(self, index: int, puzzle: Puzzle, further: float = 0) -> XY:
        x, y = super().at(index, puzzle, further)
        return x + self.panel * (puzzle.columns + 1 + _WIDER), y


class FlipMirrorSums(Twins):
    id = "flip-mirror-sums"
    name = "Flip Mirror Sums"
    text = """
        Write each number from 1 to {last} in one of the empty cells, in the same place in both
        grids. Each mirror slopes one way in the first grid and the other way in the second. From
        each clue a beam goes into its grid, turns a right angle at every mirror and runs until it
        leaves. The clue is the sum of the numbers that it passes, each as often as it is passed.
        {credit}
    """

    cells = _Mirrors(Symbol(rising="/", falling="\\"))
    top = _Total("top", 0)
    bottom = _Total("bottom", 0)
    left = _Total("left", 0)
    right = _Total("right", 0)
    second_top = _Total("top", 1)
    second_bottom = _Total("bottom", 1)
    second_left = _Total("left", 1)
    second_right = _Total("right", 1)

    @property
    def last(self) -> int:
        return self.rows * self.columns - len(self.cells)

    def make_geometry(self) -> Panels:
        return _Apart(self.rows, self.columns)

    def validate(self) -> None:
        if not 1 <= self.last <= 99:
            raise BadClue("cells", f"the mirrors must leave 1 to 99 cells empty, not {self.last}")

    def empty(self, panel: int) -> list[Cell]:
        return [c for c in self.grid.cells_of(panel) if self.grid.local(c) not in self.cells]

    def beam(self, panel: int, side: Side, index: int) -> list[Cell]:
        """The empty cells that it passes."""
        cell, way, passed = self.grid.panel.seen_from(side, index)[0], _INWARD[side], []
        while cell in self.grid.panel:
            if cell not in self.cells:
                passed.append(self.grid.placed(panel, cell))
            elif self.cells[cell] == ("falling", "rising")[panel]:
                way = way[1], way[0]
            else:
                way = -way[1], -way[0]
            cell = step(cell, way)
        return passed

    def twin_layer(self) -> Layer:
        return writing(Kind.NUMBER, self.empty(0) + self.empty(1), range(1, self.last + 1))

    def twin_rules(self) -> Iterator[Rule]:
        number = self.layers["number"]
        yield Distinct(number, map(self.empty, (0, 1))).called("distinct", "a number is repeated")
        beams = (
            (self.beam(clue.panel, clue.side, index), total)
            for clue in self.declared().values()
            if isinstance(clue, _Total)
            for index, total in getattr(self, clue.name).items()
        )
        yield Sums(number, beams).called("sum", "the numbers on a beam do not add up to its clue")
