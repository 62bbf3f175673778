from collections.abc import Iterable, Iterator, Sequence

from judge.puzzles.boards.layers import Answer, Layer, shading
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.signs import Number
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.either import NumberOrShade
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sums import ways_to_add
from judge.puzzles.rules.values import one_of

LARGEST = 14


class SumsBetween(Rule):
    """A line has two shaded cells, and between them different numbers with its total."""

    name = "sum"
    message = "the numbers between two shaded cells do not make their clue"

    def __init__(
        self, number: Layer, shade: Layer, lines: Iterable[tuple[Sequence[Cell], int]]
    ) -> None:
        self.number = number
        self.shade = shade
        self.lines = list(lines)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        numbers, shaded = answer[self.number.name], answer[self.shade.name]
        for line, total in self.lines:
            ends = [place for place, cell in enumerate(line) if cell in shaded]
            between = line[ends[0] + 1 : ends[1]] if len(ends) == 2 else line
            found = {numbers[cell] for cell in between if cell in numbers}
            if len(ends) != 2 or len(found) < len(between) or sum(found) != total:
                yield self.fault(line)

    def encode(self, program: Program) -> None:
        values, shaded = self.number.values, program.marks(self.shade)
        for line, total in self.lines:
            ways = [w for size in range(len(line) - 1) for w in ways_to_add(values, size, total)]
            chosen = dict(zip(ways, one_of(program, len(ways)), strict=True))
            sizes = {len(way) for way in ways}
            ends = [(i, i + size + 1) for size in sizes for i in range(len(line) - size - 1)]
            spans = dict(zip(ends, one_of(program, len(ends)), strict=True))
            for (i, j), span in spans.items():
                program.either([-span, *(n for way, n in chosen.items() if len(way) == j - i - 1)])
            inside = {}
            for place, cell in enumerate(line):
                an_end = program.any_of(n for pair, n in spans.items() if place in pair)
                program.count((an_end, -shaded[cell]), 1, 1)
                inside[cell] = program.any_of(n for (i, j), n in spans.items() if i < place < j)
            for value in values:
                marks = program.marks(self.number, value)
                lacked = -program.any_of(n for way, n in chosen.items() if value in way)
                places = [program.all_of((inside[cell], marks[cell])) for cell in line]
                program.count([lacked, *places], 1, 1)


class DoubleBlock(LatinSquare):
    id = "double-block"
    name = "Double Block"
    pzpr = "doppelblock"
    text = """
        Shade two cells in every row and column, and fill the rest so that every row and column
        holds each number from 1 to {last} once. A clue outside the grid adds up what its row or
        column has from one shaded cell to the other. Show both the shading and the numbers.
    """

    top = Outside("top", Number(unknown=True))
    left = Outside("left", Number(unknown=True))

    @property
    def values(self) -> range:
        return range(1, self.rows - 1)

    def impossible(self, clue: int) -> str | None:
        most = sum(self.values)
        return f"{clue} is above {most}, the total of a whole line" if clue > most else None

    def validate(self) -> None:
        if not 3 <= self.rows <= LARGEST:
            raise BadClue("size", f"{self.name} has from 3 to {LARGEST} cells a side")
        super().validate()

    def make_layers(self) -> Iterator[Layer]:
        yield from super().make_layers()
        yield shading(cell for cell in self.grid.cells if cell not in self.cells)

    def make_rules(self) -> Iterator[Rule]:
        shade = self.layers["shade"]
        yield from super().make_rules()
        yield NumberOrShade(self.written, shade)
        yield SumsBetween(self.written, shade, self.views())
