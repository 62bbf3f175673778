"""Two grids with one answer, where credit goes to both grids or to one that is circled."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from judge.puzzles.boards.drawing import GREY, Box, Polygon, Shape, Text, box_around
from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.geometries.panels import Panels
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


class Alike(Rule):
    name = "twins"
    message = "the grids differ, and neither is circled alone"

    def __init__(self, layer: Layer, twin: Mapping[Cell, Cell]) -> None:
        self.layer = layer
        self.pairs = [(a, b) for a, b in twin.items() if a < b]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        return (self.fault((a, b)) for a, b in self.pairs if marks.get(a) != marks.get(b))

    def encode(self, program: Program) -> None:
        for value in self.layer.values:
            marks = program.marks(self.layer, value)
            for a, b in self.pairs:
                program.never((marks[a], -marks[b]))
                program.never((-marks[a], marks[b]))


class Twins(Puzzle):
    """`rows` and `columns` are one grid's. A genre's text ends with `{credit}`."""

    credit = (
        "Fill in both grids, or choose one by a mark in its box or a ring round it: then only that "
        "grid is marked."
    )
    box_below = 1
    """The rows left between a grid and its box, for clues."""

    @abstractmethod
    def twin_layer(self) -> Layer:
        """The answer's marks, in the cells of both grids."""

    @abstractmethod
    def twin_rules(self) -> Iterable[Rule]:
        """The rules of both grids, apart from their being alike."""

    def make_geometry(self) -> Panels:
        return Panels(self.rows, self.columns, ruling=self.ruling)

    @property
    def grid(self) -> Panels:
        assert isinstance(self.geometry, Panels)
        return self.geometry

    @cached_property
    def twin(self) -> Mapping[Cell, Cell]:
        """Each cell's counterpart in the other grid."""
        first, second = self.grid.cells_of(0), self.grid.cells_of(1)
        return dict(zip(first + second, second + first, strict=True))

    @cached_property
    def boxes(self) -> tuple[Cell, ...]:
        return tuple(self.grid.placed(panel, (self.rows + self.box_below, 0)) for panel in (0, 1))

    @cached_property
    def _marks(self) -> Layer:
        return self.twin_layer()

    def make_layers(self) -> Iterator[Layer]:
        yield self._marks
        yield Layer("circled", Kind.SYMBOL, self.boxes, ("circle",), notation=True)

    def make_rules(self) -> Iterator[Rule]:
        yield from self.twin_rules()
        yield Alike(self._marks, self.twin)

    def understand(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """The grid that is not circled is scrap paper, so nothing in it is a fault."""
        circled = [
            panel for panel, box in enumerate(self.boxes) if box in written.get("circled", {})
        ]
        if len(circled) == 1:
            name, scrap = self._marks.name, set(self.grid.cells_of(1 - circled[0]))
            kept = {cell: v for cell, v in written.get(name, {}).items() if cell not in scrap}
            copied = {self.twin[cell]: v for cell, v in kept.items() if cell in self.twin}
            written = {**written, name: kept | copied}
        answer, faults = super().understand(written)
        del answer["circled"]
        return answer, faults

    def notations(self, solution: Answer) -> list[Answer]:
        name, ways = self._marks.name, [solution]
        for panel in (1, 0):
            own = set(self.grid.cells_of(panel))
            alone = {cell: value for cell, value in solution[name].items() if cell in own}
            ways.append({name: alone, "circled": {self.boxes[panel]: "circle"}})
        return ways

    def choices(self) -> Mapping[Cell, Box]:
        outline = self.grid.outline
        return {
            box: box_around([at for cell in self.grid.cells_of(panel) for at in outline(cell)])
            for panel, box in enumerate(self.boxes)
        }

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        for box in self.boxes:
            x, y = self.grid.centre(box)
            yield Polygon(self.grid.outline(box), outline=GREY)
            size = min(0.4, self.columns / 16)
            yield Text((x + 0.7, y), "Mark only this grid", size, align="left")
