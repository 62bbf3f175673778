from collections.abc import Iterator

from judge.puzzles.boards.areas import joined_by
from judge.puzzles.boards.layers import Kind, Layer
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.regions import Walls
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Always
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Visited


class Fences(Puzzle):
    id = "fences"
    name = "Fences"
    ruling = "dots"
    text = """
        Join neighbouring dots, across or down, into one closed loop that passes through every dot
        exactly once. The printed lines are part of it.
    """

    walls = Walls()

    def validate(self) -> None:
        if (self.rows + 1) * (self.columns + 1) % 2:
            raise BadClue("size", "no loop can pass through an odd number of dots")
        for point, others in joined_by(self.walls).items():
            if len(others) > 2:
                raise BadClue("walls", f"the printed lines branch at dot {site_name(point)}")

    def make_layers(self) -> Iterator[Layer]:
        yield Layer("border", Kind.BORDER, self.grid.borders, givens=self.walls)

    def make_rules(self) -> Iterator[Rule]:
        loop = self.layers["border"]
        points = [point for row in self.grid.points for point in row]
        yield from single_loop(loop, among=points[:1])
        yield Always(Visited(loop), points).called("visits-all", "the loop misses a dot")
