"""What an answer key's file holds beside its drawing."""

import base64
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from judge.puzzles.boards.layers import HALVES, PENS, STROKES, Answer, Kind
from judge.puzzles.boards.sites import Value, site_name
from judge.puzzles.boards.symbols import TYPED
from judge.puzzles.clues.clue import Clue, Option
from judge.puzzles.clues.signs import Sign
from judge.puzzles.clues.table import Mistyped
from judge.puzzles.formats.typed_marks import read_marks, write_marks
from judge.puzzles.puzzle import Puzzle

LARGEST_PICTURE = 700_000
"""In bytes. Written out in its puzzle's file, it must leave that within its own limit."""
_MOST_SOLUTIONS = 20
_LONGEST_TASK = 2000


class Prose(Option[str]):
    def read(self, raw: object, puzzle: Puzzle) -> str:
        text = " ".join(raw.split()) if isinstance(raw, str) else "\0"
        if len(text) > _LONGEST_TASK or re.search(r"[\0-\x1f\ud800-\udfff]", text):
            raise Mistyped(f"must be a text of at most {_LONGEST_TASK:,} characters")
        return text


class Word(Sign[str]):
    def parse(self, token: str) -> str:
        if len(token) > 8 or not token.isprintable():
            raise ValueError(f"{token[:20]!r} is not a clue of at most 8 characters")
        return token

    def is_blank(self, token: str) -> bool:
        return token != "-" and super().is_blank(token)


class Marks(NamedTuple):
    """A kind of mark, and the values that it may take."""

    kind: Kind
    values: tuple[Value, ...]


def parse_marks(text: str) -> list[Marks]:
    """From such as `shade, number 1-6, symbol circle cross`. Raises ValueError."""
    stated: dict[Kind, list[str]] = {}
    for word in re.findall(r"[^\s,;]+", re.sub(r"\s*[-\N{EN DASH}]\s*", "-", text.lower())):
        if (name := word.removesuffix("s")) in list(Kind):
            if name in stated:
                raise ValueError(f"{name} is given twice")
            stated[Kind(name)] = []
        elif stated:
            stated[list(stated)[-1]].append(word)
        else:
            raise ValueError(f"{word[:20]!r} is not one of {', '.join(Kind)}")
    return [Marks(kind, _values(kind, words)) for kind, words in stated.items()]


def _values(kind: Kind, words: list[str]) -> tuple[Value, ...]:
    choices: dict[Kind, tuple[Value, ...]] = {
        Kind.NUMBER: tuple(range(100)),
        Kind.LETTER: tuple("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        Kind.SYMBOL: tuple(TYPED),
        Kind.STROKE: tuple(STROKES),
        Kind.COLOUR: tuple(PENS),
        Kind.HALF: tuple(HALVES),
        Kind.LINE: (1, 2),
    }
    every = choices.get(kind, (1,))
    if not words:
        return {Kind.NUMBER: every[:10], Kind.LINE: (1,)}.get(kind, every)
    names = [str(value).lower() for value in every]
    chosen: set[Value] = set()
    for word in words:
        first, _, last = word.partition("-")
        last = last or first
        if first not in names or last not in names or names.index(first) > names.index(last):
            span = ", ".join(names) if len(names) < 10 else f"{every[0]}-{every[-1]}"
            raise ValueError(f"{word[:20]!r} is neither a kind of mark nor a {kind} ({span})")
        chosen.update(every[names.index(first) : names.index(last) + 1])
    return tuple(value for value in every if value in chosen)


class Solutions(Clue[tuple[Answer, ...]]):
    """Tables like a file's answer. Declare it last, since it needs the layers."""

    secret = True

    def __init__(self) -> None:
        self.default = ()

    def read(self, raw: object, puzzle: Puzzle) -> tuple[Answer, ...]:
        tables: list[Any] = raw if isinstance(raw, list) else [raw]
        if len(tables) > _MOST_SOLUTIONS or not all(isinstance(it, Mapping) for it in tables):
            raise Mistyped(f"must be up to {_MOST_SOLUTIONS} tables, each begun by [[solution]]")
        solutions = []
        for number, table in enumerate(tables, 1):
            solution: Answer = {name: {} for name in puzzle.layers}
            for key, text in table.items():
                name = key.strip().lower()
                try:
                    if name not in puzzle.layers:
                        raise Mistyped(f'needs to be named in [options], as marks = "{name[:20]}"')
                    if solution[name]:
                        raise Mistyped("is given twice")
                    solution[name] = read_marks(text, puzzle.layers[name], puzzle.geometry)
                except Mistyped as error:
                    raise Mistyped(f"number {number}: {name[:20]}: {error}") from None
            solutions.append(solution)
        return self.checked(tuple(solutions), puzzle)

    def checked(self, value: tuple[Answer, ...], puzzle: Puzzle) -> tuple[Answer, ...]:
        for number, solution in enumerate(value, 1):
            if not any(solution.values()):
                raise Mistyped(f"number {number} has no marks, so a blank sheet would be right")
            for name, layer in puzzle.layers.items():
                sites = set(layer.sites)
                for site, mark in solution.get(name, {}).items():
                    place = f"number {number}: {name}: {site_name(site)}"
                    if site not in sites:
                        raise Mistyped(f"{place} is printed on, closed or off the board")
                    if mark not in layer.values:
                        raise Mistyped(f"{place} has {mark}, which `marks` does not allow")
        return tuple({name: it.get(name, {}) for name in puzzle.layers} for it in value)

    def write(self, value: tuple[Answer, ...], puzzle: Puzzle) -> object:
        return [
            {
                name: write_marks(marks, puzzle.layers[name], puzzle.geometry)
                for name, marks in solution.items()
                if marks
            }
            for solution in value
        ]


class Picture(Clue[bytes]):
    """A PNG or JPEG, which a puzzle file holds as a data URL."""

    secret = True

    def __init__(self) -> None:
        self.default = b""

    def read(self, raw: object, puzzle: Puzzle) -> bytes:
        if isinstance(raw, str) and raw.lstrip().startswith("data:"):
            try:
                raw = base64.b64decode("".join(raw.partition(",")[2].split()), validate=True)
            except ValueError:
                raise Mistyped("is cut off or damaged") from None
        if not isinstance(raw, bytes) or not raw.startswith((b"\x89PNG\r\n", b"\xff\xd8\xff")):
            raise Mistyped("must name a PNG or JPEG file beside the puzzle's own")
        if len(raw) > LARGEST_PICTURE:
            raise Mistyped(f"is larger than {LARGEST_PICTURE:,} bytes; save it smaller, as a JPEG")
        if b"IEND" not in raw and b"\xff\xd9" not in raw:
            raise Mistyped("is cut off or damaged")
        return raw

    def write(self, value: bytes, puzzle: Puzzle) -> object:
        kind = "png" if value.startswith(b"\x89PNG") else "jpeg"
        return f"data:image/{kind};base64,\n{base64.encodebytes(value).decode()}"
