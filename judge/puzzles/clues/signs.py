"""What one clue can be: a number, a letter, a symbol."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from judge.puzzles.boards.drawing import (
    BLACK,
    MEDIUM,
    PALE,
    WHITE,
    XY,
    Circle,
    Polygon,
    Shape,
    Text,
)
from judge.puzzles.boards.symbols import TYPED, draw_symbol

T = TypeVar("T")

UNKNOWN = -1
"""A number clue printed as a question mark."""

Look: TypeAlias = dict[str, str]
"""What a drawing tool such as Penpa+ shows at one place, by part.

`text`; its `arrow` (up, down, left, right), `ring` (white, black) and `colour`; the cell's `fill`
(black, grey, hole or a colour); a `symbol`, as all its names; small text in the corners `nw`, `ne`,
`sw`, `se` and at the sides `up`, `down`, `left`, `right`; the label of its `cage`.
"""


class Sign(ABC, Generic[T]):
    @abstractmethod
    def parse(self, token: str) -> T:
        """Raises ValueError, saying what was expected."""

    def format(self, value: T) -> str:
        return str(value)

    def draw(self, value: T, at: XY) -> Iterator[Shape]:
        yield label(self.format(value), at)

    def is_blank(self, token: str) -> bool:
        return token in (".", "_", "-", "·", "")

    def seen(self, look: Look) -> T:
        """The clue that looks so. Pops the parts that it uses. Raises KeyError or ValueError."""
        return self.parse(look.pop("text"))


def label(text: str, at: XY, size: float = 0.62, colour: str = BLACK) -> Text:
    """Text that fits a cell."""
    return Text(at, text, min(size, 1.35 / max(len(text), 1)), colour)


@dataclass(frozen=True)
class Number(Sign[int]):
    low: int = 0
    high: int = 9999
    unknown: bool = False
    """Whether a question mark may stand for it."""
    size: float = 0.62

    def parse(self, token: str) -> int:
        if token == "?" and self.unknown:
            return UNKNOWN
        if not re.fullmatch(r"\d{1,9}", token) or not self.low <= int(token) <= self.high:
            raise ValueError(f"{token[:20]!r} is not a number from {self.low} to {self.high}")
        return int(token)

    def format(self, value: int) -> str:
        return "?" if value == UNKNOWN else str(value)

    def draw(self, value: int, at: XY) -> Iterator[Shape]:
        yield label(self.format(value), at, self.size)


class Digit(Number):
    """A given of a grid that is filled from 1 up, where people often type 0 for an empty cell."""

    def is_blank(self, token: str) -> bool:
        return token == "0" or super().is_blank(token)


@dataclass(frozen=True)
class Numbers(Sign[tuple[int, ...]]):
    """Several numbers that make one clue, typed as `1,1,3`."""

    each: Number = Number()
    most: int = 50

    def parse(self, token: str) -> tuple[int, ...]:
        values = tuple(self.each.parse(part) for part in token.split(","))
        if len(values) > self.most:
            raise ValueError(f"{token[:20]!r} has more than {self.most} numbers")
        return values

    def format(self, value: tuple[int, ...]) -> str:
        return ",".join(map(self.each.format, value))


class Cluster(Numbers):
    """Up to four numbers in one cell, in no order."""

    _PLACES = (
        (0.62, ((0.0, 0.0),)),
        (0.46, ((-0.17, -0.16), (0.17, 0.16))),
        (0.38, ((-0.22, -0.18), (0.22, -0.18), (0.0, 0.2))),
        (0.36, ((0.0, -0.25), (-0.26, 0.0), (0.26, 0.0), (0.0, 0.25))),
    )

    def parse(self, token: str) -> tuple[int, ...]:
        return tuple(sorted(super().parse(token)))

    def seen(self, look: Look) -> tuple[int, ...]:
        text = look.pop("text")
        return self.parse(",".join(re.findall(r"[^\s,]+" if " " in text else r"[^,]", text)))

    def draw(self, value: tuple[int, ...], at: XY) -> Iterator[Shape]:
        size, places = self._PLACES[len(value) - 1]
        for number, (dx, dy) in zip(value, places, strict=True):
            yield Text((at[0] + dx, at[1] + dy), self.each.format(number), size)


@dataclass(frozen=True)
class Letter(Sign[str]):
    size: float = 0.62

    def parse(self, token: str) -> str:
        if not re.fullmatch(r"[A-Za-z]", token):
            raise ValueError(f"{token[:20]!r} is not a letter from A to Z")
        return token.upper()

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield label(value, at, self.size)


_SLANTS = {"up-left": "nw", "up-right": "ne", "down-left": "sw", "down-right": "se"}


class Symbol(Sign[str]):
    """One of a few named signs, typed by its name or its character."""

    def __init__(self, *names: str, **typed: str) -> None:
        self.typed = {name: TYPED[name] for name in names} | typed

    def parse(self, token: str) -> str:
        for name, character in self.typed.items():
            if token.lower() in (name, character):
                return name
        choices = ", ".join(f"{character} ({name})" for name, character in self.typed.items())
        raise ValueError(f"{token[:20]!r} is not one of {choices}")

    def format(self, value: str) -> str:
        return self.typed.get(value, value)

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        return draw_symbol(value, at)

    def is_blank(self, token: str) -> bool:
        return token not in self.typed.values() and super().is_blank(token)

    def seen(self, look: Look) -> str:
        if "symbol" not in look:
            if look.get("fill") in ("black", "grey", "hole") and "block" in self.typed:
                del look["fill"]
                return "block"
            return super().seen(look)
        names = look.pop("symbol").split()
        if "up" in self.typed:
            ways = (name.removeprefix("arrow-") for name in names if name.startswith("arrow-"))
            names = [_SLANTS.get(way, way) for way in ways] or names
        if "blob" in names and self.typed.keys() == {"circle", "cross"}:
            return "cross"  # Such puzzles are often set in white and black circles.
        return self.parse(next((name for name in names if name in self.typed), names[0]))


class Disc(Symbol):
    """A white or black circle: a pearl, or a dot between cells."""

    def __init__(self, radius: float = 0.33) -> None:
        super().__init__(white="o", black="@")
        self.radius = radius

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield Circle(at, self.radius, WHITE if value == "white" else BLACK, BLACK, MEDIUM)


def cell_fill(at: XY, colour: str) -> Polygon:
    x, y = at
    corners = (x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)
    return Polygon(corners, colour, None)


class Block(Number):
    """A black cell, typed as its number or as `#`, which is UNKNOWN."""

    def parse(self, token: str) -> int:
        return UNKNOWN if token == "#" else super().parse(token)

    def format(self, value: int) -> str:
        return "#" if value == UNKNOWN else str(value)

    def seen(self, look: Look) -> int:
        dark = look.get("fill") in ("black", "grey", "hole") and look.pop("fill")
        dark = (look.get("ring") == "black" and look.pop("ring")) or dark
        text = look.pop("text", "?") if dark else look.pop("text")
        return self.parse("#" if dark and text == "?" else text)

    def draw(self, value: int, at: XY) -> Iterator[Shape]:
        yield cell_fill(at, BLACK)
        if value != UNKNOWN:
            yield label(str(value), at, self.size, WHITE)


class Circled(Number):
    """A number in a circle, which grows with the `size` of its type."""

    def draw(self, value: int, at: XY) -> Iterator[Shape]:
        yield Circle(at, self.size * 0.75, WHITE, BLACK, MEDIUM * 0.75)
        yield from super().draw(value, at)


class Grey(Symbol):
    """A cell that is printed grey, and is written in like any other."""

    def __init__(self) -> None:
        super().__init__(grey="#")

    def seen(self, look: Look) -> str:
        look.pop("fill")
        return "grey"

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield cell_fill(at, PALE)
