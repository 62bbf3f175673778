"""A link of no known genre as an answer key."""

from collections.abc import Mapping
from typing import Any

from judge.puzzles.boards.drawing import box_around
from judge.puzzles.boards.layers import Kind
from judge.puzzles.boards.symbols import TYPED
from judge.puzzles.boards.traced import traced
from judge.puzzles.formats.penpa import drawing
from judge.puzzles.formats.penpa.answers import Mark, place
from judge.puzzles.formats.penpa.clues import read_options
from judge.puzzles.formats.penpa.looks import looks_of
from judge.puzzles.formats.penpa.page import Page
from judge.puzzles.puzzle import Board, Genre
from judge.refusal import Refusal


def keyed_board(
    page: Page, genre: Genre, ways: list[list[Mark]], options: Mapping[str, object]
) -> Board:
    marks = [mark for way in ways for mark in way]
    size = page.points.rows, page.points.columns
    clues: dict[str, Any] = {
        "task": page.rules,
        "marks": _kinds(marks),
        "board": drawing.board_of(page),
        "diagonal": page.points.grid == "square" and any(map(_is_diagonal, marks)),
        "backdrop": tuple(drawing.backdrop(page)),
        "shapes": tuple(drawing.shapes(page)),
    }
    draft = genre(*size)
    vars(draft).update(clues | read_options(draft, options))
    looks = looks_of(page)
    closed = {at for at, look in looks.items() if look.get("fill") in ("black", "hole")}
    cells = draft.geometry.cells
    clues["closed"] = {cell: "closed" for cell in cells if draft.geometry.centre(cell) in closed}
    vars(draft)["closed"] = clues["closed"]
    printed = traced(draft.draw())

    def is_printed(mark: Mark) -> bool:
        if mark.kind.on_edges:
            return mark.at in printed
        if mark.kind is Kind.SHADE:
            return mark.at[0] in closed
        look = looks.get(mark.at[0], {})
        return str(mark.values[0]) in (look.get("text"), *look.get("symbol", "").split())

    solutions = []
    for way in [*ways, marks] if len(ways) > 1 else ways:  # Showing it every way is right too.
        solution, left = place([mark for mark in way if not is_printed(mark)], draft)
        if left:
            where = page.points.where(box_around(left[0].at).centre)
            raise Refusal(f"the solution's {left[0].kind} {where} is where no mark can be read")
        solutions.append(solution)
    clues |= read_options(draft, options) | {"solution": tuple(solutions)}
    return Board(genre.build(*size, **clues), solutions[0])


def _is_diagonal(mark: Mark) -> bool:
    box = box_around(mark.at)
    return mark.kind is Kind.LINE and box.width > 0 and box.height > 0


def _kinds(marks: list[Mark]) -> str:
    """The key's `marks`: wide enough to tell the scanner nothing of the solution."""
    kinds = []
    for kind in Kind:
        used = {mark.values[-1] for mark in marks if mark.kind is kind}
        if kind is Kind.SYMBOL and (unread := used - TYPED.keys()):
            raise Refusal(f"the solution's symbol {min(map(str, unread))} cannot be read on paper")
        if kind is Kind.NUMBER and used:
            kinds.append("number 0-9" if used <= set(range(10)) else "number 0-99")
        elif kind in (Kind.SYMBOL, Kind.LINE) and used - {1}:
            kinds.append(" ".join([kind, *sorted(map(str, used))]))
        elif used:
            kinds.append(kind)
    return ", ".join(kinds)
