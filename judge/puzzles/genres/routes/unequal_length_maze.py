from collections.abc import Iterator
from itertools import pairwise, product, takewhile

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Edge, edge
from judge.puzzles.genres.routes._tour import CornerToCorner
from judge.puzzles.geometries.grid import DOWN, LEFT, RIGHT, UP, Grid
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


class UnequalArms(Rule):
    name = "unequal"
    message = "the two straight parts that meet at a turn are equally long"

    def __init__(self, layer: Layer, grid: Grid) -> None:
        self.layer = layer
        self.turns: list[list[list[Edge]]] = [
            [[edge(a, b) for a, b in pairwise([cell, *grid.ray(cell, by)])] for by in ways]
            for cell in grid.cells
            for ways in product((UP, DOWN), (LEFT, RIGHT))
        ]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        drawn = answer[self.layer.name]
        for arms in self.turns:
            upright, level = (list(takewhile(drawn.__contains__, arm)) for arm in arms)
            if len(upright) == len(level) > 0:
                yield self.fault(upright + level)

    def encode(self, program: Program) -> None:
        drawn = program.marks(self.layer)
        for arms in self.turns:
            upright, level = ([*(drawn[link] for link in arm), FALSE] for arm in arms)
            for n in range(1, min(len(upright), len(level))):
                program.never((*upright[:n], *level[:n], -upright[n], -level[n]))


class UnequalLengthMaze(CornerToCorner):
    id = "unequal-length-maze"
    name = "Unequal Length Maze"
    text = """
        Draw a path from S to F, across and down from cell centre to cell centre, that passes
        through every white cell once and through no black one. At each turn, the straight part
        before it and the straight part after it differ in length.
    """

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield UnequalArms(self.layers["line"], self.grid)
