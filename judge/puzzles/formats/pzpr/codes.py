"""The ways in which links pack tokens into characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from judge.puzzles.formats.pzpr.sections import DIGITS, Body


def digits(value: int, base: int, length: int = 1) -> str:
    if not 0 <= value < base**length:
        raise ValueError(value)
    return "".join(DIGITS[value // base**power % base] for power in reversed(range(length)))


@dataclass(frozen=True)
class Gapped:
    """Clues one by one. Each letter from `gap` to z stands for one empty place more."""

    take: Callable[[Body], str | None]
    put: Callable[[str], str]
    gap: str = "g"
    padding: int = 0

    @property
    def gaps(self) -> str:
        return DIGITS[DIGITS.index(self.gap) :]

    def read(self, body: Body) -> Sequence[str | None]:
        if body.peek() in self.gaps:
            return [None] * (body.take(self.gaps) + 1)
        return [self.take(body)]

    def empty(self, count: int) -> str:
        longest, rest = divmod(count, len(self.gaps))
        return "z" * longest + (self.gaps[rest - 1] if rest else "")

    def write(self, tokens: Sequence[str | None]) -> str:
        return "".join(
            self.empty(len(list(run))) if token is None else self.put(token) * len(list(run))
            for token, run in groupby(tokens)
        )


@dataclass(frozen=True)
class Single:
    """Every place has its own characters, and an empty one has `blank`."""

    take: Callable[[Body], str | None]
    put: Callable[[str], str]
    blank: str = "."
    padding: int = 0

    def read(self, body: Body) -> Sequence[str | None]:
        return [None if body.took(self.blank) else self.take(body)]

    def write(self, tokens: Sequence[str | None]) -> str:
        return "".join(self.blank if token is None else self.put(token) for token in tokens)


@dataclass(frozen=True)
class Packed:
    """Several places to a character, each empty or one of a few tokens."""

    tokens: tuple[str | None, ...]
    places: int

    @property
    def padding(self) -> int:
        return self.places - 1

    def read(self, body: Body) -> Sequence[str | None]:
        base = len(self.tokens)
        return [
            self.tokens[int(d)] for d in digits(body.number(base**self.places), base, self.places)
        ]

    def write(self, tokens: Sequence[str | None]) -> str:
        row = "".join(str(self.tokens.index(token)) for token in tokens)
        groups = (row[at : at + self.places] for at in range(0, len(row), self.places))
        return "".join(DIGITS[int(g.ljust(self.places, "0"), len(self.tokens))] for g in groups)


def take_hex(body: Body) -> str:
    if body.took("."):
        return "-"
    if body.took("="):
        return str(4096 + body.number(16, 3))
    return str(body.number(16, 2 if body.took("-") else 3 if body.took("+") else 1))


def put_hex(token: str) -> str:
    if token == "-":
        return "."
    value = int(token)
    if value >= 4096:
        return "=" + digits(value - 4096, 16, 3)
    return ("" if value < 16 else "-" if value < 256 else "+") + f"{value:x}"


def take_arrow(body: Body) -> str:
    if body.took("+"):
        return "0,-"
    if body.took("-"):
        return f"{body.number(5)},{body.number(16, 3)}"
    long, direction = divmod(body.number(10), 5)
    return f"{direction},{'-' if not long and body.took('.') else body.number(16, 1 + long)}"


def put_arrow(token: str) -> str:
    direction, number = token.split(",")
    if number == "-" or int(number) < 16:
        return direction + put_hex(number)
    return f"{int(direction) + 5}{digits(int(number), 16, 2)}"


def trailing(tokens: Sequence[str | None]) -> list[tuple[str | None, int]]:
    """Each token with the number of empty places after it. The first, None, is the start."""
    starts = [-1, *(at for at, token in enumerate(tokens) if token is not None)]
    return [
        (tokens[at] if at >= 0 else None, end - at - 1)
        for at, end in zip(starts, [*starts[1:], len(tokens)], strict=True)
    ]


HEX = Gapped(take_hex, put_hex)
BITS = Packed((None, "1"), 5)
THREES = Packed((None, "1", "2"), 3)


class _UpToFour:
    """A digit holds a number from 0 to 4 and up to two empty places after it."""

    padding = 2

    def read(self, body: Body) -> Sequence[str | None]:
        if body.peek() not in DIGITS[:16]:
            return ["-"] if body.took(".") else [None] * (body.take(HEX.gaps) + 1)
        empty, number = divmod(body.number(15), 5)
        return [str(number), *[None] * empty]

    def write(self, tokens: Sequence[str | None]) -> str:
        parts, runs = [], trailing(tokens)
        for count, (token, empty) in enumerate(runs, 1):
            if token is None or token == "-":
                parts.append("." * bool(token) + HEX.empty(empty))
            else:
                held = 2 if count == len(runs) else min(empty, 2)  # As pzprjs ends a grid.
                parts.append(
                    DIGITS["01234".index(token) + 5 * held] + HEX.empty(max(empty - held, 0))
                )
        return "".join(parts)


UP_TO_FOUR = _UpToFour()
