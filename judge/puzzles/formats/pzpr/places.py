"""The places of a board, in the rows in which files list them. Links list them in one run."""

from collections.abc import Callable
from typing import Any, TypeAlias

from judge.puzzles.formats.pzpr.tokens import WHOLE, Contents, Spelling, Tokens, clue, ignored
from judge.puzzles.geometries.grid import border_between

Rows: TypeAlias = list[list[tuple[Any, Tokens]]]
Places: TypeAlias = Callable[[Contents], Rows]


def _table(height: int, width: int, tokens: Tokens, first: int = 0) -> Rows:
    return [[((first + r, first + c), tokens) for c in range(width)] for r in range(height)]


def cells(tokens: Tokens, first: int = 0) -> Places:
    return lambda board: _table(board.rows, board.columns, tokens, first)


def points(tokens: Tokens) -> Places:
    return lambda board: _table(board.rows + 1, board.columns + 1, tokens)


def inner_points(tokens: Tokens) -> Places:
    return lambda board: _table(board.rows - 1, board.columns - 1, tokens, 1)


def with_right_neighbour(tokens: Tokens) -> Places:
    return lambda board: _table(board.rows, board.columns - 1, tokens)


def with_lower_neighbour(tokens: Tokens) -> Places:
    return lambda board: _table(board.rows - 1, board.columns, tokens)


def joined(*parts: Places) -> Places:
    return lambda board: [row for part in parts for row in part(board)]


def _moved(places: Places, site: Callable[..., object]) -> Places:
    return lambda board: [[(site(*at), tokens) for at, tokens in row] for row in places(board)]


def links_across(tokens: Tokens) -> Places:
    return _moved(with_right_neighbour(tokens), lambda r, c: ((r, c), (r, c + 1)))


def links_down(tokens: Tokens) -> Places:
    return _moved(with_lower_neighbour(tokens), lambda r, c: ((r, c), (r + 1, c)))


def links(tokens: Tokens) -> Places:
    return joined(links_across(tokens), links_down(tokens))


def inner_borders(tokens: Tokens) -> Places:
    return _moved(links(tokens), border_between)


def all_borders(tokens: Tokens) -> Places:
    def lattice(board: Contents) -> Rows:
        larger = Contents(board.rows + 1, board.columns + 1)
        return joined(links_down(tokens), links_across(tokens))(larger)

    return lattice


def outside(name: str, spelling: Spelling = WHOLE) -> Tokens:
    return clue(name, spelling).noting("^c")  # A c marks a clue that the solver has ticked off.


def along_columns(*ranks: Tokens) -> Places:
    return lambda board: [[(c, tokens) for c in range(board.columns) for tokens in ranks]]


def along_rows(*ranks: Tokens) -> Places:
    return lambda board: [[(r, tokens) for r in range(board.rows) for tokens in ranks]]


def framed(
    inner: Places,
    top: list[Tokens],
    left: list[Tokens],
    bottom: Tokens | None = None,
    right: Tokens | None = None,
    corner: str = ".",
) -> Places:
    """Cells with clues beside them, the outermost rank first."""

    def rows(board: Contents) -> Rows:
        unused = [(None, ignored(corner))]

        def rank(tokens: Tokens) -> list[tuple[Any, Tokens]]:
            return unused * len(left) + along_columns(tokens)(board)[0] + unused * bool(right)

        middle = [
            [*((r, tokens) for tokens in left), *row, *([(r, right)] if right else [])]
            for r, row in enumerate(inner(board))
        ]
        return [*map(rank, top), *middle, *([rank(bottom)] if bottom else [])]

    return rows


def top_and_left(inner: Tokens) -> Places:
    return framed(cells(inner), [outside("top")], [outside("left")])


TOP_THEN_LEFT = joined(along_columns(outside("top")), along_rows(outside("left")))
