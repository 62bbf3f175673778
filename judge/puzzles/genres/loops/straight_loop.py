from collections.abc import Iterator, Mapping

from judge.puzzles.boards.drawing import GREY, XY, Circle, Shape
from judge.puzzles.boards.layers import Answer, Layer, lines
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Look, Number
from judge.puzzles.geometries.grid import DOWN, LEFT, RIGHT, UP, Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.arms import Arm, drawn_part, line_arm
from judge.puzzles.rules.counts import Always
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Visited


class _Length(Number):
    """A 0 is a question mark, as in pzprjs and in published puzzles."""

    def seen(self, look: Look) -> int:
        if look.get("text") == "0":
            raise ValueError("a drawn 0 may keep the loop off its cell; write ? for any length")
        look.pop("ring", None)
        return super().seen(look)

    def draw(self, value: int, at: XY) -> Iterator[Shape]:
        yield Circle(at, 0.36, None, GREY)
        yield from super().draw(value or UNKNOWN, at)


class Stretches(Rule):
    """Each straight stretch that touches a clue is as long as it says. At a `?` they are equal."""

    name = "lengths"
    message = "a straight stretch at this clue has the wrong length"

    def __init__(self, layer: Layer, grid: Grid, clues: Mapping[Cell, int]) -> None:
        self.layer = layer
        self.clues = clues
        self.axes = {
            cell: [
                [line_arm(grid, cell, by, None if n == UNKNOWN else n + 1) for by in axis]
                for axis in ((UP, DOWN), (LEFT, RIGHT))
            ]
            for cell, n in clues.items()
        }

    def faults(self, answer: Answer) -> Iterator[Fault]:
        for cell, axes in self.axes.items():
            lengths = {sum(len(drawn_part(a, self.layer, answer)) for a in axis) for axis in axes}
            if len((lengths | {self.clues[cell]}) - {0, UNKNOWN}) > 1:
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        drawn = program.marks(self.layer)

        def literals(arm: Arm) -> list[int]:
            return [drawn[link] for link, _ in arm]

        for cell, axes in self.axes.items():
            arms = [[literals(arm) for arm in axis] for axis in axes]
            if (number := self.clues[cell]) != UNKNOWN:
                for back, on in arms:
                    _none_or_exactly(program, back, on, number)
                continue
            lengths = range(1, min(len(back) + len(on) for back, on in arms) + 1)
            turn = program.all_of(program.any_of(back[:1] + on[:1]) for back, on in arms)
            fits = ([program.any_of(_ways(program, a, b, n)) for a, b in arms] for n in lengths)
            program.either([-turn, *map(program.all_of, fits)])


def _ways(program: Program, back: list[int], on: list[int], length: int) -> list[int]:
    """For each place of a stretch of this length, the literal that it lies just there."""
    splits = ((i, length - i) for i in range(max(length - len(on), 0), min(length, len(back)) + 1))
    return [
        program.all_of([*back[:i], *on[:j], *(-end for end in back[i : i + 1] + on[j : j + 1])])
        for i, j in splits
    ]


def _none_or_exactly(program: Program, back: list[int], on: list[int], length: int) -> None:
    ways = _ways(program, back, on, length)
    for first in back[:1] + on[:1]:
        program.either([-first, *ways])


class StraightLoop(Puzzle):
    id = "straight-loop"
    name = "Straight Loop"
    pzpr = "geradeweg"
    text = """
        Draw one closed loop from cell centre to cell centre, across or down, that takes in every
        number and uses no cell twice. Where it goes straight through a number, that is the length
        of the whole straight stretch, in steps from turn to turn. Where it turns on a number, each
        of the two stretches has that length.
    """

    visits_all = Option(False, "the loop passes through every cell")
    cells = InCells(_Length(0, 63, unknown=True, size=0.5))

    @property
    def lengths(self) -> dict[Cell, int]:
        return {cell: number or UNKNOWN for cell, number in self.cells.items()}

    def instructions(self) -> str:
        return (
            super().instructions()
            + " A question mark stands for any one number." * (UNKNOWN in self.lengths.values())
            + (" The loop visits every cell." if self.visits_all else " Some cells may stay empty.")
        )

    def validate(self) -> None:
        for cell, number in self.cells.items():
            if number >= max(self.rows, self.columns):
                raise BadClue("cells", f"{site_name(cell)}: {number} is too long to fit", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.grid.links)

    def make_rules(self) -> Iterator[Rule]:
        loop, clues = self.layers["line"], self.lengths
        visited = Visited(loop)
        yield from single_loop(loop, among=list(clues)[:1])
        yield Always(visited, clues).called("clues", "the loop misses a number")
        yield Stretches(loop, self.grid, clues)
        if self.visits_all:
            empty = (cell for cell in self.grid.cells if cell not in self.cells)
            yield Always(visited, empty).called("visits-all", "the loop misses a cell")
