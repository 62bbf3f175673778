import re
from collections.abc import Iterator, Mapping

from judge.puzzles.boards.drawing import BLACK, BOLD, GREY, Circle, Shape, Stroke, Text
from judge.puzzles.boards.layers import Answer, Layer, borders
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.listed import Listed
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.signs import UNKNOWN, Number, Sign
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.figures import (
    Figure,
    Figures,
    FiguresApart,
    OnlyFigures,
    penned,
    points_of,
    turns,
)
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


class Penned(Sign[tuple[int, str]]):
    """A digit and the moves of a pen that draws it, up, down, left or right."""

    def parse(self, token: str) -> tuple[int, str]:
        if not (match := re.fullmatch(r"(\d)[:=]([UDLR]{1,20})", token.upper())):
            raise ValueError(f"{token[:20]!r} is not a digit and up to 20 moves, such as 2:RDLDR")
        return int(match[1]), match[2]

    def format(self, value: tuple[int, str]) -> str:
        return f"{value[0]}:{value[1]}"


class Totals(Rule):
    """The digits that cross a row or column add up to its clue. Unless `summed`, each counts 1."""

    def __init__(
        self, digits: Figures, rows: Mapping[int, int], columns: Mapping[int, int], *, summed: bool
    ) -> None:
        self.digits = digits
        self.lines: list[tuple[list[Cell], dict[Figure, int], int]] = []
        for axis, clues in enumerate((rows, columns)):
            crossed = {f: {a[axis] for a, b in f if a[axis] != b[axis]} for f in digits.values}
            for index, total in clues.items():
                cells = list((digits.grid.rows, digits.grid.columns)[axis][index])
                crossing = [figure for figure, lines in crossed.items() if index in lines]
                weights = {figure: digits.values[figure] if summed else 1 for figure in crossing}
                if total != UNKNOWN:
                    self.lines.append((cells, weights, total))

    def faults(self, answer: Answer) -> Iterator[Fault]:
        shown = self.digits.shown(answer)
        for cells, weights, total in self.lines:
            if sum(weights.get(figure, 0) for figure in shown) != total:
                yield self.fault(cells)

    def encode(self, program: Program) -> None:
        shown = self.digits.literals(program)
        for _, weights, total in self.lines:
            weighted = [(shown[figure], weight) for figure, weight in weights.items() if weight]
            program.either([program.at_least(total, weighted)])
            program.never([program.at_least(total + 1, weighted)])


class Digitile(Puzzle):
    id = "digitile"
    name = "Digitile"
    ruling = "dots"
    text = """
        Draw digits from dot to dot, in the shapes shown under the grid. Use each any number of
        times, turned as you like, but never flipped or at another size. No two digits share even a
        dot. A number above or on the left counts the digits in its column or row; one below or on
        the right is their sum. A digit is in a row if it has an upright line in that row, and in a
        column if it has a level line in that column.
    """

    digits = Listed(Penned())
    digits.default = (2, "RDLDR"), (0, "RDDLUU"), (1, "DD"), (4, "DRUDD")
    top = Outside("top", Number(0, unknown=True))
    left = Outside("left", Number(0, unknown=True))
    bottom = Outside("bottom", Number(0, unknown=True))
    right = Outside("right", Number(0, unknown=True))

    def validate(self) -> None:
        if not 1 <= len(self.digits) <= 10:
            raise BadClue("digits", "there must be from 1 to 10")
        values: dict[Figure, int] = {}
        for value, moves in self.digits:
            for turn in turns(penned(moves)):
                if values.setdefault(turn, value) != value:
                    raise BadClue("digits", f"{values[turn]} and {value} look alike when turned")
        most = max(values.values())
        Digitile.top.at_most(self.rows + 1, self)
        Digitile.left.at_most(self.columns + 1, self)
        Digitile.bottom.at_most(most * (self.rows + 1), self)
        Digitile.right.at_most(most * (self.columns + 1), self)

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        x, y, scale = 0.0, self.rows + 1.8, 0.6
        for value, moves in self.digits:
            figure = penned(moves)
            at = {(r, c): (x + c * scale, y + r * scale) for r, c in points_of(figure)}
            right = max(across for across, _ in at.values())
            yield Text(((x + right) / 2, y - 0.35), str(value), 0.32, GREY)
            yield from (Stroke((at[a], at[b]), BOLD * 0.7) for a, b in sorted(figure))
            yield from (Circle(point, 0.06, BLACK, None) for point in at.values())
            x = right + 0.8

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.borders)

    def make_rules(self) -> Iterator[Rule]:
        shapes = {penned(moves): value for value, moves in self.digits}
        digits = Figures(self.layers["border"], self.grid, shapes)
        yield OnlyFigures(digits)
        yield FiguresApart(digits).called("apart", "two digits touch")
        yield Totals(digits, self.left, self.top, summed=False).called(
            "counts", "a row or column has the wrong number of digits"
        )
        yield Totals(digits, self.right, self.bottom, summed=True).called(
            "sums", "the digits of a row or column have the wrong sum"
        )
