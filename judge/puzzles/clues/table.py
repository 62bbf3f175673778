"""Clues and marks typed as aligned text."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.signs import Numbers, Sign

T = TypeVar("T")


class Mistyped(ValueError):
    """What is wrong with a clue or an answer, and on which line of its text, from 0."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def typed_lines(raw: object) -> Iterator[tuple[int, str]]:
    """The lines of a text or a TOML list that hold anything, with their numbers."""
    if isinstance(raw, list) and all(isinstance(row, list) for row in raw):
        raw = [" ".join(map(str, row)) for row in raw]
    if isinstance(raw, list) and all(isinstance(row, str) for row in raw):
        raw = "\n".join(raw)
    if not isinstance(raw, str):
        raise Mistyped("must be text in quotes")
    lines = unicodedata.normalize("NFKC", raw).split("\n")
    return ((number, line) for number, line in enumerate(lines) if line.strip())


def split_row(line: str, sign: Sign[T], length: int | None = None) -> list[str]:
    """The entries of a row, parted by spaces, by a spreadsheet's separator or by nothing."""
    for separator in "\t;" if isinstance(sign, Numbers) else "\t;,":
        parts = [part.strip() for part in line.split(separator)] if separator in line else []
        if len(parts) > 1 and length in (None, len(parts)) and " " not in "".join(parts):
            return parts
    tokens = line.split()
    if len(tokens) == 1 and length in (None, len(tokens[0])) and not isinstance(sign, Numbers):
        return list(tokens[0])
    return tokens


def read_table(raw: object, layout: Sequence[Sequence[Cell]], sign: Sign[T]) -> dict[Cell, T]:
    lines = list(typed_lines(raw))
    if len(lines) != len(layout):
        raise Mistyped(f"has {len(lines)} rows where {len(layout)} are needed")
    found = {}
    blank: set[str] = set()
    parsed: dict[str, T] = {}
    for row, ((number, line), cells) in enumerate(zip(lines, layout, strict=True), 1):
        tokens = split_row(line, sign, len(cells))
        if len(tokens) != len(cells):
            raise Mistyped(f"row {row} has {len(tokens)} entries, not {len(cells)}", number)
        for place, (cell, token) in enumerate(zip(cells, tokens, strict=True), 1):
            if token in parsed:
                found[cell] = parsed[token]
            elif token in blank or sign.is_blank(token):
                blank.add(token)
            else:
                try:
                    found[cell] = parsed[token] = sign.parse(token)
                except ValueError as error:
                    raise Mistyped(f"row {row}, entry {place}: {error}", number) from None
    return found


def write_table(values: Mapping[Cell, T], layout: Sequence[Sequence[Cell]], sign: Sign[T]) -> str:
    rows = [[sign.format(values[c]) if c in values else "." for c in row] for row in layout]
    width = max((len(token) for row in rows for token in row), default=1)
    longest = max(map(len, rows), default=0)
    return "".join(
        " " * ((longest - len(row)) * (width + 1) // 2)
        + " ".join(token.rjust(width) for token in row)
        + "\n"
        for row in rows
    )
