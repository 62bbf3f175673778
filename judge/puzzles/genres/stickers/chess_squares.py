from collections.abc import Iterator
from itertools import permutations

from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.chessmen import KNIGHT_MOVES, Chessman
from judge.puzzles.clues.placed import InCells
from judge.puzzles.genres.stickers._stickers import Stickers
from judge.puzzles.geometries.grid import DIAGONALS, DOWN, RING, STEPS, UP, step
from judge.puzzles.geometries.lattice import is_square, squares_among
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import Never
from judge.puzzles.rules.covers import OneOfEach
from judge.puzzles.rules.rule import Rule

LONGEST_SIDE = 16
_COLOURS = {"w": "white", "b": "black"}


class ChessSquares(Stickers):
    id = "chess-squares"
    name = "Chess Squares"
    text = """
        Move every piece once, as in chess, except that it may pass over other pieces. Each must
        end on a cell that was blank, and no two on the same one. The four pieces of each colour
        must again be the corners of a square of their own, which may be tilted. Put a
        sticker on each new place. White pawns go up and black ones down: one cell, or also two
        from their second row.
    """

    cells = InCells(Chessman())

    @property
    def colours(self) -> list[str]:
        return [colour for colour in _COLOURS if self.army(colour)]

    def army(self, colour: str) -> list[Cell]:
        return [cell for cell, piece in self.cells.items() if piece[0] == colour]

    def moves(self, cell: Cell) -> set[Cell]:
        colour, kind = self.cells[cell][0], self.cells[cell][1]
        if kind == "P":
            ahead, home = (UP, self.rows - 2) if colour == "w" else (DOWN, 1)
            return set(self.grid.ray(cell, ahead)[: 2 if cell[0] == home else 1])
        if kind in "KN":
            ends = (step(cell, by) for by in (RING if kind == "K" else KNIGHT_MOVES))
            return {end for end in ends if end in self.grid}
        ways = {"Q": RING, "R": STEPS, "B": DIAGONALS}[kind]
        return {end for by in ways for end in self.grid.ray(cell, by)}

    def squares(self, colour: str) -> Iterator[frozenset[Cell]]:
        """The squares to whose corners these pieces can move, one to each."""
        reach = [self.moves(cell) for cell in self.army(colour)]
        for square in squares_among(set().union(*reach)):
            orders = permutations(square)
            if any(all(map(set.__contains__, reach, order)) for order in orders):
                yield square

    def validate(self) -> None:
        if max(self.rows, self.columns) > LONGEST_SIDE:
            raise BadClue("size", f"the board may have at most {LONGEST_SIDE} cells a side")
        for colour in self.colours or _COLOURS:
            if not is_square(self.army(colour)):
                name = _COLOURS[colour]
                raise BadClue("cells", f"the {name} pieces are not the four corners of a square")
        for cell in self.cells:
            if self.moves(cell) <= self.cells.keys():
                raise BadClue("cells", f"the piece at {site_name(cell)} cannot move", cell[0])

    def make_rules(self) -> Iterator[Rule]:
        squares = OneOfEach(self.stuck, map(self.squares, self.colours))
        yield Never(self.stuck, self.cells).called("blank", "a sticker is not on a blank cell")
        yield squares.called("squares", "the stickers are not a square of moves for each colour")
