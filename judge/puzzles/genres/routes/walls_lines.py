from collections.abc import Iterator

from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Block
from judge.puzzles.geometries.grid import STEPS, Step
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.arms import Arm, ArmLengths, open_ray, overreaching
from judge.puzzles.rules.rule import Rule


class WallsLines(Puzzle):
    id = "walls-lines"
    name = "Walls (WPC)"
    ruling = "dashed"
    text = """
        Draw one stroke through the middle of every white cell, from side to side, either across or
        down. Strokes that meet end to end make one line. A number is the total length, in cells,
        of the lines that end at its black cell.
    """

    cells = InCells(Block(0, 126))

    def validate(self) -> None:
        for cell, cause in overreaching(self.grid, self.cells):
            raise BadClue("cells", cause, cell[0])

    def make_layers(self) -> Iterator[Layer]:
        white = (cell for cell in self.grid.cells if cell not in self.cells)
        yield writing(Kind.STROKE, white, ("across", "down"))

    def _arm(self, clue: Cell, by: Step) -> Arm:
        stroke = "down" if by[0] else "across"
        return [(cell, stroke) for cell in open_ray(self.grid, clue, by, self.cells)]

    def make_rules(self) -> Iterator[Rule]:
        clues = ((cell, n) for cell, n in self.cells.items() if n != UNKNOWN)
        yield ArmLengths(
            self.layers["stroke"], ((c, [self._arm(c, by) for by in STEPS], n) for c, n in clues)
        )
