import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.runs import AlongLines
from judge.puzzles.rules.where import Marked

MOST_DIGITS = 6
_TOTAL = Number(0, 10**MOST_DIGITS - 1, unknown=True, size=0.5)
_Progress = tuple[frozenset[int], int, int]


class NumbersAddUp(AlongLines[int]):
    """A line's digits differ, and its runs, each read as one number, have its total."""

    name = "sum"
    message = "the numbers in a line do not add up to their clue"

    def fits(self, clue: int, marks: list[Any]) -> bool:
        numbers = "".join(" " if mark is None else str(mark) for mark in marks).split()
        digits = "".join(numbers)
        return len(set(digits)) == len(digits) and sum(map(int, numbers)) == clue

    def start(self, clue: int) -> _Progress:
        """The digits used, what is left of the total, and the number under way."""
        return frozenset(), clue, 0

    def after(self, clue: int, state: _Progress, mark: Any) -> _Progress | None:
        used, left, number = state
        if mark is None:
            return used, left - number, 0
        number = number * 10 + mark
        return None if mark in used or number > left else (used | {mark}, left, number)

    def ends_well(self, clue: int, state: _Progress) -> bool:
        return state[1] == state[2]


class NoLeadingZero(Rule):
    name = "zero"
    message = "a number of several digits starts with 0"

    def __init__(self, layer: Layer, lines: Sequence[Sequence[Cell]]) -> None:
        self.layer = layer
        self.threes = [three for it in lines for three in zip([None, *it], it, it[1:])]  # noqa: B905

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for before, cell, after in self.threes:
            if before not in marks and marks.get(cell) == 0 and after in marks:
                yield self.fault((cell, after))

    def encode(self, program: Program) -> None:
        filled, zero = Marked(self.layer).literals(program), program.marks(self.layer, 0)
        for before, cell, after in self.threes:
            program.never((-filled[before], zero[cell], filled[after]))


class MagicSummer(LatinSquare):
    id = "magic-summer"
    name = "Magic Summer"
    text = """
        Write digits in some cells, so that every row and column holds each of {listed} once.
        Digits side by side make one number, read rightwards or downwards, and a digit on its own
        is a number too. Only a number of one digit may start with 0. A clue outside the grid adds
        up the numbers in its row or column.
    """

    digits = Option("2014", "the digits that each row and column holds")
    cells = InCells(Number(0, 9))
    top = Outside("top", _TOTAL)
    bottom = Outside("bottom", _TOTAL)
    left = Outside("left", _TOTAL)
    right = Outside("right", _TOTAL)

    @cached_property
    def values(self) -> list[int]:
        digits = re.sub(r"[\s,;]", "", self.digits)
        if not re.fullmatch(rf"[0-9]{{1,{MOST_DIGITS}}}", digits) or len({*digits}) < len(digits):
            raise BadClue("digits", f"must be up to {MOST_DIGITS} different digits, such as 2014")
        return sorted(map(int, digits))

    @property
    def listed(self) -> str:
        return ", ".join(map(str, self.values))

    def impossible(self, clue: int) -> str | None:
        least, most = sum(self.values), int("".join(map(str, self.values[::-1])))
        if least <= clue <= most and (clue - least) % 9 == 0:  # Joining digits adds nines.
            return None
        return f"no numbers made of {self.listed} add up to {clue}"

    def validate(self) -> None:
        for cell, digit in self.cells.items():
            if digit not in self.values:
                cause = f"{site_name(cell)}: {digit} is not one of {self.listed}"
                raise BadClue("cells", cause, cell[0])
        super().validate()

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        if 0 in self.values:
            yield NoLeadingZero(self.written, self.grid.lines)
        yield NumbersAddUp(self.written, ((sorted(line), clue) for line, clue in self.views()))
