from collections.abc import Iterator

from judge.puzzles.boards.sites import edge
from judge.puzzles.genres.routes._tour import CornerToCorner
from judge.puzzles.geometries.grid import RING, step
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class ThatsNotRight(CornerToCorner):
    id = "thats-not-right"
    name = "That's Not Right"
    text = """
        Draw a path from S to F that passes through every white cell once and through no black one.
        It goes from cell centre to cell centre: across, down or diagonally, even between two black
        cells. It never turns by a right angle, though sharper and gentler turns are allowed. Two
        diagonal steps may cross, which is not a turn.
    """
    steps = RING

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        corners = (
            (edge(cell, step(cell, (r, c))), edge(cell, step(cell, (c, -r))))
            for cell in self.grid.cells
            for r, c in RING
        )
        yield NotAll(Marked(self.layers["line"]), corners).called(
            "right-angle", "the path turns by a right angle"
        )
