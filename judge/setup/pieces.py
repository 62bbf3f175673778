"""Where the puzzles are in an organiser's own booklet. Pages count from 0, and boxes are in
millimetres from a page's top left.
"""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

from pydantic import StringConstraints

from judge.engine.messages import Hash, Model
from judge.puzzles.boards.drawing import Box
from judge.puzzles.boards.sites import Site

if TYPE_CHECKING:
    from judge.setup.programme import SetPuzzle

Address = Annotated[
    str, StringConstraints(pattern=r"^(rounds|heats|playoff\.heats)\.[A-Za-z0-9_-]{1,40}$")
]
"""A round, a listed heat or a stage of the play-off, by its id, as `event.toml` heads it."""


class Region(Model):
    page: int
    box: Box


class Piece(Model):
    """A puzzle's place in the booklet. Its title, points and key are the puzzle's own."""

    puzzle: int
    place: Region | None = None
    """Of its cells, or of what is marked by eye. None for just a title and points."""
    area: Box | None = None
    """With its outside clues."""
    solution: Region | None = None
    """In the solutions."""
    example: bool = False
    doubts: tuple[str, ...] = ()
    unsure: tuple[Site, ...] = ()


class OwnBooklet(Model):
    name: Annotated[str, StringConstraints(min_length=1, max_length=200)]
    at: Address
    pdf: Hash
    solutions: Hash | None = None
    pages: tuple[str, ...] = ()
    """A digest of how each looks."""
    pieces: tuple[Piece, ...] = ()
    """In reading order."""

    @property
    def played(self) -> list[int]:
        return [it.puzzle for it in self.pieces if not it.example]

    def version(self, puzzles: Mapping[int, SetPuzzle]) -> str:
        texts = [puzzles[it.puzzle].text for it in self.pieces]
        return hashlib.sha256(repr((self.model_dump_json(), texts)).encode()).hexdigest()[:16]

    def printings(self, puzzles: Mapping[int, SetPuzzle]) -> list[str]:
        """For each page, a digest of all that is printed on it, with its codes."""
        codes: list[list[object]] = [[digest] for digest in self.pages]
        for it in self.pieces:
            if it.place and not it.example:
                codes[it.place.page] += it.puzzle, puzzles[it.puzzle].fingerprint, it.place.box
        return [hashlib.sha256(repr(it).encode()).hexdigest()[:12] for it in codes]
