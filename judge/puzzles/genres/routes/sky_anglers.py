from collections.abc import Iterator, Sequence
from functools import cached_property

from judge.puzzles.boards.drawing import BOLD, GREY, MEDIUM, XY, Circle, Polygon, Shape
from judge.puzzles.boards.layers import Kind, Layer, lines, writing
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Digit, Look, Symbol
from judge.puzzles.genres.routes._fishing import Casts, Clear, Reach
from judge.puzzles.geometries.grid import SIDES, Side
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Never
from judge.puzzles.rules.paths import Anchored
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import EachOnce
from judge.puzzles.rules.views import Skyline
from judge.puzzles.rules.where import Marked

_OUTLINE = (
    (-34, 0),
    (-20, -15),
    (0, -17),
    (18, 0),
    (34, -15),
    (34, 15),
    (18, 0),
    (0, 17),
    (-20, 15),
)


class _Fish(Symbol):
    def seen(self, look: Look) -> str:
        look.pop("symbol")
        return "fish"

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        x, y = at
        yield Polygon(tuple((x + i / 110, y + j / 100) for i, j in _OUTLINE), None, GREY, MEDIUM)
        yield Circle((x - 0.16, y - 0.04), 0.03, GREY, None)


class _View(Outside[int]):
    """It stands beside the outlined area, so in a cell of the margin if there is one."""

    def __init__(self, side: Side) -> None:
        super().__init__(side, Digit(1, 9))

    def at(self, index: int, puzzle: Puzzle, further: float = 0) -> XY:
        assert isinstance(puzzle, SkyAnglers)
        return super().at(index, puzzle, -puzzle.margin - 0.05)


class SkyAnglers(Puzzle):
    id = "sky-anglers"
    name = "Sky Anglers"
    text = """
        In the outlined area, write each number from 1 to {tallest} once in every row and column.
        They are the heights of buildings, and a clue outside the area counts those that are taller
        than all in front of them. On each {tallest} sits an angler. Draw a line from each angler to
        a fish of its own, across and down through empty cells. After the angler's cell it has
        {tallest} cells, {counting} the fish's. Lines share no cell, and no building is on a fish.
    """

    tallest = Option(4, "the height of the anglers' buildings, and the length of a line", 1, 9)
    margin = Option(0, "the rings of cells outside the outlined area, open to lines", 0, 4)
    counts_fish = Option(True, "the fish's cell counts towards a line's length")
    cells = InCells(Digit(1, 9))
    fish = InCells(_Fish(fish="f"))
    top = _View("top")
    bottom = _View("bottom")
    left = _View("left")
    right = _View("right")

    @property
    def counting(self) -> str:
        return "counting" if self.counts_fish else "not counting"

    @cached_property
    def area(self) -> list[Sequence[Cell]]:
        inside = slice(self.margin, self.rows - self.margin)
        return [row[inside] for row in self.grid.rows[inside]]

    def views(self) -> Iterator[tuple[Side, int, Sequence[Cell], int]]:
        """Each clue's side and index, its whole row or column from that side, and its count."""
        for side in SIDES:
            for index, count in getattr(self, side).items():
                yield side, index, self.grid.seen_from(side, index), count

    @cached_property
    def clue_cells(self) -> set[Cell]:
        return {line[self.margin - 1] for _, _, line, _ in self.views() if self.margin}

    def validate(self) -> None:
        if self.rows != self.columns or len(self.area) < self.tallest:
            raise BadClue("size", f"the area must be a square of {self.tallest} or more a side")
        for side, index, _, count in self.views():
            if count > self.tallest or not self.margin <= index < self.rows - self.margin:
                raise BadClue(side, f"entry {index + 1}: {count} buildings cannot be seen there")
        for cell, height in self.cells.items():
            if height > self.tallest or cell in self.fish or not any(cell in r for r in self.area):
                raise BadClue("cells", f"{site_name(cell)} cannot hold a {height}", cell[0])
        for cell in self.clue_cells.intersection(self.fish):
            raise BadClue("fish", f"{site_name(cell)} is taken by a clue", cell[0])
        if len(self.fish) < len(self.area):
            raise BadClue("fish", f"{len(self.area)} anglers need a fish each")

    def make_layers(self) -> Iterator[Layer]:
        plots = (cell for row in self.area for cell in row)
        yield writing(Kind.NUMBER, plots, range(1, self.tallest + 1), self.cells, full=False)
        yield lines(filter(self.clue_cells.isdisjoint, self.grid.links))

    def make_rules(self) -> Iterator[Rule]:
        number, line = self.layers["number"], self.layers["line"]
        yield EachOnce(number, self.area).called("rows", "a row repeats or lacks a number")
        columns = zip(*self.area, strict=True)
        yield EachOnce(number, columns).called("columns", "a column repeats or lacks a number")
        inside = slice(self.margin, self.rows - self.margin)
        yield Skyline(number, ((cells[inside], count) for _, _, cells, count in self.views()))
        yield Never(Marked(number), self.fish).called("on-fish", "a building stands on a fish")
        yield Casts(line, number, self.fish)
        yield Clear(line, number, self.fish)
        yield Anchored(line, self.fish).called("caught", "this line leads to no fish")
        yield Reach(line, number, self.fish, self.tallest + (not self.counts_fish))

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        near, far = self.margin, self.rows - self.margin
        yield Polygon(((near, near), (far, near), (far, far), (near, far)), width=BOLD)
