from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from judge.puzzles.boards.layers import Layer, lines
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Look, Number
from judge.puzzles.genres.routes._taut import Taut, one_move_from
from judge.puzzles.puzzle import BadClue, Found, Puzzle, Search
from judge.puzzles.rules.counts import Always, Counts, Something
from judge.puzzles.rules.paths import Anchored, EndAt, LikeToLike
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Visited


class _End(Number):
    def seen(self, look: Look) -> int:
        """Ends are often lettered. A is 1."""
        text = look.pop("text")
        return (
            ord(text) - ord("A") + 1 if len(text) == 1 and "A" <= text <= "Z" else self.parse(text)
        )


class Numberlink(Puzzle):
    id = "numberlink"
    name = "Numberlink"
    pzpr: ClassVar[str | None] = "numlin"
    text = """
        Join each number to its twin by a path from cell centre to cell centre, across or down.
        No cell is used twice, so paths never cross, branch or run through a number.
    """

    fills_all_cells = Option(False, "every cell is on a path")
    cells = InCells(_End(0, 999))

    def instructions(self) -> str:
        empty = "Every cell is used." if self.fills_all_cells else "Cells may stay empty."
        return f"{super().instructions()} {empty}"

    def validate(self) -> None:
        times = Counter(self.cells.values())
        for cell, number in self.cells.items():
            if times[number] != 2:
                found = "has no twin" if times[number] == 1 else f"stands {times[number]} times"
                raise BadClue("cells", f"{site_name(cell)}: {number} {found}", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.geometry.links)

    def make_rules(self) -> Iterator[Rule]:
        if not self.cells:
            yield Something(self.layers["line"])
        line = self.layers["line"]
        yield EndAt(line, self.cells).called(
            "ends", "a path is missing, stops short, branches or runs through a number"
        )
        yield Anchored(line, self.cells).called("anchored", "this line leads to no number")
        yield LikeToLike(line, self.cells)
        if self.fills_all_cells:
            yield Always(Visited(line), self.geometry.cells).called("filled", "a cell is not used")

    def two_solutions(self, search: Search) -> Found:
        if type(self) is not Numberlink:  # A variant's rules may forbid pulling a path taut.
            return super().two_solutions(search)
        line, cells = self.layers["line"], self.grid.cells
        taut = (
            EndAt(line, self.cells),
            Anchored(line, self.cells),
            Taut(line, self.grid, self.cells),
        )
        full, ended = search((*taut, Always(Visited(line), cells)), 2)
        if len(full) == 2 or not ended:
            return full, ended
        gaps = Counts(Visited(line), [(cells, range(len(cells)))])
        gappy, ended = search((*taut, gaps), 1 if full or self.fills_all_cells else 2)
        if not gappy:
            return full, ended
        if self.fills_all_cells:
            found, ended = search(self.rules, 2)
            return found or full, ended
        if len(full + gappy) == 2 or not ended:
            return full + gappy, ended
        return search((*self.rules, one_move_from(gappy[0], line)), 2)
