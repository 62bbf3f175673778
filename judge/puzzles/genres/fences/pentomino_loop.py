from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import combinations
from typing import Any

from judge.puzzles.boards.layers import Answer, Layer, borders
from judge.puzzles.boards.polyominoes import PENTOMINOES
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.fences import Inside, side_counts
from judge.puzzles.rules.ground import Literals
from judge.puzzles.rules.outlines import Divided, InStock, Outlines, PieceOutlines
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where


class Loop(Where):
    """The borders between inside and outside, which leaves out those between two pieces."""

    at_points = True

    def __init__(self, inside: Inside) -> None:
        self.inside = inside

    def sites(self, answer: Answer) -> Set[Any]:
        cells = self.inside.sites(answer)
        return {e for e, (a, b) in self.inside.parted.items() if (a in cells) != (b in cells)}

    def predicate(self, program: Program) -> str:
        loop = self.literals(program)
        return program.named("loop", {border: loop[border] for border in self.inside.parted})

    def literals(self, program: Program) -> Literals:
        inside = self.inside.literals(program)

        def parts(border: Edge) -> int:
            a, b = (inside[cell] for cell in self.inside.parted[border])
            return program.any_of((program.all_of((a, -b)), program.all_of((-a, b))))

        return program.shared(self, parts)


class Meeting(Rule):
    """A rule about which piece each cell is in."""

    def __init__(self, outlines: Outlines) -> None:
        self.outlines = outlines
        self.grid = outlines.grid

    def homes(self, answer: Answer) -> dict[Cell, Cell]:
        return {cell: place[0] for place in self.outlines.found(answer) for cell in place}

    def together(self, program: Program) -> Literals:
        """For two cells in order, or one twice over, the literal that one piece holds them."""
        together = program.shared((self.outlines, "together"), lambda _: program.any_of(()))
        if not together:
            holding = defaultdict(list)
            for place, literal in self.outlines.literals(program).items():
                for pair in (*combinations(place, 2), *zip(place, place, strict=True)):
                    holding[pair].append(literal)
            together.update({pair: program.any_of(it) for pair, it in holding.items()})
        return together


class OneContact(Meeting):
    name = "contact"
    message = "two pieces share more than one cell side"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        home, shared = self.homes(answer), defaultdict(list)
        for border, (a, b) in self.grid.inner_borders.items():
            if a in home and b in home and home[a] != home[b]:
                shared[frozenset((home[a], home[b]))].append(border)
        return (self.fault(it, at_points=True) for it in shared.values() if len(it) > 1)

    def encode(self, program: Program) -> None:
        together, neighbours = self.together(program), self.grid.neighbours
        mates: dict[Cell, dict[Cell, int]] = defaultdict(dict)
        for (a, b), literal in together.items():
            mates[a][b] = mates[b][a] = literal
        for a, b in self.grid.links:
            for c, first in mates[a].items():
                for d in neighbours[c]:
                    if d in mates[b] and (a, b) < (min(c, d), max(c, d)):
                        program.never((-together[a, b], first, mates[b][d]))


class NoThree(Meeting):
    name = "three"
    message = "three pieces meet at a point"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        home = self.homes(answer)
        for block in self.grid.blocks():
            if len({home[cell] for cell in block if cell in home}) > 2:
                yield self.fault([block[-1]], at_points=True)

    def encode(self, program: Program) -> None:
        together = self.together(program)
        for block in self.grid.blocks():
            for three in combinations(block, 3):
                parted = (-together[pair] for pair in combinations(three, 2))
                program.never([*parted, *(together[cell, cell] for cell in three)])


class PentominoLoop(Puzzle):
    id = "pentomino-loop"
    name = "Pentomino Loop"
    ruling = "dots"
    text = """
        Join neighbouring dots into one closed loop that never meets itself, and divide all its
        inside into pieces from those shown, turned or flipped as you like. {use} Two pieces share
        at most one cell side, and three never meet at a point. A number says how many of its cell's
        sides the loop runs along; lines between pieces do not count. Draw the loop and the lines
        between the pieces.
    """

    uses_all = Option(False, "every piece is used")
    cells = InCells(Number(0, 4, unknown=True))
    pieces = Bank(tuple(PENTOMINOES.values()), below=0.7)

    @property
    def use(self) -> str:
        return "Use each piece once." if self.uses_all else "Use each piece once or not at all."

    def validate(self) -> None:
        if not self.pieces:
            raise BadClue("pieces", "there are none")
        if self.uses_all and sum(map(len, self.pieces)) > len(self.grid.cells):
            raise BadClue("pieces", "they have more cells than the grid")

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.borders)

    def make_rules(self) -> Iterator[Rule]:
        walls, grid = self.layers["border"], self.grid
        inside, outlines = Inside(walls, grid), PieceOutlines(walls, grid, self.pieces)
        # A gap that pieces shut in counts as inside, so one area has one loop round it.
        yield Connected(inside, grid.neighbours).called("one-line", "there is not just one loop")
        yield side_counts(Loop(inside), self.cells)
        yield Divided(outlines, inside)
        yield InStock(outlines, whole=self.uses_all)
        yield OneContact(outlines)
        yield NoThree(outlines)
