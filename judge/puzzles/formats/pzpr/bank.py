"""The bank of pieces under the grid: a preset's letter, or a count and the pieces."""

import re
from collections.abc import Iterable, Iterator

from judge.puzzles.boards.polyominoes import (
    PENTOMINOES,
    TETROMINOES,
    Polyomino,
    bar,
    canonical,
    normalised,
)
from judge.puzzles.formats.pzpr.blocks import Lines
from judge.puzzles.formats.pzpr.codes import BITS, digits
from judge.puzzles.formats.pzpr.sections import Body
from judge.puzzles.formats.pzpr.tokens import Contents
from judge.refusal import Refusal

MOST_PIECES = 200


def _fleet(longest: int) -> tuple[Polyomino, ...]:
    return tuple(bar(longest - rank) for rank in range(longest) for _ in range(rank + 1))


_PRESETS = {
    "c": _fleet(3),
    "d": _fleet(4),
    "e": _fleet(5),
    "p": tuple(PENTOMINOES.values()),
    "t": tuple(TETROMINOES.values()),
}


def in_any_order(pieces: Iterable[Polyomino]) -> list[Polyomino]:
    return sorted(map(canonical, pieces))


def _preset(letter: str) -> tuple[Polyomino, ...]:
    if letter not in _PRESETS:
        raise Refusal(f"the set of pieces {letter[:20]!r} is not supported")
    return _PRESETS[letter]


def _piece(text: str) -> Polyomino:
    if re.fullmatch(r"[1-9a-z]{2}[0-9a-v]{1,245}", text):
        width, height = int(text[0], 36), int(text[1], 36)
        flags = "".join(f"{int(digit, 32):05b}" for digit in text[2:])
        cells = [divmod(at, width) for at, flag in enumerate(flags) if flag == "1"]
        if cells and cells[-1][0] == height - 1:
            return normalised(cells)
    raise Refusal(f"{text[:20]!r} is not a whole piece")


def _spelled(piece: Polyomino) -> str:
    height, width = (max(axis) + 1 for axis in zip(*piece, strict=True))
    flags = ["1" if (r, c) in piece else None for r in range(height) for c in range(width)]
    return digits(width, 36) + digits(height, 36) + BITS.write(flags).rstrip("0")


def _within_limit(count: int) -> range:
    if count > MOST_PIECES:
        raise Refusal(f"{count} pieces are more than the limit of {MOST_PIECES}")
    return range(count)


class Bank:
    def read(self, lines: Lines, contents: Contents) -> None:
        if lines.peek().isalpha():
            contents.clues["pieces"] = _preset(lines.take("the pieces"))
        else:
            each = _within_limit(lines.count("the number of pieces"))
            contents.clues["pieces"] = tuple(_piece(lines.take("the last piece")) for _ in each)

    def write(self, contents: Contents) -> Iterator[str]:
        pieces = contents.clues["pieces"]
        for letter, preset in _PRESETS.items():
            if in_any_order(preset) == in_any_order(pieces):
                return iter([letter])
        return iter([str(len(pieces)), *map(_spelled, pieces)])

    def decode(self, body: Body, contents: Contents) -> None:
        body.slash("the pieces")
        if body.took("/") and body.peek():
            contents.clues["pieces"] = _preset(body.word())
            return
        pieces = []
        for _ in _within_limit(body.count("the number of pieces")):
            body.slash("the last piece")
            pieces.append(_piece(body.word()))
        contents.clues["pieces"] = tuple(pieces)

    def encode(self, contents: Contents) -> str:
        parts = list(self.write(contents))
        return ("//" if parts[0].isalpha() else "/") + "/".join(parts)


class TickedPieces:
    """The line on which a solver ticks off the pieces."""

    def read(self, lines: Lines, contents: Contents) -> None:
        if lines.left:
            lines.take("the ticks")

    def write(self, contents: Contents) -> Iterator[str]:
        yield "0 " * len(contents.clues["pieces"])
