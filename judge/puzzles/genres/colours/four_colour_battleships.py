from collections.abc import Iterator, Mapping
from dataclasses import replace

from judge.puzzles.boards.drawing import PALE, XY, Circle, Polygon, Shape
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.pieces import fleet
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.ships import ONWARD, Fleet, Segment
from judge.puzzles.clues.signs import Number
from judge.puzzles.genres.colours._table import TableForFour
from judge.puzzles.genres.pieces.battleships import Battleships
from judge.puzzles.geometries.grid import STEPS, step
from judge.puzzles.rules.counts import Always, Never
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.pieces import PlacedPieces
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class GreySegment(Segment):
    """Pale enough for a pen to show over it."""

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        for shape in super().draw(value, at):
            yield replace(shape, fill=PALE) if isinstance(shape, Circle | Polygon) else shape


class OwnSegments(Rule):
    """Where a given segment has this colour, its ship goes on just as its shape shows."""

    name = "segments"
    message = "a ship does not fit its given segment"

    def __init__(self, ships: Marked, cells: Mapping[Cell, str]) -> None:
        self.ships = ships
        self.ways = {cell: ONWARD[name] for cell, name in cells.items() if name in ONWARD}

    def faults(self, answer: Answer) -> Iterator[Fault]:
        ships = self.ships.sites(answer)
        for cell, ways in self.ways.items():
            if cell in ships and tuple(by for by in STEPS if step(cell, by) in ships) not in ways:
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        ship = self.ships.literals(program)
        for cell, ways in self.ways.items():
            beside = {by: ship[step(cell, by)] for by in STEPS}
            fits = ([n if by in way else -n for by, n in beside.items()] for way in ways)
            program.either([-ship[cell], *map(program.all_of, fits)])


class FourColourBattleships(TableForFour):
    id = "four-colour-battleships"
    name = "Four-Colour Battleships"
    text = """
        Each player places all the ships that are shown, across or down. Ships of one colour never
        touch, not even at a corner. A number counts its colour's cells in its row or column. A
        grey segment shows an end, a middle or a whole ship, and a diamond any of these: work out
        whose it is, and mark it in that colour. No ship lies on a wave.
    """
    sign = Number(0)

    pieces = Fleet(fleet(4))
    cells = InCells(GreySegment())

    def cells_each(self) -> int:
        return sum(map(len, self.pieces))

    def validate(self) -> None:
        # The fleet and the segments must make sense for one colour alone.
        Battleships.build(self.rows, self.columns, pieces=self.pieces, cells=self.cells)
        super().validate()

    def pen_rules(self, pen: str, marked: Marked) -> Iterator[Rule]:
        yield PlacedPieces(marked, self.grid, self.pieces)
        yield self.line_counts(pen, marked)
        yield OwnSegments(marked, self.cells)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        ships = Marked(self.layers["colour"])
        water = [cell for cell, name in self.cells.items() if name == "water"]
        given = [cell for cell, name in self.cells.items() if name != "water"]
        yield Always(ships, given).called("given", "a given segment has no colour")
        yield Never(ships, water).called("water", "a ship lies on a wave")
