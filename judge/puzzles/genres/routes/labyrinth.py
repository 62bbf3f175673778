from collections.abc import Iterator
from typing import Any

from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.layers import Answer, Layer, borders, lines
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.clues.outside import Stacked
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.genres.routes._tour import Landmark, only, tour
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.runs import Runs


class OnGridLines(Stacked):
    """Lists at the ends of the grid lines inside the frame."""

    def _layout(self, puzzle: Puzzle) -> list[list[Cell]]:
        return [row[:-1] for row in super()._layout(puzzle)]

    def at(self, index: int, puzzle: Puzzle, further: float = 0) -> XY:
        x, y = super().at(index, puzzle, further)
        return (x + 0.5, y) if self.side == "top" else (x, y + 0.5)


class WallRuns(Runs):
    """Runs of the links that are not drawn, since a wall crosses each of those."""

    name = "walls"
    message = "the walls on a grid line do not match its clue"

    def fits(self, clue: tuple[int, ...], marks: list[Any]) -> bool:
        return super().fits(clue, [None if mark else 1 for mark in marks])

    def after(self, clue: tuple[int, ...], state: Any, mark: Any) -> Any:
        return super().after(clue, state, None if mark else 1)

    def ends_well(self, clue: tuple[int, ...], state: Any) -> bool:
        return bool(self.after(clue, state, 1) == ((), 0))


class Labyrinth(Puzzle):
    id = "labyrinth"
    name = "Labyrinth"
    ruling = "dashed"
    text = """
        Build walls on the grid lines so that they leave one corridor, a cell wide, that leads from
        S to F through every cell once, across and down. The numbers at the end of a grid line are
        the lengths of all its walls, in order, with a gap between each wall and the next. A line
        without numbers may have any walls. Draw all the walls, or the whole path, or both.
    """

    cells = InCells(Landmark(start="s", finish="f"))
    top = OnGridLines("top", Number(0, 64, size=0.46))
    left = OnGridLines("left", Number(0, 64, size=0.46))

    def validate(self) -> None:
        only(self.cells, "start")
        only(self.cells, "finish")
        for side, clues, room in ("top", self.top, self.rows), ("left", self.left, self.columns):
            for index, walls in clues.items():
                if 0 in walls and len(walls) > 1:
                    raise BadClue(side, f"entry {index + 1}: 0 stands alone, for no walls")
                if sum(max(wall, 1) + 1 for wall in walls) - 1 > room:
                    raise BadClue(side, f"entry {index + 1}: its walls do not fit {room} cells")

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.grid.links)
        yield borders(self.grid.inner_borders, notation=True)

    def make_rules(self) -> Iterator[Rule]:
        line = self.layers["line"]
        yield from tour(line, self.cells, self.grid.cells)
        clued: list[tuple[list[Edge], tuple[int, ...]]] = []
        for strips, clues in (self.grid.rows, self.left), (self.grid.columns, self.top):
            clued += [(list(zip(*strips[i : i + 2], strict=True)), it) for i, it in clues.items()]
        yield WallRuns(line, clued)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """The path if it is long enough to be whole, or else the way that the walls leave."""
        path, walled = written["line"], {self.grid.inner_borders[it] for it in written["border"]}
        faults = [Fault("walls", "the path crosses a wall", (it,)) for it in path if it in walled]
        if len(path) < len(self.grid.cells) - 1 and walled:
            path = {link: 1 for link in self.grid.links if link not in walled}
        return {"line": path}, faults

    def notations(self, solution: Answer) -> list[Answer]:
        parted = self.grid.inner_borders.items()
        walls = {"border": {border: 1 for border, link in parted if link not in solution["line"]}}
        return [solution, walls, solution | walls]
