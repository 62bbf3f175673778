from collections.abc import Iterator, Sequence

from judge.puzzles.boards.layers import Answer, Layer, Marks, shading, writing
from judge.puzzles.boards.sites import Cell, Value
from judge.puzzles.clues.placed import Between
from judge.puzzles.clues.signs import Disc
from judge.puzzles.genres.latin.kropki import Kropki
from judge.puzzles.geometries.grid import DOWN, RIGHT, Grid, step
from judge.puzzles.rules.counts import Always, Counts
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import Distinct
from judge.puzzles.rules.where import Marked, Unmarked


class Missing(Rule):
    """About the number that a line lacks. Lines that lack none or several are for other rules."""

    def __init__(self, layer: Layer, grid: Grid) -> None:
        self.layer = layer
        self.grid = grid

    def missing(self, marks: Marks, line: Sequence[Cell]) -> Value | None:
        lacked = set(self.layer.values) - {marks.get(cell) for cell in line}
        return lacked.pop() if len(lacked) == 1 else None

    def literals(self, program: Program, line: Sequence[Cell]) -> list[int]:
        """For each number, that it is the missing one."""
        each = [program.marks(self.layer, value) for value in self.layer.values]
        has = [program.any_of(marks[cell] for cell in line) for marks in each]
        return [program.all_of([-n, *has[:i], *has[i + 1 :]]) for i, n in enumerate(has)]


class SameMissing(Missing):
    name = "same-missing"
    message = "the row and column of a blank lack different numbers"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for r, c in (cell for cell in self.grid.cells if cell not in marks):
            a, b = (self.missing(marks, it) for it in (self.grid.rows[r], self.grid.columns[c]))
            if a and b and a != b:
                yield self.fault([(r, c)])

    def encode(self, program: Program) -> None:
        filled = Marked(self.layer).literals(program)
        rows = [self.literals(program, row) for row in self.grid.rows]
        for c, column in enumerate(self.literals(program, it) for it in self.grid.columns):
            some = program.any_of(column)
            for r, row in enumerate(rows):
                for across, down in zip(row, column, strict=True):
                    program.never((-filled[r, c], across, some, -down))


class AllMissing(Missing):
    name = "different-missing"
    message = "two blanks stand for the same number"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        lacked = [self.missing(marks, row) for row in self.grid.rows]
        if twice := {r for r, value in enumerate(lacked) if value and lacked.count(value) > 1}:
            yield self.fault(c for c in self.grid.cells if c[0] in twice and c not in marks)

    def encode(self, program: Program) -> None:
        for rows in zip(*(self.literals(program, row) for row in self.grid.rows), strict=True):
            program.count(rows, 0, 1)


class KropkiWithBlanks(Kropki):
    id = "kropki-with-blanks"
    name = "Kropki with Blanks"
    text = """
        Leave one cell blank in every row and column, and fill the rest with numbers from 1 to
        {last}, none twice in a row or column. A blank's row and column lack the same number, and it
        is a different number for each blank. Numbers at a white dot differ by 1; at a black dot,
        one is twice the other; neighbouring numbers with no dot do neither. A 1 beside a 2 may have
        either dot. No dot touches a blank. Leave a blank empty or shade it; it may show its missing
        number only if you shade it.
    """

    dots_right = Between(RIGHT, Disc(0.09))
    dots_below = Between(DOWN, Disc(0.09))

    def make_layers(self) -> Iterator[Layer]:
        yield writing(self.kind, self.grid.cells, self.values, self.cells, full=False)
        yield shading((cell for cell in self.grid.cells if cell not in self.cells), notation=True)

    def once_in(self, groups: Sequence[Sequence[Cell]], name: str, each: str) -> Rule:
        return Distinct(self.written, groups).called(name, f"{each} repeats a number")

    def make_rules(self) -> Iterator[Rule]:
        dotted = {*self.dots_right, *self.dots_below}
        dotted |= {step(cell, RIGHT) for cell in self.dots_right}
        dotted |= {step(cell, DOWN) for cell in self.dots_below}
        yield from super().make_rules()
        yield Always(Marked(self.written), sorted(dotted)).called("dotted", "a dot touches a blank")
        yield Counts(Unmarked(self.written), ((line, 1) for line in self.grid.lines)).called(
            "blanks", "a row or column does not have just one blank"
        )
        yield SameMissing(self.written, self.grid)
        yield AllMissing(self.written, self.grid)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """A shaded cell is a blank, even with its missing number noted in it."""
        numbers = {c: n for c, n in written["number"].items() if c not in written["shade"]}
        return {"number": numbers, "shade": {}}, []

    def notations(self, solution: Answer) -> list[Answer]:
        blanks = {cell: 1 for cell in self.grid.cells if cell not in solution["number"]}
        return [solution, solution | {"shade": blanks}]
