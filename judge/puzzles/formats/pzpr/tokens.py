"""What the tokens of a pzprv3 file mean. Links are decoded to the same tokens."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from judge.puzzles.boards.layers import Answer
from judge.puzzles.clues.signs import UNKNOWN

DIRECTIONS = ("", "up", "down", "left", "right")


class Unsupported(Exception):
    """Something that pzprjs can state and we cannot, by its name."""


@dataclass
class Contents:
    """A board on its way in or out. The size is the one that pzprjs states."""

    rows: int
    columns: int
    clues: dict[str, Any] = field(default_factory=dict)
    answer: Answer = field(default_factory=dict)


@dataclass(frozen=True)
class Spelling:
    """Both ways raise ValueError or LookupError for what they do not cover."""

    parse: Callable[[str], Any]
    spell: Callable[[Any], str]

    def after(self, prefix: str) -> "Spelling":
        def parse(token: str) -> Any:
            if not token.startswith(prefix):
                raise ValueError(token)
            return self.parse(token[len(prefix) :])

        return Spelling(parse, lambda value: prefix + self.spell(value))


def whole(token: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", token):
        raise ValueError(token)
    return int(token)


def named(values: Mapping[str, object]) -> Spelling:
    """A few fixed tokens. The first for each value is the one written."""
    tokens = {value: token for token, value in reversed(list(values.items()))}
    return Spelling(values.__getitem__, tokens.__getitem__)


WHOLE = Spelling(whole, str)
NUMBER = Spelling(
    lambda token: UNKNOWN if token in ("-", "?") else whole(token),
    lambda value: "-" if value == UNKNOWN else str(value),
)


def _arrow(token: str) -> tuple[str, int]:
    direction, number = token.split(",")
    return DIRECTIONS[whole(direction)], NUMBER.parse(number)


ARROW = Spelling(_arrow, lambda clue: f"{DIRECTIONS.index(clue[0])},{NUMBER.spell(clue[1])}")


@dataclass(frozen=True)
class Meaning:
    """A clue or a layer that a token may belong to."""

    name: str
    spelling: Spelling
    is_mark: bool = False

    def table(self, contents: Contents) -> dict[str, Any]:
        return contents.answer if self.is_mark else contents.clues


@dataclass(frozen=True)
class Tokens:
    """What may stand at a place. Meanings are tried in order."""

    meanings: tuple[Meaning, ...] = ()
    blank: str = "."
    notes: str = ""
    """A pattern for the solver's notes, which are taken out of a token."""
    refused: Mapping[str, str] = field(default_factory=dict)
    """Patterns of tokens that we do not support, with their names."""

    def __or__(self, other: "Tokens") -> "Tokens":
        return replace(self, meanings=self.meanings + other.meanings)

    def noting(self, notes: str, blank: str = ".") -> "Tokens":
        return replace(self, notes=notes, blank=blank)

    def refusing(self, refused: Mapping[str, str]) -> "Tokens":
        return replace(self, refused=refused)

    def read(self, contents: Contents, site: object, token: str) -> None:
        if len(token) > 60:
            raise ValueError(token)
        bare = re.sub(self.notes, "", token) if self.notes else token
        if bare in ("", self.blank):
            return
        for pattern, name in self.refused.items():
            if re.fullmatch(pattern, bare):
                raise Unsupported(name)
        for meaning in self.meanings:
            try:
                value = meaning.spelling.parse(bare)
            except (ValueError, LookupError):
                continue
            meaning.table(contents).setdefault(meaning.name, {})[site] = value
            return
        raise ValueError(token)

    def write(self, contents: Contents, site: object) -> str | None:
        """None for an empty place, and for a value with no token: reading back finds the loss."""
        for meaning in self.meanings:
            try:
                return meaning.spelling.spell(meaning.table(contents)[meaning.name][site])
            except (ValueError, LookupError):
                continue
        return None


def clue(name: str, spelling: Spelling = NUMBER) -> Tokens:
    return Tokens((Meaning(name, spelling),))


def mark(layer: str, spelling: Spelling) -> Tokens:
    return Tokens((Meaning(layer, spelling, is_mark=True),))


def ignored(blank: str = ".") -> Tokens:
    return Tokens(blank=blank, notes=r".+")


PENCIL = r"^[-+=%c](?=\[|$)|\[.*\]$"
"""Small signs in a cell, and the candidates that follow in brackets."""

NUMBER_CLUES = clue("cells")
DISCS = clue("cells", named({"1": "white", "2": "black"}))
SHADE = mark("shade", named({"#": 1})).noting(PENCIL)
WRITTEN = mark("number", WHOLE).noting(PENCIL)
LINE = mark("line", named({"1": 1, "2": 1})).noting("^-1$", "0")
BORDER = mark("border", named({"1": 1, "2": 1})).noting("^-1$", "0")  # 2 has a note on it.
