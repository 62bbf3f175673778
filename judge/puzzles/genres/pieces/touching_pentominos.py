from collections.abc import Iterator

from judge.puzzles.boards.drawing import BLACK, WHITE, XY, Circle, Shape
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.polyominoes import extent, picture_of
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import AtPoints
from judge.puzzles.clues.signs import Symbol
from judge.puzzles.genres.pieces._placed import ShadedPieces
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.pieces import NoCornersMeet, PlacedPieces, cells_at, touch_at_a_corner
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where


class Dot(Symbol):
    def __init__(self) -> None:
        super().__init__(black="@")

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield Circle(at, 0.16, BLACK, WHITE)


class Dotted(Rule):
    name = "dots"
    message = "two pieces do not touch at this dot"

    def __init__(self, where: Where, blocks: list[list[Cell]]) -> None:
        self.where = where
        self.blocks = blocks

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        return (self.fault(block) for block in self.blocks if not touch_at_a_corner(block, marked))

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        for a, b, c, d in self.blocks:
            for one, other in (a, b), (a, c), (d, b), (d, c):
                program.count((marked[one], marked[other]), 1, 1)


class TouchingPentominos(ShadedPieces):
    id = "touching-pentominos"
    name = "Touching Pentominos"
    pzpr = "pentatouch"
    text = """
        Shade each of the pieces shown into the grid once. You may turn them and flip them over.
        Two pieces never share a side. They touch at a corner at every dot, and nowhere else.
    """

    corners = AtPoints(Dot())

    def validate(self) -> None:
        super().validate()
        for point in self.corners:
            if len(cells_at(point, self.grid)) < 4:
                raise BadClue("corners", f"{site_name(point)} is on the frame", point[0])
        for piece in self.pieces:
            if any(touch_at_a_corner(block, piece) for block in Grid(*extent(piece)).blocks()):
                raise BadClue("pieces", f"{picture_of(piece)} touches itself at a corner")

    def make_rules(self) -> Iterator[Rule]:
        yield PlacedPieces(self.shaded, self.grid, self.pieces, corners=True)
        yield Dotted(self.shaded, [cells_at(point, self.grid) for point in self.corners])
        plain = [block for block in self.grid.blocks() if block[-1] not in self.corners]
        yield NoCornersMeet(self.shaded, plain).called("no-dot", "pieces touch where no dot is")
