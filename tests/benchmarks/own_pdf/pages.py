"""A round, and the pages that a look makes of it, with the truth about each grid."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import cycle, islice

from tests.benchmarks.own_pdf.figures import Figure
from tests.benchmarks.own_pdf.puzzles import GENRES, Puzzle, published
from tests.benchmarks.own_pdf.shapes import BLACK, Text, rectangle

A4, LETTER = (210, 297), (215.9, 279.4)

_TITLES = {
    "sudoku-odd-even": "Even Sudoku",
    "sudoku-samurai": "Samurai",
    "sudoku-killer": "Killer Sudoku",
    "easy-as-abc-numbers": "Easy as ABC",
    "lits": "LITS",
}
_RULES = {
    "number": "Write a digit from 1 to 9 in each empty cell so that all the clues hold.",
    "letter": "Write each letter once in every row and column. Some cells stay empty.",
    "shade": "Shade some cells so that all the clues hold. Mind every block of 2 x 2 cells.",
    "line": "Draw 1 closed loop through the centres of cells. It never crosses itself.",
    "border": "Draw along the lines of the grid, from point to point, so that all the clues hold.",
    "symbol": "Place objects in some empty cells, at most 1 in a cell, so that all the clues hold.",
}


@dataclass
class Entry:
    puzzle: Puzzle
    number: int
    title: str
    points: int
    example: Puzzle | None

    @property
    def rules(self):
        return _RULES[next(iter(self.puzzle.answer))]


@dataclass
class Placed:
    entry: Entry
    figure: Figure
    example: bool
    box: tuple
    """Where the cells end up, after any scanning."""


@dataclass
class Page:
    size: tuple
    font: str
    shapes: list = field(default_factory=list)
    grids: list = field(default_factory=list)

    def text(self, x, y, text, size=3.5, font=None, colour=BLACK, anchor=0):
        self.shapes.append(Text(x, y, str(text), size, font or self.font, colour, anchor))

    def paragraph(self, x, y, width, text, size=3.3):
        for i, line in enumerate(textwrap.wrap(text, int(width / size / 0.55))):
            self.text(x, y + 1.35 * size * i, line, size)

    def box(self, *args, **more):
        self.shapes.append(rectangle(*args, **more))

    def table(self, x, y, widths, height, rows, size=3.2):
        for r, row in enumerate(rows):
            for c, text in enumerate(row):
                left = x + sum(widths[:c])
                self.box(left, y + r * height, widths[c], height, 0.2)
                self.text(left + widths[c] / 2, y + (r + 0.5) * height, text, size, anchor=0.5)

    def grid(self, entry, style, room, most, *, solved=False, example=False, align=0.5):
        """Puts a grid at the top of the room, with cells of at most so many millimetres."""
        puzzle, (x, y, width, height) = entry.example if example else entry.puzzle, room
        rows, columns = puzzle.rows + 2 * puzzle.margin, puzzle.columns + 2 * puzzle.margin
        cell = min(most, width / columns, height / rows)
        x += (width - columns * cell) * align + puzzle.margin * cell
        figure = Figure(puzzle, style, x, y + puzzle.margin * cell, cell, solved)
        self.grids.append(Placed(entry, figure, example, figure.box()))
        return figure.box(puzzle.margin)

    def worked(self, entry, style, left, right):
        """An example and its solution, in two rooms. Says whether the entry has one."""
        if entry.example:
            self.grid(entry, style, left, 6, example=True)
            self.grid(entry, style, right, 6, example=True, solved=True)
        return bool(entry.example)


@dataclass(frozen=True)
class Look:
    booklet: Callable
    """Gives the pages for a list of entries."""
    solutions: Callable
    """Likewise, for the entries shuffled."""
    write: Callable
    """Takes pages, a path and a random generator."""
    write_solutions: Callable | None = None
    together: int = 1
    """How many puzzles of a genre follow one another."""
    titles: dict = field(default_factory=dict)
    half: int = 0
    """Which half of the published puzzles it draws on."""


def batches(items, size):
    return [items[i : i + size] for i in range(0, len(items), size)]


def entries(data, look, rng, taken=()):
    """No puzzle comes twice, and an example is never one of the puzzles."""
    genres = rng.sample(sorted(GENRES), len(GENRES))
    stock = {genre: published(data, genre, look.half) for genre in genres}
    stock = {genre: [p for p in every if p not in taken] for genre, every in stock.items()}
    left = {genre: rng.sample(every[1:], len(every) - 1) for genre, every in stock.items()}
    number = 0
    for genre in islice(cycle(genres), 30 * len(genres)):
        if len(left[genre]) >= look.together:
            title = look.titles.get(genre) or _TITLES.get(genre, genre.replace("-", " ").title())
            example = stock[genre][0] if stock[genre][0].rows <= 12 else None
            for _ in range(look.together):
                number += 1
                yield Entry(left[genre].pop(), number, title, rng.randint(4, 120), example)
