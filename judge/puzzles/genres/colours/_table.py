"""One grid on a table, with a player and a pen on each side.

A pen's clues are named by the pen and the side of the sheet, as `green_right`. They are typed as
they stand on the upright sheet, whichever way they are turned in print.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from types import MethodType
from typing import Any, ClassVar

from judge.puzzles.boards.drawing import XY, Shape, Text
from judge.puzzles.boards.layers import PENS, Kind, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.signs import Look, Sign
from judge.puzzles.geometries.grid import Side
from judge.puzzles.puzzle import BadClue, Found, Puzzle, Search
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Unmarked

CLOCKWISE: tuple[Side, ...] = ("bottom", "left", "top", "right")
SEATS: Mapping[str, Side] = dict(zip(PENS, CLOCKWISE, strict=True))
_STACKED = 0.55


def _turn(pen: str) -> int:
    return 90 * CLOCKWISE.index(SEATS[pen])


def _inked(sign: Sign[Any], pen: str) -> Sign[Any]:
    """The same sign, but seen in a drawing only where it has this pen's colour."""

    def seen(self: Sign[Any], look: Look) -> Any:
        if look.pop("colour", "black") != pen:
            raise KeyError(pen)
        return sign.seen(look)

    inked = copy(sign)
    object.__setattr__(inked, "seen", MethodType(seen, inked))
    return inked


class PenClues(Outside[Any]):
    """One pen's clues, `quarters` clockwise round the grid from its seat. The table draws them."""

    def __init__(self, pen: str, quarters: int, sign: Sign[Any]) -> None:
        side = CLOCKWISE[(CLOCKWISE.index(SEATS[pen]) + quarters) % 4]
        super().__init__(side, _inked(sign, pen), quarters - 1)
        self.pen = pen
        self.name = f"{pen}_{side}"

    def draw(self, value: Mapping[int, Any], puzzle: Puzzle) -> Iterator[Shape]:
        return iter(())


class TableForFour(Puzzle):
    sign: ClassVar[Sign[Any]]
    quarters: ClassVar[tuple[int, ...]] = (1, 2)
    """Where a player's clues stand: to their left, and at the far side."""

    pens = Option(4, "how many pens play, in the order red, green, blue, black", 1, 4)

    def __init_subclass__(cls) -> None:
        for pen in PENS:
            for quarters in cls.quarters:
                clue = PenClues(pen, quarters, cls.sign)
                setattr(cls, clue.name, clue)

    @abstractmethod
    def pen_rules(self, pen: str, marked: Marked) -> Iterator[Rule]: ...

    @abstractmethod
    def cells_each(self) -> int:
        """How many cells each pen fills."""

    def room_for(self, clue: Any) -> int:
        """The length of line that a clue needs."""
        return int(clue)

    @property
    def playing(self) -> list[str]:
        return list(PENS)[: self.pens]

    def margins(self) -> list[tuple[PenClues, Mapping[int, Any]]]:
        """The clues outside the grid, from the innermost band outwards."""
        clues = [clue for clue in self.declared().values() if isinstance(clue, PenClues)]
        found = [(clue, getattr(self, clue.name)) for clue in sorted(clues, key=lambda c: c.rank)]
        return [(clue, values) for clue, values in found if values]

    def clued(self, pen: str) -> Iterator[tuple[Side, Sequence[Cell], Any]]:
        """Each of a pen's clues, with its side and its line as seen from there."""
        for clue, values in self.margins():
            for index, value in values.items() if clue.pen == pen else ():
                yield clue.side, self.grid.seen_from(clue.side, index), value

    def line_counts(self, pen: str, marked: Marked) -> Rule:
        counts = Counts(marked, ((line, n) for _, line, n in self.clued(pen)))
        return counts.called("line-count", "a row or column does not match its number")

    def instructions(self) -> str:
        return (
            "Each player sits at the side that names their pen and writes with that pen alone. A "
            "clue outside the grid is only for the player whose colour it has. "
            f"{super().instructions()} Different colours may touch, but never share a cell. Mark "
            f"each colour's {self.cells_each()} cells clearly, in any way."
        )

    def validate(self) -> None:
        if (needed := self.pens * self.cells_each()) > self.rows * self.columns:
            raise BadClue("size", f"the pens need {needed} cells, which is more than the grid has")
        for clue, values in self.margins():
            if clue.pen not in self.playing:
                raise BadClue(clue.name, f"the {clue.pen} pen does not play")
            line = "column" if clue.side in ("top", "bottom") else "row"
            for index, value in values.items():
                if self.room_for(value) > len(self.grid.seen_from(clue.side, index)):
                    raise BadClue(clue.name, f"{line} {index + 1} has no room for its clue")

    def given_colours(self) -> Mapping[Cell, str]:
        return {}

    def make_layers(self) -> Iterator[Layer]:
        yield Layer(
            "colour", Kind.COLOUR, self.grid.cells, tuple(self.playing), self.given_colours()
        )

    def make_rules(self) -> Iterator[Rule]:
        for pen in self.playing:
            yield from self.pen_rules(pen, Marked(self.layers["colour"], pen))

    def two_solutions(self, search: Search) -> Found:
        # The rules imply how few cells stay empty, but the solver is slow to see it.
        spare = len(self.grid.cells) - self.pens * self.cells_each()
        empty = Counts(Unmarked(self.layers["colour"]), [(self.grid.cells, spare)])
        return search((*self.rules, empty), 2)

    def _beside(self, side: Side, along: float, out: float) -> XY:
        return {
            "top": (along, -out),
            "bottom": (along, self.rows + out),
            "left": (-out, along),
            "right": (self.columns + out, along),
        }[side]

    def draw(self) -> Iterator[Shape]:
        yield from self.geometry.draw()
        depth = dict.fromkeys(CLOCKWISE, 0.0)
        for clue, values in self.margins():
            side = clue.side
            stacks = {i: clue.sign.format(value).split(",") for i, value in values.items()}
            for index, stack in stacks.items():
                for place, text in enumerate(stack[::-1] if side in ("top", "left") else stack):
                    at = self._beside(side, index + 0.5, depth[side] + 0.5 + place * _STACKED)
                    yield Text(at, text, 0.5, PENS[clue.pen], bold=True, turn=_turn(clue.pen))
            depth[side] += 0.2 + _STACKED * max(map(len, stacks.values()))
        for pen in self.playing:
            side = SEATS[pen]
            middle = (self.columns if side in ("top", "bottom") else self.rows) / 2
            at = self._beside(side, middle, depth[side] + 0.65)
            yield Text(at, f"{pen.upper()} PEN", 0.4, PENS[pen], bold=True, turn=_turn(pen))
        for other in self.declared().values():
            for shape in other.draw(getattr(self, other.name), self):
                yield _lowered(shape, depth["bottom"] + 0.9) if isinstance(other, Bank) else shape


def _lowered(shape: Any, by: float) -> Any:
    if hasattr(shape, "points"):
        return replace(shape, points=tuple((x, y + by) for x, y in shape.points))
    name = "at" if isinstance(shape, Text) else "centre"
    x, y = getattr(shape, name)
    return replace(shape, **{name: (x, y + by)})
