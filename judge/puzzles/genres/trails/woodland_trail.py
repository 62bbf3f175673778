from collections.abc import Iterable, Iterator
from functools import cached_property

from judge.puzzles.boards.drawing import Shape
from judge.puzzles.boards.layers import Layer, lines
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.scenery import Flag, Obstacle
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Always, Never
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Visited

START = (0, 0)


class WoodlandTrail(Puzzle):
    id = "woodland-trail"
    name = "Woodland Trail"
    pzpr = "simpleloop"
    text = """
        {trail} It takes in every cell that has no tree.
    """

    cells = InCells(Obstacle())

    @property
    def trail(self) -> str:
        flag = " from the flag at the top left and back to it" * (START not in self.cells)
        return (
            f"Draw one closed trail{flag}. It goes from cell centre to cell centre, across or "
            "down, never through a tree, and uses no cell twice."
        )

    @cached_property
    def clearing(self) -> list[Cell]:
        return [cell for cell in self.grid.cells if cell not in self.cells]

    def keep_clear(self, clue: str, cells: Iterable[Cell]) -> None:
        """Refuse a tree on the flag, or a clue on either."""
        if START in self.cells:
            raise BadClue("cells", f"{site_name(START)} is for the flag, not a tree", 0)
        for cell in cells:
            if cell in self.cells or cell == START:
                raise BadClue(clue, f"{site_name(cell)} has a tree or the first flag", cell[0])

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        if START not in self.cells:
            yield from Flag().draw("flag", self.grid.centre(START))

    def make_layers(self) -> Iterator[Layer]:
        yield lines(self.grid.links)

    def make_rules(self) -> Iterator[Rule]:
        trail, trees = self.layers["line"], self.cells
        blocked = [(a, b) for a, b in self.grid.links if a in trees or b in trees]
        yield from single_loop(trail, among=self.clearing[:1])
        yield Never(Marked(trail), blocked).called("trees", "the trail runs into a tree")
        yield from self.coverage()

    def coverage(self) -> Iterator[Rule]:
        """The rules that say which cells are on the trail."""
        visited = Visited(self.layers["line"])
        yield Always(visited, self.clearing).called("visits-all", "the trail misses a cell")
