"""The blocks that pzprv3 files are made of."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from judge.boards.layers import Answer
from judge.boards.sites import Cell, Edge
from judge.clues.signs import UNKNOWN
from judge.geometries.grid import border_between
from judge.refusal import Refusal


@dataclass
class Contents:
    """What has been read so far, and the lines that are left."""

    rows: int
    columns: int
    version: int
    lines: list[tuple[int, str]]
    clues: dict[str, Any] = field(default_factory=dict)
    answer: Answer = field(default_factory=dict)
    line: int = 0

    def table(self, height: int, width: int) -> Iterator[tuple[Cell, str]]:
        """The next block. A file may end between blocks, which leaves the rest empty."""
        if not self.lines or not width:
            return
        for r in range(height):
            if not self.lines:
                raise Refusal("the file is cut off in the middle of a grid", line=self.line)
            self.line, text = self.lines.pop(0)
            tokens = text.split()
            if len(tokens) != width:
                raise Refusal(f"this row has {len(tokens)} entries, not {width}", line=self.line)
            yield from (((r, c), token) for c, token in enumerate(tokens))

    def cells(self) -> Iterator[tuple[Cell, str]]:
        return self.table(self.rows, self.columns)

    def clue(self, name: str, site: object, value: object) -> None:
        self.clues.setdefault(name, {})[site] = value

    def mark(self, layer: str, site: object, value: object = 1) -> None:
        self.answer.setdefault(layer, {})[site] = value


def number(token: str) -> int:
    if token in ("-", "?"):
        return UNKNOWN
    if not re.fullmatch(r"\d{1,6}", token):
        raise ValueError(token)
    return int(token)


def clue_cells(contents: Contents, parse: Callable[[str], object] = number) -> None:
    for cell, token in contents.cells():
        if token != ".":
            contents.clue("cells", cell, parse(token))


def clues_and_shading(contents: Contents, parse: Callable[[str], object] = number) -> None:
    for cell, token in contents.cells():
        if token == "#":
            contents.mark("shade", cell)
        elif token not in (".", "+"):
            contents.clue("cells", cell, parse(token))


def written_numbers(contents: Contents) -> None:
    for cell, token in contents.cells():
        final = token.partition("[")[0]  # Pencil notes follow in brackets.
        if final not in ("", ".", "+", "-", "=", "%", "c"):
            contents.mark("number", cell, number(final))


def _drawn(token: str) -> bool:
    if token not in ("0", "1", "2", "-1"):
        raise ValueError(token)
    return token in ("1", "2")  # -1 is a note, and 2 a border with a note on it.


def _links(contents: Contents) -> Iterator[Edge]:
    for (r, c), token in contents.table(contents.rows, contents.columns - 1):
        if _drawn(token):
            yield (r, c), (r, c + 1)
    for (r, c), token in contents.table(contents.rows - 1, contents.columns):
        if _drawn(token):
            yield (r, c), (r + 1, c)


def lines(contents: Contents) -> None:
    for link in _links(contents):
        contents.mark("line", link)


def inner_borders(contents: Contents) -> None:
    for link in _links(contents):
        contents.mark("border", border_between(*link))


def all_borders(contents: Contents) -> None:
    for (r, c), token in contents.table(contents.rows, contents.columns + 1):
        if _drawn(token):
            contents.mark("border", ((r, c), (r + 1, c)))
    for (r, c), token in contents.table(contents.rows + 1, contents.columns):
        if _drawn(token):
            contents.mark("border", ((r, c), (r, c + 1)))
