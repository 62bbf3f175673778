"""How an assembly is typed: as one grid, though its sheet has two."""

from typing import Any

from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Regions
from judge.puzzles.clues.signs import Sign
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import Puzzle


class Token(Sign[str]):
    def parse(self, token: str) -> str:
        return token.lower()


class Assembled(InCells[str]):
    """Clues as the genres type them, where they lie once the pieces are assembled."""

    def layout(self, puzzle: Puzzle) -> list[list[Cell]]:
        return [list(row) for row in Grid(puzzle.rows, puzzle.columns).rows]


class Cuts(Regions):
    def read(self, raw: object, puzzle: Puzzle) -> Any:
        return super().read(raw, _OneGrid(puzzle.rows, puzzle.columns))

    def write(self, value: Any, puzzle: Puzzle) -> object:
        return super().write(value, _OneGrid(puzzle.rows, puzzle.columns))

    def checked(self, value: Any, puzzle: Puzzle) -> Any:
        return super().checked(value, _OneGrid(puzzle.rows, puzzle.columns))


class _OneGrid(Puzzle):
    def make_layers(self) -> tuple[()]:
        return ()

    make_rules = make_layers


class Scored(Option[int]):
    secret = True  # Either half is marked on the one sheet, so its code must not change.
