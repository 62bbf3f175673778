import math
from collections.abc import Iterator, Mapping, Sequence

from judge.puzzles.boards.drawing import BLACK, XY, Polygon, Shape, Stroke
from judge.puzzles.boards.layers import Answer, Layer, one_symbol
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.arrows import DIRECTIONS
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Look, Symbol
from judge.puzzles.geometries.grid import RING, STEPS
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Never
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Where

WAYS = DIRECTIONS | {"nw": (-1, -1), "ne": (-1, 1), "sw": (1, -1), "se": (1, 1)}
_GLYPHS = dict(zip("↑↓←→↖↗↙↘", WAYS, strict=True))


class Arrow(Symbol):
    def __init__(self) -> None:
        super().__init__(up="^", down="v", left="<", right=">", nw="nw", ne="ne", sw="sw", se="se")

    def parse(self, token: str) -> str:
        return super().parse(_GLYPHS.get(token, token))

    def seen(self, look: Look) -> str:
        return self.parse(look.pop("arrow")) if "arrow" in look else super().seen(look)

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        dy, dx = (part / math.hypot(*WAYS[value]) for part in WAYS[value])

        def place(along: float, aside: float = 0) -> XY:
            return at[0] + dx * along - dy * aside, at[1] + dy * along + dx * aside

        yield Stroke((place(-0.3), place(0.1)), 0.06)
        yield Polygon((place(0.36), place(0.06, 0.15), place(0.06, -0.15)), BLACK, None)


class Crowded(Rule):
    """Each arrow has its own ray first, with more marks than any of the others."""

    name = "crowd"
    message = "an arrow does not point at the most dots"

    def __init__(self, where: Where, rays: Mapping[Cell, Sequence[Sequence[Cell]]]) -> None:
        self.where = where
        self.rays = rays

    def faults(self, answer: Answer) -> Iterator[Fault]:
        dots = self.where.sites(answer)
        for arrow, rays in self.rays.items():
            ahead, *others = (sum(cell in dots for cell in ray) for ray in rays)
            if ahead <= max(others):
                yield self.fault([arrow])

    def encode(self, program: Program) -> None:
        dot = self.where.literals(program)
        for ahead, *others in self.rays.values():
            for other in others:
                literals = [*(dot[cell] for cell in ahead), *(-dot[cell] for cell in other)]
                program.count(literals, len(other) + 1, len(literals))


class PointingAtTheCrowd(Puzzle):
    id = "pointing-at-the-crowd"
    name = "Pointing at the Crowd"
    text = """
        Put dots in some empty cells, one at most in each. From each arrow, look to the frame in
        the {directions}, past any other arrows. There must be more dots the way it points than in
        any one of the other directions. Any one sign, used throughout, counts as a dot.
    """

    diagonals = Option(False, "whether the diagonals count as directions")
    cells = InCells(Arrow())

    @property
    def directions(self) -> str:
        if self.diagonals:
            return "eight directions along its row, its column and its diagonals"
        return "four directions along its row and its column"

    def validate(self) -> None:
        for cell, way in self.cells.items():
            if way not in DIRECTIONS and not self.diagonals:
                cause = f"{site_name(cell)} points along a diagonal, so set diagonals = true"
                raise BadClue("cells", cause, cell[0])
            if all(other in self.cells for other in self.grid.ray(cell, WAYS[way])):
                raise BadClue("cells", f"{site_name(cell)} points at no empty cell", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield one_symbol(self.grid.cells, "blob")

    def make_rules(self) -> Iterator[Rule]:
        dots, steps = Marked(self.layers["symbol"]), RING if self.diagonals else STEPS
        yield Never(dots, self.cells).called("empty", "a dot is on an arrow")
        rays = {
            cell: [self.grid.ray(cell, by) for by in dict.fromkeys((WAYS[way], *steps))]
            for cell, way in self.cells.items()
        }
        yield Crowded(dots, rays)
