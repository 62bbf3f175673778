"""A genre declares its clues and options as class attributes; a puzzle holds their values."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Generic, Self, TypeVar, overload

from judge.puzzles.boards.drawing import Shape
from judge.puzzles.clues.table import Mistyped

if TYPE_CHECKING:
    from judge.puzzles.puzzle import Puzzle

T = TypeVar("T")
Setting = TypeVar("Setting", bool, int, str)


class Clue(ABC, Generic[T]):
    name: str
    default: T
    under = False
    """Whether it is drawn before the grid's lines."""
    secret = False
    """Whether it tells the solution, so that nothing printed may depend on it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, puzzle: None, owner: type) -> Self: ...
    @overload
    def __get__(self, puzzle: object, owner: type) -> T: ...
    def __get__(self, puzzle: object, owner: type) -> "T | Self":
        return self if puzzle is None else self.default  # A stated value is on the puzzle itself.

    @abstractmethod
    def read(self, raw: object, puzzle: "Puzzle") -> T:
        """From its value in a puzzle file. Raises Mistyped."""

    @abstractmethod
    def write(self, value: T, puzzle: "Puzzle") -> object:
        """Its value in a puzzle file."""

    def checked(self, value: T, puzzle: "Puzzle") -> T:
        """Hold a value from elsewhere to the same limits as a typed one."""
        return self.read(self.write(value, puzzle), puzzle)

    def draw(self, value: T, puzzle: "Puzzle") -> Iterator[Shape]:
        return iter(())


class Option(Clue[Setting]):
    """A parameter of a genre. A number lies from `low` to `high`."""

    def __init__(self, default: Setting, meaning: str, low: int = 0, high: int = 99) -> None:
        self.default: Setting = default
        self.meaning = meaning
        self.low = low
        self.high = high

    def read(self, raw: object, puzzle: "Puzzle") -> Setting:
        text = str(raw).strip()
        if isinstance(self.default, bool):
            if text.lower() not in ("true", "yes", "1", "on", "false", "no", "0", "off"):
                raise Mistyped("must be true or false")
            return text.lower() in ("true", "yes", "1", "on")
        if isinstance(self.default, int):
            if not (text.isdecimal() and len(text) < 10 and self.low <= int(text) <= self.high):
                raise Mistyped(f"must be a whole number from {self.low} to {self.high}")
            return int(text)
        if isinstance(raw, bool | list | dict) or len(text) > 200:
            raise Mistyped("must be a short text")
        return text

    def write(self, value: Setting, puzzle: "Puzzle") -> object:
        return value
