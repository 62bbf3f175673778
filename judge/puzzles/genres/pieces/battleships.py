from collections.abc import Iterator, Mapping, Sequence

from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.boards.polyominoes import extent
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.pieces import fleet
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.ships import ONWARD, Fleet, Segment
from judge.puzzles.clues.signs import Number
from judge.puzzles.geometries.grid import STEPS, step
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import LineCounts, Never
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.pieces import PlacedPieces
from judge.puzzles.rules.program import Candidates, Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Where


class Segments(Rule):
    """A given segment's ship goes on in just the directions that its shape shows."""

    name = "segments"
    message = "a ship does not fit its given segment"

    def __init__(self, ships: Where, cells: Mapping[Cell, str]) -> None:
        self.ships = ships
        self.ways = {cell: ONWARD[name] for cell, name in cells.items() if name in ONWARD}

    def faults(self, answer: Answer) -> Iterator[Fault]:
        ships = self.ships.sites(answer)
        for cell, ways in self.ways.items():
            if tuple(by for by in STEPS if step(cell, by) in ships) not in ways:
                yield self.fault([cell])

    def rule_out(self, candidates: Candidates) -> None:
        for cell, ways in self.ways.items():
            closed = (by for by in STEPS if all(by not in way for way in ways))
            self.ships.rule_out(candidates, (step(cell, by) for by in closed))

    def encode(self, program: Program) -> None:
        ship = self.ships.literals(program)
        for cell, ways in self.ways.items():
            beside = {by: ship[step(cell, by)] for by in STEPS}
            fits = ([n if by in way else -n for by, n in beside.items()] for way in ways)
            program.either(map(program.all_of, fits))


class Battleships(Puzzle):
    id = "battleships"
    name = "Battleships"
    pzpr = "battleship"
    text = """
        Place all the ships that are shown, each across or down. Ships never touch each other, not
        even at a corner. A number counts the ships' cells in its row or column. A given segment
        shows by its shape whether it is an end, a middle or a whole ship; a diamond may be any of
        these. No ship lies on a wave. Shade the ships' cells, or draw any filled shape in them.
    """

    pieces = Fleet(fleet(4))
    top = Outside("top", Number(0, unknown=True))
    left = Outside("left", Number(0, unknown=True))
    cells = InCells(Segment())

    def validate(self) -> None:
        if not self.pieces:
            raise BadClue("pieces", "the fleet has no ships")
        for number, ship in enumerate(self.pieces, 1):
            if min(extent(ship)) > 1:
                raise BadClue("pieces", f"ship {number} is not straight")
            if len(ship) > max(self.rows, self.columns):
                raise BadClue("pieces", f"ship {number} is longer than the grid")
        Battleships.top.at_most(self.rows, self)
        Battleships.left.at_most(self.columns, self)
        for cell, name in self.cells.items():
            ways = ONWARD.get(name, [()])
            if not any(all(step(cell, by) in self.grid for by in way) for way in ways):
                raise BadClue("cells", f"the ship at {site_name(cell)} leaves the grid", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        givens = {cell: 1 for cell, name in self.cells.items() if name != "water"}
        yield Layer("shade", Kind.SHADE, self.grid.cells, givens=givens)

    def make_rules(self) -> Iterator[Rule]:
        ships = Marked(self.layers["shade"])
        water = (cell for cell, name in self.cells.items() if name == "water")
        yield PlacedPieces(ships, self.grid, self.pieces, room=self.has_room)
        yield LineCounts(ships, self.grid, self.left, self.top)
        yield Segments(ships, self.cells)
        yield Never(ships, water).called("water", "a ship lies on a wave")

    def has_room(self, ship: Sequence[Cell]) -> bool:
        (r, c), across = ship[0], ship[0][0] == ship[-1][0]
        return not 0 <= (self.left.get(r, -1) if across else self.top.get(c, -1)) < len(ship)
