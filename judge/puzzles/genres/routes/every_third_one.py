from collections.abc import Iterator
from typing import Any

from judge.puzzles.boards.drawing import GREY, MEDIUM, XY, Shape, Stroke
from judge.puzzles.boards.layers import Layer, lines
from judge.puzzles.boards.sites import edge
from judge.puzzles.clues.arrows import DIRECTIONS
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Look
from judge.puzzles.genres.routes._tour import Landmark, only
from judge.puzzles.genres.routes._walks import Move, Walked
from judge.puzzles.geometries.grid import step
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.rule import Rule


class _Signpost(Landmark):
    def __init__(self) -> None:
        super().__init__(up="^", down="v", left="<", right=">", start="s", finish="f", block="#")

    def seen(self, look: Look) -> str:
        return self.parse(look.pop("arrow")) if "arrow" in look else super().seen(look)

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        if value not in DIRECTIONS:
            yield from super().draw(value, at)
            return
        (dy, dx), (x, y) = DIRECTIONS[value], at

        def placed(*points: XY) -> tuple[XY, ...]:
            return tuple((x + dx * on + dy * by, y + dy * on + dx * by) for on, by in points)

        # Short and grey, so that a pencil line along it still shows.
        yield Stroke(placed((-0.22, 0), (0.22, 0)), MEDIUM, GREY)
        yield Stroke(placed((0.02, -0.2), (0.22, 0), (0.02, 0.2)), MEDIUM, GREY)


class EveryThirdOne(Puzzle):
    id = "every-third-one"
    name = "Every Third One"
    text = """
        Draw a route from S to F, across and down from cell centre to cell centre. Count the arrows
        as you come to them. Leave the third, sixth, ninth and so on in the way that it points, and
        every other arrow in some other way. The route may come back to an arrow, which then counts
        again. It never steps straight back, returns to S or enters a black cell, and it ends on
        reaching F. Draw each step once, however often it is taken.
    """

    cells = InCells(_Signpost(), full=True)

    def validate(self) -> None:
        only(self.cells, "start")
        only(self.cells, "finish")

    def make_layers(self) -> Iterator[Layer]:
        yield lines(it for it in self.grid.links if "block" not in map(self.cells.get, it))

    def make_rules(self) -> Iterator[Rule]:
        start = None, only(self.cells, "start"), 0
        yield Walked(self.layers["line"], self._moves(start), start, "finish")

    def _moves(self, start: Any) -> Iterator[Move]:
        """A state is the cell before, this cell, and the arrows so far, counted in threes."""
        queue, seen = [start], {start, "finish"}
        for state in queue:
            before, cell, count = state
            way = DIRECTIONS.get(self.cells[cell])
            for onto in self.grid.neighbours[cell]:
                sign = self.cells[onto]
                if onto == before or sign in ("start", "block"):
                    continue
                if way and (step(cell, way) == onto) != (count == 0):
                    continue
                after = sign if sign == "finish" else (cell, onto, (count + 1) % 3)
                yield state, edge(cell, onto), after
                if after not in seen:
                    seen.add(after)
                    queue.append(after)
