import re
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import TypeAlias

from judge.puzzles.boards.drawing import PALE, XY, Shape
from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Letter, Sign, cell_fill, label
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.geometries.grid import DOWN, RIGHT, Step
from judge.puzzles.geometries.panels import Panels
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

Partial: TypeAlias = tuple[str, int]
"""A letter and its place. Either may be missing, as "" or 0."""
Sightings: TypeAlias = list[tuple[str, int]]


class PartialClue(Sign[Partial]):
    def parse(self, token: str) -> Partial:
        if not re.fullmatch(r"[A-Za-z?_]([1-9]\d?|[?_])", token):
            raise ValueError(f"{token[:20]!r} is not a letter and its place, such as B2, B? or ?2")
        return token[0].upper().strip("?_"), int(token[1:].strip("?_") or 0)

    def format(self, value: Partial) -> str:
        return f"{value[0] or '?'}{value[1] or '?'}"

    def draw(self, value: Partial, at: XY) -> Iterator[Shape]:
        yield label(self.format(value).replace("?", "_"), at, 0.52)


class Gutter(InCells[Partial]):
    """The clues between the grids that look both ways `by` a step. Typed on one line."""

    def __init__(self, by: Step) -> None:
        super().__init__(PartialClue())
        self.by = by

    def layout(self, puzzle: Puzzle) -> Sequence[Sequence[Cell]]:
        n = puzzle.rows
        return [[(i, n) if self.by == RIGHT else (n, i) for i in range(2 * n + 1) if i != n]]


class MetInBoth(Rule):
    """One of a clue's sightings, each a letter and its place, is true of both its lines."""

    name = "order"
    message = "a clue does not hold for both its grids"

    def __init__(self, layer: Layer, clues: Iterable[tuple[list[list[Cell]], Sightings]]) -> None:
        self.layer = layer
        self.clues = list(clues)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for lines, sightings in self.clues:
            met = [[marks[cell] for cell in line if cell in marks] for line in lines]
            if not any(all(it[n - 1 : n] == [letter] for it in met) for letter, n in sightings):
                yield self.fault(cell for line in lines for cell in line)

    def encode(self, program: Program) -> None:
        filled = Marked(self.layer).literals(program)

        def met(line: list[Cell], letter: str, nth: int) -> int:
            marks, hits = program.marks(self.layer, letter), []
            for place, cell in enumerate(line[nth - 1 :], nth):
                so_far = [(filled[it], 1) for it in line[:place]]
                enough, over = (program.at_least(n, so_far) for n in (nth, nth + 1))
                hits.append(program.all_of((marks[cell], enough, -over)))
            return program.any_of(hits)

        for lines, sightings in self.clues:
            program.either([program.all_of([met(it, *s) for it in lines]) for s in sightings])


class EasyAsAbc4Grid(LatinSquare):
    """Its size is that of one grid."""

    id = "easy-as-abc-4-grid"
    name = "Easy as ABCD 4-grid"
    kind = Kind.LETTER
    text = """
        In each of the four grids, write letters in some cells so that every row and column holds
        each letter from A to {last} once. A clue such as B2 says that B is the second letter met
        from there, passing over empty cells, in both the grids that it lies between. Where a clue
        lacks its letter or its number, that too is the same for both grids. You need not complete
        the clues.
    """

    letters = Option(4, "how many letters, from A", low=1, high=26)
    cells = InCells(Letter())
    middle_column = Gutter(RIGHT)
    middle_row = Gutter(DOWN)

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(string.ascii_uppercase[: self.letters])

    def make_geometry(self) -> Panels:
        return Panels(self.rows, self.columns, 2, 2)

    def gutters(self) -> Iterator[tuple[Gutter, Mapping[Cell, Partial]]]:
        yield type(self).middle_column, self.middle_column
        yield type(self).middle_row, self.middle_row

    def validate(self) -> None:
        super().validate()
        for gutter, clues in self.gutters():
            for cell, (letter, nth) in clues.items():
                if letter > self.values[-1] or nth > self.letters:
                    entry = gutter.layout(self)[0].index(cell) + 1
                    cause = f"entry {entry}: a line has just the letters A to {self.last}"
                    raise BadClue(gutter.name, cause)

    def make_rules(self) -> Iterator[Rule]:
        lines, shared = self.grid.lines, []
        yield self.once_in([it for it in lines if it[0][0] == it[-1][0]], "rows", "a row")
        yield self.once_in([it for it in lines if it[0][1] == it[-1][1]], "columns", "a column")
        for gutter, clues in self.gutters():
            ways = gutter.by, (-gutter.by[0], -gutter.by[1])
            for cell, (letter, nth) in clues.items():
                places = [nth] if nth else range(1, self.letters + 1)
                sightings = list(product(letter or self.values, places))
                shared.append(([self.grid.ray(cell, by) for by in ways], sightings))
        yield MetInBoth(self.written, shared)

    def draw(self) -> Iterator[Shape]:
        for gutter, _ in self.gutters():
            yield from (cell_fill(self.grid.centre(cell), PALE) for cell in gutter.layout(self)[0])
        yield from super().draw()
