from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.puzzles.boards.drawing import XY, Shape
from judge.puzzles.boards.layers import Answer, Layer, lines
from judge.puzzles.boards.sites import Cell, Site, edge
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Block, Look, label
from judge.puzzles.geometries.grid import STEPS
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.arms import Arm, ArmLengths, drawn_part, open_ray, overreaching, reaches
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


class _Source(Block):
    """Numbers stay on white, where a line can be seen to leave them."""

    def seen(self, look: Look) -> int:
        if look.get("text") == "?":
            raise ValueError("a cell that sends lines needs its number")
        return super().seen(look)

    def draw(self, value: int, at: XY) -> Iterator[Shape]:
        return super().draw(value, at) if value == UNKNOWN else iter([label(str(value), at)])


def _arm(ray: Sequence[Cell]) -> Arm:
    return [(edge(a, b), 1) for a, b in pairwise(ray)]


class Blown(Rule):
    """Each ray is a number's cell and the empty cells straight out from it."""

    name = "reached"
    message = "each empty cell needs exactly one line, straight from a number"

    def __init__(self, layer: Layer, rays: Sequence[Sequence[Cell]], empty: Sequence[Cell]) -> None:
        self.layer = layer
        self.rays = [(ray[1:], _arm(ray)) for ray in rays]
        self.empty = empty

    def faults(self, answer: Answer) -> Iterator[Fault]:
        times, stray = Counter[Cell](), set(answer[self.layer.name])
        for cells, arm in self.rays:
            part = drawn_part(arm, self.layer, answer)
            times.update(cells[: len(part)])
            stray.difference_update(link for link, _ in part)
        yield from (self.fault([cell]) for cell in self.empty if times[cell] != 1)
        yield from (self.fault([link]) for link in sorted(stray))

    def encode(self, program: Program) -> None:
        into: dict[Cell, list[int]] = {cell: [] for cell in self.empty}
        over: dict[Site, list[int]] = {link: [] for link in self.layer.sites}
        for cells, arm in self.rays:
            reached = reaches(program, self.layer, arm)
            for cell, (link, _), reach in zip(cells, arm, reached, strict=True):
                into[cell].append(reach)
                over[link].append(reach)
        for reached in into.values():
            program.count(reached, 1, 1)
        for link, reached in over.items():
            program.either([-program.marks(self.layer)[link], *reached])


class FourWinds(Puzzle):
    id = "four-winds"
    name = "Four Winds"
    text = """
        Draw straight lines out from the numbers, up, down, left or right, each ending in the centre
        of a cell. Every empty white cell is reached by exactly one line, and no line enters a black
        cell or another number. A number tells how many cells its lines reach, not counting its own.
    """

    cells = InCells(_Source(0, 126))

    def validate(self) -> None:
        for cell, cause in overreaching(self.grid, self.cells):
            raise BadClue("cells", cause, cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield lines(link for link in self.grid.links if UNKNOWN not in map(self.cells.get, link))

    def make_rules(self) -> Iterator[Rule]:
        line = self.layers["line"]
        rays = {
            cell: [[cell, *open_ray(self.grid, cell, by, self.cells)] for by in STEPS]
            for cell, number in self.cells.items()
            if number != UNKNOWN
        }
        empty = [cell for cell in self.grid.cells if cell not in self.cells]
        yield Blown(line, [ray for four in rays.values() for ray in four], empty)
        yield ArmLengths(line, ((c, list(map(_arm, r)), self.cells[c]) for c, r in rays.items()))
