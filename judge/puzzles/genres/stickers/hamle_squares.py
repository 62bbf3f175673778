from collections.abc import Iterator

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Circled
from judge.puzzles.genres.stickers._stickers import Stickers
from judge.puzzles.geometries.grid import STEPS, step
from judge.puzzles.geometries.lattice import squares_among
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import Never
from judge.puzzles.rules.covers import OneOfEach, cover, is_made_of
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

MOST_COUNTERS = 16


class InSquares(Rule):
    """The marked cells are the corners of so many squares, no two of which share one."""

    name = "squares"
    message = "the stickers are not the corners of the right number of squares"

    def __init__(self, marked: Marked, count: int) -> None:
        self.marked = marked
        self.count = count

    def faults(self, answer: Answer) -> Iterator[Fault]:
        cells = self.marked.sites(answer)
        if len(cells) != 4 * self.count or not is_made_of(
            cells, [squares_among(cells)] * self.count
        ):
            yield self.fault(sorted(cells))

    def encode(self, program: Program) -> None:
        marked = self.marked.literals(program)
        squares = squares_among([cell for cell, literal in marked.items() if literal != FALSE])
        chosen = program.choices(len(squares))
        program.count(chosen, self.count, self.count)
        cover(program, self.marked, zip(squares, chosen, strict=True))


class HamleSquares(Stickers):
    id = "hamle-squares"
    name = "Hamle Squares"
    text = """
        Move every counter once, along its row or column, by exactly its number of cells. It may
        pass over anything, but must end on a cell that was blank, and no two end on the same one.
        The new places must make up the corners of squares, four to each, which may be tilted. Put
        a sticker on each new place.
    """

    cells = InCells(Circled(1, 63, size=0.52))

    def moves(self, cell: Cell) -> list[Cell]:
        return [end for by in STEPS if (end := step(cell, by, self.cells[cell])) in self.grid]

    def validate(self) -> None:
        if len(self.cells) not in range(4, MOST_COUNTERS + 1, 4):
            raise BadClue("cells", f"has {len(self.cells)} counters, not 4, 8, 12 or 16")
        for cell in self.cells:
            if all(end in self.cells for end in self.moves(cell)):
                raise BadClue("cells", f"the counter at {site_name(cell)} cannot move", cell[0])

    def make_rules(self) -> Iterator[Rule]:
        moves = OneOfEach(self.stuck, ([[end] for end in self.moves(c)] for c in self.cells))
        yield Never(self.stuck, self.cells).called("blank", "a sticker is not on a blank cell")
        yield moves.called("moves", "the counters cannot move one to each sticker")
        yield InSquares(self.stuck, len(self.cells) // 4)
