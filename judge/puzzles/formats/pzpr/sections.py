"""The sections that the body of a puzz.link URL is made of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from judge.puzzles.formats.pzpr.places import Places
from judge.puzzles.formats.pzpr.tokens import Contents, Unsupported
from judge.refusal import Refusal

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


class CutOff(Exception):
    """The body, or its part before a slash, ends too early."""


class Body:
    """A link's body, and how much of it has been read."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def peek(self) -> str:
        """The next character, or nothing at the end or at a slash."""
        return self.text[self.at : self.at + 1].strip("/")

    def take(self, allowed: str) -> int:
        """The next character's position among the allowed ones."""
        if not (character := self.peek()):
            raise CutOff
        self.at += 1
        if character not in allowed:
            raise self.refusal(f"{character!r} cannot stand here")
        return allowed.index(character)

    def took(self, character: str) -> bool:
        found = self.text.startswith(character, self.at)
        self.at += found
        return found

    def number(self, base: int, length: int = 1) -> int:
        value = 0
        for _ in range(length):
            value = value * base + self.take(DIGITS[:base])
        return value

    def slash(self, wanted: str) -> None:
        if not self.took("/"):
            self.finish()
            raise Refusal(f"the link is cut off before {wanted}")

    def word(self) -> str:
        word = self.text[self.at :].partition("/")[0] if self.peek() else ""
        self.at += len(word)
        return word

    def count(self, wanted: str) -> int:
        if not (word := self.word()):
            raise Refusal(f"the link is cut off before {wanted}")
        if not re.fullmatch(r"[0-9]{1,6}", word):
            raise self.refusal(f"{word[:20]!r} is not {wanted}")
        return int(word)

    def finish(self) -> None:
        if rest := self.text[self.at :].rstrip("/"):
            raise Refusal(
                f"the link holds more than a grid of its size: {rest[:20]!r} is left over"
            )

    def refusal(self, cause: str) -> Refusal:
        return Refusal(f"character {self.at} after the link's size: {cause}")


class Code(Protocol):
    """A way to pack tokens into characters. None is an empty place."""

    @property
    def padding(self) -> int:
        """How many empty places the last character may add."""

    def read(self, body: Body) -> Sequence[str | None]:
        """The next place or places."""

    def write(self, tokens: Sequence[str | None]) -> str: ...


class Section(Protocol):
    def decode(self, body: Body, contents: Contents) -> None: ...
    def encode(self, contents: Contents) -> str: ...


@dataclass(frozen=True)
class Run:
    """One token for each of some places."""

    code: Code
    places: Places
    what: str = "the grid"
    optional: bool = False
    open_ended: bool = False
    """Whether the last character may state a token just beyond the last place."""

    def decode(self, body: Body, contents: Contents) -> None:
        if self.optional and not body.peek():
            return
        rows = self.places(contents)
        places = [(r, c, *place) for r, row in enumerate(rows, 1) for c, place in enumerate(row, 1)]
        done = 0
        while done < len(places):
            try:
                found = self.code.read(body)
                for token, (_, _, site, tokens) in zip(
                    found, places[done : done + 40], strict=False
                ):
                    if token is not None:
                        tokens.read(contents, site, token)
            except CutOff:
                r, c, *_ = places[done]
                row = f"row {r}, " if len(rows) > 2 else ""
                raise Refusal(
                    f"the link is cut off in {self.what}, at {row}entry {c if row else done + 1}: "
                    f"{len(places) - done} of {len(places)} places are missing"
                ) from None
            except ValueError as error:
                raise body.refusal(f"the clue {error} cannot stand in {self.what}") from None
            except Unsupported as error:
                raise body.refusal(f"{error} is not supported") from None
            beyond = found[len(places) - done :]
            if len(beyond) > (self.open_ended if any(beyond) else self.code.padding):
                raise body.refusal(f"this runs past the end of {self.what}")
            done += len(found)

    def tokens(self, contents: Contents) -> Iterator[str | None]:
        return (tokens.write(contents, at) for row in self.places(contents) for at, tokens in row)

    def encode(self, contents: Contents) -> str:
        tokens = list(self.tokens(contents))
        return "" if self.optional and not any(tokens) else self.code.write(tokens)


@dataclass(frozen=True)
class CountPart:
    """An option that comes before a slash."""

    name: str

    def decode(self, body: Body, contents: Contents) -> None:
        contents.clues[self.name] = body.count(f"the number of {self.name}")
        body.slash("the grid")

    def encode(self, contents: Contents) -> str:
        return f"{contents.clues[self.name]}/"
