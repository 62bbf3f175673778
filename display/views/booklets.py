"""An organiser's own booklet, for the page that checks it.

Pages count from 0. A box is its left, top, right and bottom, in millimetres from a page's top left.
A site is a cell's row and column, or those of both ends of an edge.
"""

from typing import Literal

from typing_extensions import TypedDict

from judge.puzzles.boards.layers import Kind
from judge.setup.pieces import OwnBooklet, Piece
from judge.setup.programme import SetPuzzle
from judge.state import State

Checked = Literal[
    "no_key", "not_a_grid", "unsure", "sure", "confirmed", "by_eye", "proved", "example"
]
_Box = tuple[float, float, float, float]
_TO_CHECK = "no_key", "not_a_grid", "unsure", "sure"


class Leaf(TypedDict):
    width: float
    height: float
    picture: str
    """Its route, which changes with the PDF."""


class RegionJson(TypedDict):
    page: int
    box: _Box


class DraftGrid(TypedDict):
    box: _Box
    rows: int
    columns: int
    walls: list[list[int]]


class DraftMark(TypedDict):
    site: list[int]
    value: int | str


class DraftLayer(TypedDict):
    kind: Kind
    need: str
    marks: list[DraftMark]


class DraftJson(TypedDict):
    puzzle: int
    digest: str
    title: str
    points: int | None
    checked: Checked
    doubts: list[str]
    area: RegionJson | None
    """None for just a title and points."""
    grid: DraftGrid | None
    layers: list[DraftLayer]
    unsure: list[list[int]]
    solution: RegionJson | None
    joined: int
    attached: str


class BookletToCheck(TypedDict):
    name: str
    """Of its round or heat."""
    scored: bool
    started: bool
    pages: list[Leaf]
    solutions: list[Leaf]
    drafts: list[DraftJson]
    step: str | None
    """The event's latest, if that changed this booklet."""


def checked(piece: Piece, puzzle: SetPuzzle) -> Checked:
    options = puzzle.stated.get("options", {})
    if piece.example:
        return "example"
    if "printed" not in options:
        return "unsure" if puzzle.unconfirmed else "proved"
    if not options.get("marks"):
        return "by_eye" if options.get("confirmed") or not piece.place else "not_a_grid"
    if "solution" not in puzzle.stated:
        return "no_key"
    if piece.doubts or piece.unsure:
        return "unsure"
    return "sure" if puzzle.unconfirmed else "confirmed"


def booklet_at(state: State, at: str) -> OwnBooklet | None:
    return next((it for it in state.booklets.values() if it.at == at), None)


def to_check(state: State, at: str) -> int | None:
    """How many of its booklet's puzzles wait for a person. None if it has no booklet."""
    if not (own := booklet_at(state, at)):
        return None
    return sum(checked(it, state.puzzles[it.puzzle]) in _TO_CHECK for it in own.pieces)
