from collections.abc import Iterator, Sequence
from functools import cached_property

from judge.puzzles.boards.drawing import BLACK, Shape
from judge.puzzles.boards.layers import Answer, Kind, Layer, shading, writing
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.boards.symbols import draw_symbol
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Regions
from judge.puzzles.clues.signs import Number, Symbol, cell_fill
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import LineCounts
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.patterns import Apart
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Where

POLES = ("plus", "minus")


class Poles(Rule):
    name = "poles"
    message = "a plate must have a + and a -, or neither"

    def __init__(self, plus: Where, minus: Where, plates: Sequence[Sequence[Cell]]) -> None:
        self.plus = plus
        self.minus = minus
        self.plates = plates

    def faults(self, answer: Answer) -> Iterator[Fault]:
        plus, minus = self.plus.sites(answer), self.minus.sites(answer)
        for a, b in self.plates:
            if (a in plus) != (b in minus) or (a in minus) != (b in plus):
                yield self.fault((a, b))

    def encode(self, program: Program) -> None:
        plus, minus = self.plus.literals(program), self.minus.literals(program)
        for a, b in self.plates:
            for one, other in (plus[a], minus[b]), (minus[a], plus[b]):
                program.never((one, -other))
                program.never((-one, other))


class Magnets(Puzzle):
    id = "magnets"
    name = "Magnets"
    pzpr = "magnets"
    text = """
        Turn some of the outlined plates into magnets, with + in one half and - in the other. Leave
        the other plates empty, or shade them. Like poles never share a side. The numbers count the
        + poles and the - poles in their row or column.
    """

    regions = Regions()
    cells = InCells(Symbol(*POLES))
    column_plus = Outside("bottom", Number(0, unknown=True), linked="top")
    column_minus = Outside("bottom", Number(0, unknown=True), rank=1, linked="bottom")
    row_plus = Outside("right", Number(0, unknown=True), linked="left")
    row_minus = Outside("right", Number(0, unknown=True), rank=1, linked="right")

    def validate(self) -> None:
        for region in self.regions:
            if len(region) > 2:
                cause = f"the plate at {site_name(region[0])} has more than two cells"
                raise BadClue("regions", cause, region[0][0])
            if len(region) == 1 and region[0] in self.cells:
                raise BadClue("cells", f"{site_name(region[0])} is on no plate", region[0][0])
        for clue in Magnets.column_plus, Magnets.column_minus:
            clue.at_most(self.most_poles(self.rows), self)
        for clue in Magnets.row_plus, Magnets.row_minus:
            clue.at_most(self.most_poles(self.columns), self)

    def most_poles(self, length: int) -> int:
        return (length + 1) // 2

    @cached_property
    def plates(self) -> Sequence[Sequence[Cell]]:
        """A region of one cell is a hole between them."""
        return [region for region in self.regions if len(region) == 2]

    def make_layers(self) -> Iterator[Layer]:
        halves = sorted(cell for plate in self.plates for cell in plate)
        yield writing(Kind.SYMBOL, halves, POLES, self.cells, full=False)
        yield shading(halves, notation=True)

    def make_rules(self) -> Iterator[Rule]:
        plus, minus = (Marked(self.layers["symbol"], pole) for pole in POLES)
        yield Poles(plus, minus, self.plates)
        yield LineCounts(plus, self.grid, self.row_plus, self.column_plus).called(
            "plus-count", "a row or column has the wrong number of + poles"
        )
        yield LineCounts(minus, self.grid, self.row_minus, self.column_minus).called(
            "minus-count", "a row or column has the wrong number of - poles"
        )
        yield from self.neighbour_rules(plus, minus)

    def neighbour_rules(self, plus: Marked, minus: Marked) -> Iterator[Rule]:
        for pole in plus, minus:
            yield Apart(pole, corners=False).called("repel", "like poles share a side")

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        both = tuple(cell for cell in written["shade"] if cell in written["symbol"])
        faults = [Fault("poles", "a pole is shaded", both)] if both else []
        return {"symbol": written["symbol"]}, faults

    def notations(self, solution: Answer) -> list[Answer]:
        blank = (cell for cell in self.layers["shade"].sites if cell not in solution["symbol"])
        return [solution, {**solution, "shade": dict.fromkeys(blank, 1)}]

    def draw(self) -> Iterator[Shape]:
        for hole in (region[0] for region in self.regions if len(region) == 1):
            yield cell_fill(self.grid.centre(hole), BLACK)
        yield from super().draw()
        for pole, out in zip(POLES, (0.55, 1.45), strict=True):
            yield from draw_symbol(pole, (self.columns + out, self.rows + out), radius=0.26)
