"""What the genres on a free graph have in common."""

from collections.abc import Sequence
from typing import TypeVar

from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.graphs import Nodes, Paths
from judge.puzzles.clues.placed import InCells
from judge.puzzles.geometries.graph import Graph
from judge.puzzles.puzzle import BadClue, Puzzle

T = TypeVar("T")


class InNodes(InCells[T]):
    """One row, in the order of the nodes."""

    def layout(self, puzzle: Puzzle) -> Sequence[Sequence[Cell]]:
        assert isinstance(puzzle, Cobweb)
        return [[(0, index) for index in range(len(puzzle.nodes))]]


class Cobweb(Puzzle):
    """Its size is the room that the drawing takes, with a circle about 1 wide."""

    nodes = Nodes()
    paths = Paths()

    def make_geometry(self) -> Graph:
        return Graph(self.rows, self.columns, list(self.nodes.values()), self.paths)

    def validate(self) -> None:
        if not self.paths:
            raise BadClue("paths", "needs at least one path between nodes")
