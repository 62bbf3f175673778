from collections import Counter
from collections.abc import Iterator

from judge.boards.layers import Layer, lines
from judge.boards.sites import site_name
from judge.clues.clue import Option
from judge.clues.placed import InCells
from judge.clues.signs import Look, Number
from judge.puzzle import BadClue, Puzzle
from judge.rules.counts import Always, Something
from judge.rules.paths import Anchored, EndAt, LikeToLike
from judge.rules.rule import Rule
from judge.rules.where import Visited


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
    pzpr = "numlin"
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
