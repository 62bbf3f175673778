"""A puzzle of the organiser's own booklet as a person checks it, and as the log holds it.

Pages count from 0, and boxes are in millimetres from a page's top left.
"""

from collections.abc import Iterator
from typing import Any

from hall.folder.puzzles import as_set
from judge.engine.messages import Model
from judge.puzzles.boards.drawing import BLACK, Box, Polygon, Shape
from judge.puzzles.boards.layers import Answer, Kind
from judge.puzzles.boards.sites import Site, Value
from judge.puzzles.formats import parse
from judge.puzzles.genres.keyed.answer_key import AnswerKey
from judge.puzzles.puzzle import LONGEST_SIDE, Board
from judge.refusal import Refusal
from judge.setup.pieces import OwnBooklet, Piece, Region
from judge.setup.programme import SetPuzzle
from judge.state import State
from scanner.booklets.found import FoundGrid, KeyLayer, Need

_CELL_BY_EYE = 10.0
_MOST_OUTSIDE = 19  # Cells.


class Draft(Model):
    puzzle: int
    """Its number in the event. Examples have one too."""
    page: int | None = None
    """None for just a title and points."""
    area: Box | None = None
    """The grid with its outside clues, or else what is marked by eye."""
    grid: FoundGrid | None = None
    """None if it is marked by eye."""
    title: str = ""
    points: int | None = None
    example: bool = False
    joined: int = 0
    """The puzzle that it is one more grid of. That has the points, and needs both to be right."""
    layers: tuple[KeyLayer, ...] = ()
    """With no key yet they have no marks, and say what is read from the scans."""
    solution: Region | None = None
    """In the solutions."""
    confirmed: bool = False
    attached: str = ""
    """The genre of the link or file that it is marked by. It then has no layers."""
    doubts: tuple[str, ...] = ()
    unsure: tuple[Site, ...] = ()

    @property
    def keyed(self) -> bool:
        return any(it.marks for it in self.layers)

    @property
    def box(self) -> Box | None:
        return self.grid.box if self.grid else self.area

    @property
    def size(self) -> tuple[int, int]:
        """The scanner works in cells, so what is marked by eye is divided into some."""
        if self.grid:
            return self.grid.rows, self.grid.columns
        box = self.area or Box(0, 0, 0, 0)
        cell = max(_CELL_BY_EYE, max(box.width, box.height) / LONGEST_SIDE)
        return max(1, round(box.height / cell)), max(1, round(box.width / cell))

    def but(self, **fields: object) -> "Draft":
        return self.model_copy(update=fields)

    def piece(self) -> Piece:
        placed = self.page is not None and self.box
        return Piece(
            place=Region(page=self.page, box=self.box) if placed else None,  # type: ignore[arg-type]
            **{name: getattr(self, name) for name in Piece.model_fields if name != "place"},
        )


def booklet_named(state: State, name: str) -> OwnBooklet:
    if name not in state.booklets:
        raise Refusal(f"there is no booklet called {name!r}")
    return state.booklets[name]


def drafts_of(state: State, name: str) -> list[Draft]:
    """In reading order."""
    return [draft_of(it, state.puzzles[it.puzzle]) for it in booklet_named(state, name).pieces]


def draft_of(piece: Piece, set_: SetPuzzle) -> Draft:
    puzzle, place = parse(set_.text, set_.file).puzzle, piece.place
    draft = Draft(
        page=place.page if place else None,
        title=set_.title,
        points=puzzle.points,
        joined=set_.joined,
        **{name: getattr(piece, name) for name in Piece.model_fields if name != "place"},
    )
    grid = place and FoundGrid(box=place.box, rows=puzzle.rows, columns=puzzle.columns)
    if not (isinstance(puzzle, AnswerKey) and puzzle.printed):
        return draft.but(grid=grid, attached=puzzle.name, confirmed=not puzzle.unconfirmed())
    if not (grid and puzzle.marks):
        return draft.but(confirmed=puzzle.confirmed)
    drawn = {
        "ruling": puzzle.board,
        "absent": frozenset(puzzle.absent),
        "closed": frozenset(puzzle.closed),
        "texts": tuple(puzzle.cells.items()),
        "walls": frozenset(puzzle.walls),
    }
    key = puzzle.solution[0] if puzzle.solution else {}
    needs = dict.fromkeys(puzzle.needs.optional, Need.OPTIONAL)
    needs |= dict.fromkeys(puzzle.needs.alternatives, Need.ALTERNATIVE)
    layers = tuple(
        KeyLayer(
            kind=it.kind,
            marks=tuple(sorted(key.get(name, {}).items())),
            need=needs.get(name, Need.REQUIRED),
        )
        for name, it in puzzle.layers.items()
    )
    return draft.but(grid=grid.model_copy(update=drawn), layers=layers, confirmed=puzzle.confirmed)


def in_the_log(draft: Draft, board: Board, booklet: str) -> SetPuzzle:
    board.puzzle.title, board.puzzle.points = draft.title, draft.points
    puzzle = as_set(board, f"puzzle {draft.puzzle} of {booklet}")
    own = {"number": draft.puzzle, "uploaded": True, "joined": draft.joined}
    return puzzle.model_copy(update=own | {"points": tuple(it or 0 for it in puzzle.points)})


def answer_key(draft: Draft, printed: str, picture: bytes, more: tuple[Answer, ...]) -> AnswerKey:
    """`more` are other answers that earn credit. They stay if they still fit."""
    clues: dict[str, Any] = {"printed": printed, "confirmed": draft.confirmed}
    clues |= {"picture": picture} if picture else {}
    if not (grid := draft.grid):
        return AnswerKey.build(*draft.size, board="none", **clues)
    layers = draft.layers or _guessed(draft, grid)
    in_cells = [it for it in layers if not it.kind.on_edges]
    # Where the key has a mark there is room for one, whatever was found there.
    marked = {site for it in in_cells for site, _ in it.marks}
    written = {site for it in in_cells if it.kind.written for site, _ in it.marks}
    closed = grid.closed - {site for it in in_cells if it.kind.written for site, _ in it.marks}
    texts = {cell: "".join(text.split())[:8] for cell, text in grid.texts if cell not in written}
    clues |= {
        "board": grid.ruling,
        "marks": ", ".join(_spelled(it, grid, more) for it in layers),
        "optional": ", ".join(it.kind for it in layers if it.need is Need.OPTIONAL),
        "alternatives": ", ".join(it.kind for it in layers if it.need is Need.ALTERNATIVE),
        "diagonal": any(_slants(site) for it in layers if it.kind.on_edges for site, _ in it.marks),
        "backdrop": tuple(_backdrop(grid, closed, draft.area or grid.box)),
        "walls": dict.fromkeys(grid.walls, 1),
        "cells": {cell: it if it.strip("._") else "?" for cell, it in texts.items()},
        "closed": dict.fromkeys(closed, "closed"),
        "absent": dict.fromkeys(grid.absent - marked, "absent"),
    }
    keyless = AnswerKey.build(*draft.size, **clues)
    sites = {name: set(it.sites) for name, it in keyless.layers.items()}
    key = {it.kind.value: {s: v for s, v in it.marks if s in sites[it.kind]} for it in layers}
    if not any(key.values()):
        filled = [it.kind for it in layers] == [Kind.NUMBER] and _in_boxes(grid)
        return AnswerKey.build(*draft.size, **clues | {"confirmed": False, "filled": filled})
    writing = [it for it in layers if it.kind in (Kind.NUMBER, Kind.LETTER)]
    if len(writing) == 1 and writing[0].need is Need.REQUIRED:
        clues["filled"] = key[writing[0].kind].keys() == sites[writing[0].kind]
    fitting = (
        it for it in more if all(marks.keys() <= sites.get(n, set()) for n, marks in it.items())
    )
    return AnswerKey.build(*draft.size, **clues, solution=(key, *fitting))


def _slants(edge: Any) -> bool:
    return bool(edge[0][0] != edge[1][0] and edge[0][1] != edge[1][1])


def _guessed(draft: Draft, grid: FoundGrid) -> tuple[KeyLayer, ...]:
    """What to read from the scans while nothing says what an answer is made of."""
    kinds: tuple[Kind, ...] = Kind.NUMBER, Kind.SHADE, Kind.LINE
    boxed = grid.rows == grid.columns and grid.rows in (4, 6, 8, 9) and _in_boxes(grid)
    if grid.ruling == "dots":
        kinds = (Kind.BORDER,)
    elif boxed or "doku" in draft.title.casefold():
        kinds = (Kind.NUMBER,)
    return tuple(KeyLayer(kind=it, marks=()) for it in kinds)


def _in_boxes(grid: FoundGrid) -> bool:
    """Whether each wall runs right across the grid, as a Sudoku's do."""
    lines = {(a[0] == b[0], a[a[0] != b[0]]) for a, b in grid.walls}
    return 0 < len(grid.walls) == len(lines) * grid.rows


def _spelled(layer: KeyLayer, grid: FoundGrid, more: tuple[Answer, ...]) -> str:
    values: set[Value] = {value for _, value in layer.marks}
    values |= {value for it in more for value in it.get(layer.kind, {}).values()}
    if layer.kind is Kind.NUMBER and values:
        return f"number {min(1, *map(int, values))}-{max(map(int, values))}"
    if layer.kind is Kind.NUMBER and _in_boxes(grid):
        return f"number 1-{min(grid.rows, 16)}"
    if layer.kind is Kind.LINE:
        return "line 1-2" if 2 in values else "line"
    named = layer.kind in (Kind.LETTER, Kind.SYMBOL, Kind.STROKE, Kind.COLOUR)
    return " ".join([layer.kind, *sorted(map(str, values if named else ()))])


def _backdrop(grid: FoundGrid, closed: frozenset[Any], area: Box) -> Iterator[Shape]:
    """An unseen frame round the outside clues, so that judges' pictures show them."""

    def corners(left: float, top: float, right: float, bottom: float) -> Any:
        return (left, top), (right, top), (right, bottom), (left, bottom)

    box = grid.box
    across, down = box.width / grid.columns, box.height / grid.rows
    beyond = (
        (box.left - area.left) / across,
        (box.top - area.top) / down,
        (area.right - box.right) / across,
        (area.bottom - box.bottom) / down,
    )
    left, top, right, bottom = (min(max(it - 0.2, 0), _MOST_OUTSIDE) for it in beyond)
    if left or top or right or bottom:
        yield Polygon(corners(-left, -top, grid.columns + right, grid.rows + bottom), None, None)
    for row, column in sorted(closed):
        yield Polygon(corners(column, row, column + 1, row + 1), BLACK, None)
