from collections.abc import Iterator, Mapping

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Answer, Kind, Layer, writing
from judge.puzzles.boards.sites import Cell, Edge, site_name
from judge.puzzles.clues.placed import AtPoints
from judge.puzzles.clues.signs import UNKNOWN, Circled
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import TRUE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


def _ends(cell: Cell, stroke: str) -> Edge:
    r, c = cell
    return (cell, (r + 1, c + 1)) if stroke == "falling" else ((r, c + 1), (r + 1, c))


def _meeting(point: Cell, grid: Grid) -> list[tuple[Cell, str]]:
    """The strokes that would end at a point."""
    r, c = point
    falling, rising = ((r - 1, c - 1), point), ((r - 1, c), (r, c - 1))
    strokes = [(cell, "falling") for cell in falling] + [(cell, "rising") for cell in rising]
    return [(cell, stroke) for cell, stroke in strokes if cell in grid]


class Meetings(Rule):
    name = "meetings"
    message = "the wrong number of diagonals meet at a circle"

    def __init__(self, layer: Layer, grid: Grid, clues: Mapping[Cell, int]) -> None:
        self.layer = layer
        self.clues = [(p, _meeting(p, grid), n) for p, n in clues.items() if n != UNKNOWN]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for point, strokes, number in self.clues:
            if sum(marks.get(cell) == stroke for cell, stroke in strokes) != number:
                yield self.fault([point], at_points=True)

    def encode(self, program: Program) -> None:
        for _, strokes, number in self.clues:
            program.count([program.marks(self.layer, s)[c] for c, s in strokes], number, number)


class NoLoop(Rule):
    name = "no-loop"
    message = "the diagonals close a loop"

    def __init__(self, layer: Layer, grid: Grid) -> None:
        self.layer = layer
        self.grid = grid

    def faults(self, answer: Answer) -> Iterator[Fault]:
        neighbours = joined_by(_ends(*mark) for mark in answer[self.layer.name].items())
        loose = [point for point, others in neighbours.items() if len(others) == 1]
        for point in loose:
            for other in neighbours.pop(point):
                neighbours[other].remove(point)
                if len(neighbours[other]) == 1:
                    loose.append(other)
        for loop in areas(neighbours, neighbours):
            yield self.fault(loop, at_points=True)

    def encode(self, program: Program) -> None:
        """In a full grid, a loop is just what cuts some point off from the frame."""
        inner = [point for row in self.grid.points[1:-1] for point in row[1:-1]]
        out = dict(zip(inner, program.atoms(len(inner)), strict=True))
        for point, atom in out.items():
            for cell, stroke in _meeting(point, self.grid):
                (other,) = set(_ends(cell, stroke)) - {point}
                drawn = program.marks(self.layer, stroke)[cell]
                program.derive(atom, (drawn, out.get(other, TRUE)))
            program.either([atom])


class Slalom(Puzzle):
    id = "slalom"
    name = "Slalom"
    pzpr = "gokigen"
    ruling = "dashed"
    text = """
        Draw one of the two diagonals in every cell. A number tells how many diagonals end at its
        circle. The diagonals must not close a loop anywhere.
    """

    corners = AtPoints(Circled(0, 4, unknown=True, size=0.36))

    def validate(self) -> None:
        for point, number in self.corners.items():
            if number > (most := len(_meeting(point, self.grid))):
                cause = f"{site_name(point)}: {number} is more than the {most} that can meet there"
                raise BadClue("corners", cause, point[0])

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.STROKE, self.grid.cells, ("falling", "rising"))

    def make_rules(self) -> Iterator[Rule]:
        yield Meetings(self.layers["stroke"], self.grid, self.corners)
        yield NoLoop(self.layers["stroke"], self.grid)
