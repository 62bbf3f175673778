from collections.abc import Iterable, Iterator, Mapping

from judge.puzzles.boards.areas import areas
from judge.puzzles.boards.layers import Answer, Layer, Marks, borders, shading
from judge.puzzles.boards.polyominoes import PENTOMINOES, canonical
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import regions
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.pieces import PlacedPieces
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.snakes import NoCornerTouch
from judge.puzzles.rules.where import Marked

_T = canonical(PENTOMINOES["T"])


def _tees(parts: Iterable[list[Cell]]) -> list[list[Cell]]:
    return [part for part in parts if len(part) == len(_T) and canonical(part) == _T]


class EverySet(Rule):
    """Each run of five digits is in just one T."""

    name = "sets"
    message = "a T does not hold five consecutive digits"

    def __init__(self, tees: PlacedPieces, digits: Mapping[Cell, int], high: int) -> None:
        self.tees = tees
        self.digits = digits
        self.runs = [list(range(low, low + 5)) for low in range(1, high - 3)]

    def _held(self, cells: Iterable[Cell]) -> list[int]:
        return sorted(self.digits[cell] for cell in cells)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        found = _tees(areas(self.tees.where.sites(answer), self.tees.grid.neighbours))
        yield from (self.fault(tee) for tee in found if self._held(tee) not in self.runs)
        for run in self.runs:
            cells = tuple(cell for tee in found if self._held(tee) == run for cell in tee)
            if len(cells) != len(run):
                yield Fault(self.name, f"{run[0]} to {run[-1]} is not in just one T", cells)

    def encode(self, program: Program) -> None:
        held = [(self._held(cells), n) for cells, n in self.tees.placements(program)[_T].items()]
        program.count([n for digits, n in held if digits not in self.runs], 0, 0)
        for run in self.runs:
            program.count([n for digits, n in held if digits == run], 1, 1)


class TSets(Puzzle):
    id = "t-sets"
    name = "T Sets"
    ruling = "dashed"
    text = """
        Find Ts of five cells, turned as you like: a bar of three, and a stem of two more from its
        middle. Each holds five consecutive digits in any order, and every such set within 1 to
        {high} is in exactly one T. No two Ts touch, not even at a corner. Outline the Ts or shade
        them. An outline need not be traced along the frame.
    """

    high = Option(9, "the greatest digit", low=5, high=20)
    cells = InCells(Number(1, 20, size=0.45), full=True)

    def validate(self) -> None:
        for cell, digit in self.cells.items():
            if digit > self.high:
                raise BadClue("cells", f"{site_name(cell)} is more than {self.high}", cell[0])
        if missing := set(range(1, self.high + 1)).difference(self.cells.values()):
            raise BadClue("cells", f"there is no {min(missing)}")

    def make_layers(self) -> Iterator[Layer]:
        yield shading(self.grid.cells)
        yield borders(self.grid.inner_borders, notation=True)

    def make_rules(self) -> Iterator[Rule]:
        shaded, sets = Marked(self.layers["shade"]), self.high - 4
        tees = PlacedPieces(shaded, self.grid, [_T] * sets, corners=True)
        yield tees.called("pieces", "this is not a T of five cells")
        yield NoCornerTouch(shaded, self.grid).called("apart", "two Ts touch at a corner")
        yield EverySet(tees, self.cells, self.high)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """An outlined T counts as shaded. A line must part shaded from white."""
        walls = written["border"]
        outlined = _tees(regions(self.grid, walls)) if walls else []
        shade = {cell: 1 for tee in outlined for cell in tee} | written["shade"]
        stray = tuple(sorted(walls.keys() - self._outline(shade).keys()))
        cause = "a line is not part of the outline of a T"
        return {"shade": shade}, [Fault("outline", cause, stray, True)] if stray else []

    def notations(self, solution: Answer) -> list[Answer]:
        return [{"border": self._outline(solution["shade"])}, solution]

    def _outline(self, shade: Marks) -> Marks:
        parted = self.grid.inner_borders.items()
        return {border: 1 for border, (a, b) in parted if (a in shade) != (b in shade)}
