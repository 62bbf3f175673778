import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from judge.puzzles.boards.drawing import GREY, XY, Polygon, Shape, Text
from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Digit, Number
from judge.puzzles.geometries.panels import Panels
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.tuples import Tuples
from judge.puzzles.rules.values import Distinct


@cache
def ways_to_make(highest: int, length: int, whole: bool) -> Mapping[Fraction, set[tuple[int, ...]]]:
    """By result, the rows of digits that some operators take there, working from the left."""
    ways = defaultdict(set)
    for digits in product(range(1, highest + 1), repeat=length):
        results = {Fraction(digits[0])}
        for n in digits[1:]:
            results = {it for r in results for it in (r + n, r - n, r * n, r / n)}
            results = {r for r in results if not whole or (r >= 0 and r.denominator == 1)}
        for result in results:
            ways[result].add(digits)
    return dict(ways)


class Results(Outside[int]):
    def at(self, index: int, puzzle: Puzzle, further: float = 0) -> XY:
        if self.side == "right":
            return 2 * puzzle.columns + 0.3 + further, 2 * index + 0.5
        return 2 * index + 0.5, 2 * puzzle.rows + 0.3 + further

    def draw(self, value: Mapping[int, int], puzzle: Puzzle) -> Iterator[Shape]:
        yield from super().draw(value, puzzle)
        yield from (Text(self.at(index, puzzle, -0.85), "=") for index in value)


def starburst(x: float, y: float) -> Polygon:
    rays = ((0.22 if i % 2 else 0.34, i * math.pi / 8) for i in range(16))
    return Polygon(tuple((x + r * math.cos(a), y + r * math.sin(a)) for r, a in rays), None, GREY)


class CrossMath(Puzzle):
    id = "cross-math"
    name = "Cross Math"
    text = """
        Write each digit from 1 to {highest} in one box. It must be possible to put +, –, × or ÷ on
        each star so that every equation is true. Work from left to right or from top to bottom,
        with no operator going before another. {on_the_way} You need not write the operators.
    """

    whole = Option(False, "whether each step must give a whole number, 0 or more")
    cells = InCells(Digit(1, 9))
    right = Results("right", Number(0, 999))
    bottom = Results("bottom", Number(0, 999))

    @property
    def highest(self) -> int:
        return self.rows * self.columns

    @property
    def on_the_way(self) -> str:
        return f"{'No' if self.whole else 'A'} step may give a fraction or a negative number."

    def make_geometry(self) -> Panels:
        return Panels(1, 1, self.rows, self.columns)

    def equations(self) -> Iterator[tuple[str, Sequence[Cell], set[tuple[int, ...]]]]:
        for side, lines in (("right", self.grid.rows), ("bottom", self.grid.columns)):
            ways = ways_to_make(self.highest, len(lines[0]), self.whole)
            for index, result in getattr(self, side).items():
                if result not in ways:
                    raise BadClue(side, f"entry {index + 1}: no digits make {result}")
                yield side, lines[index], ways[result]

    def validate(self) -> None:
        if not {self.rows, self.columns} <= {2, 3}:
            raise BadClue("size", f"{self.name} has 2 or 3 boxes a side")
        for (r, c), digit in self.cells.items():
            if digit > self.highest:
                cause = f"{site_name((r // 2, c // 2))}: {digit} is above {self.highest}"
                raise BadClue("cells", cause, r // 2)
        list(self.equations())

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.grid.cells, range(1, self.highest + 1), self.cells)

    def make_rules(self) -> Iterator[Rule]:
        number = self.layers["number"]
        yield Distinct(number, [self.grid.cells]).called("once", "a digit is used twice")
        for side, each in (("right", "row"), ("bottom", "column")):
            equations = ((line, ways) for at, line, ways in self.equations() if at == side)
            yield Tuples(number, equations).called(
                f"{each}s", f"no operators make a {each}'s equation true"
            )

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        for r, c in product(range(self.grid.height), range(self.grid.width)):
            if (r + c) % 2:
                yield starburst(c + 0.5, r + 0.5)
