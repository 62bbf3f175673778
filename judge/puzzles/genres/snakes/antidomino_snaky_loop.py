from collections.abc import Iterator
from itertools import combinations

from judge.puzzles.boards.areas import areas, walk
from judge.puzzles.boards.drawing import GREY, THIN, Shape, Stroke, Text
from judge.puzzles.boards.layers import Answer, Kind, Layer, writing
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.dominoes import draw_checklist
from judge.puzzles.clues.outside import Outside, clued_lines
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.geometries.grid import DIAGONALS, Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import Connected
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.snakes import Chain, NoCornerTouch
from judge.puzzles.rules.sums import Sums
from judge.puzzles.rules.values import Distinct
from judge.puzzles.rules.where import Marked


class DominoLoop(Rule):
    """The numbers pair off along the loop into each domino once."""

    name = "dominoes"
    message = "the numbers along the loop do not pair off into the set of dominoes"

    def __init__(self, layer: Layer, grid: Grid, dominoes: list[tuple[int, int]]) -> None:
        self.layer = layer
        self.grid = grid
        self.dominoes = dominoes

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        beside = {cell: [o for o in self.grid.neighbours[cell] if o in marks] for cell in marks}
        if len(marks) != 2 * len(self.dominoes):
            yield self.fault()
        elif len(areas(marks, beside)) == 1 and all(len(others) == 2 for others in beside.values()):
            loop = [marks[cell] for cell in walk(beside, min(marks))]
            pairings = (zip(t[::2], t[1::2], strict=True) for t in (loop, loop[1:] + loop[:1]))
            if all(sorted((min(p), max(p)) for p in pairs) != self.dominoes for pairs in pairings):
                yield self.fault()

    def encode(self, program: Program) -> None:
        number, filled = self.layer.name, Marked(self.layer).predicate(program)
        link, domino = program.facts("link", self.grid.links), program.facts("set", self.dominoes)
        pair, lies = program.fresh("pair"), program.fresh("lies")
        program.add(
            f"{{ {pair}(A,B) }} :- {link}(A,B), {filled}(A), {filled}(B).",
            f":- {filled}(C), not 1 {{ {pair}(C,B); {pair}(A,C) }} 1.",
            f"{lies}(V,W,A,B) :- {pair}(A,B), {number}(A,V), {number}(B,W), V <= W.",
            f"{lies}(W,V,A,B) :- {pair}(A,B), {number}(A,V), {number}(B,W), V > W.",
            f":- {lies}(V,V,_,_).",
            f":- {domino}(V,W), not 1 {{ {lies}(V,W,A,B) }} 1.",
            f":- {domino}(V,_), not {len(self.layer.values) - 1} = {{ {number}(C,V) }}.",
        )


class AntidominoSnakyLoop(Puzzle):
    id = "antidomino-snaky-loop"
    name = "Antidomino Snaky Loop"
    text = """
        Lay all the dominoes shown end to end, in a closed loop one cell wide that never touches
        itself, not even at a corner. Equal numbers never share a row, a column or a corner. A clue
        in line with # counts the loop's cells in its row or column; one in line with Σ adds up
        their numbers. Write only the numbers: the dominoes' outlines are not needed.
    """

    low = Option(1, "the least number on the dominoes", high=9)
    high = Option(5, "the greatest number on the dominoes", high=12)
    cells = InCells(Number(0, 12))
    column_counts = Outside("top", Number(), rank=1)
    column_sums = Outside("top", Number())
    row_counts = Outside("left", Number(), rank=1)
    row_sums = Outside("left", Number())

    @property
    def dominoes(self) -> list[tuple[int, int]]:
        return list(combinations(range(self.low, self.high + 1), 2))

    def validate(self) -> None:
        if self.high < self.low + 2:
            raise BadClue("high", "must be at least 2 more than low")
        for cell, number in self.cells.items():
            if not self.low <= number <= self.high:
                raise BadClue("cells", f"{site_name(cell)}: no domino has {number}", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        numbers = range(self.low, self.high + 1)
        yield writing(Kind.NUMBER, self.grid.cells, numbers, self.cells, full=False)

    def make_rules(self) -> Iterator[Rule]:
        grid, number = self.grid, self.layers["number"]
        loop = Marked(number)
        yield Chain(loop, grid)
        yield NoCornerTouch(loop, grid)
        yield Connected(loop, grid.neighbours, among=list(self.cells)[:1])
        yield DominoLoop(number, grid, self.dominoes)
        yield Distinct(number, grid.lines).called("lines", "a number repeats in a row or column")
        yield Distinct(number, grid.pairs(*DIAGONALS)).called("corners", "equal numbers touch")
        rows, columns = grid.rows, grid.columns
        yield Counts(
            loop, clued_lines(rows, self.row_counts) + clued_lines(columns, self.column_counts)
        )
        yield Sums(
            number, clued_lines(rows, self.row_sums) + clued_lines(columns, self.column_sums)
        )

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        yield Text((-1.45, -1.45), "#", 0.5, bold=True)
        yield Text((-0.55, -0.55), "Σ", 0.5, bold=True)
        yield Stroke(((-1, self.rows), (-1, -1), (self.columns, -1)), THIN, GREY)
        yield from draw_checklist(tuple(self.dominoes), self.geometry.box._replace(left=-1.8))
