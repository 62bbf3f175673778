import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.puzzles.boards.drawing import BLACK, MEDIUM, PALE, XY, Circle, Polygon, Shape, Stroke
from judge.puzzles.boards.layers import Layer, borders
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import AtPoints, InCells
from judge.puzzles.clues.signs import UNKNOWN, Circled, Disc, Look, Number, Sign
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Always, Never
from judge.puzzles.rules.fences import Inside, side_counts, single_fence
from judge.puzzles.rules.loops import BlackPearls, WhitePearls
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sight import Sight, borders_in_view
from judge.puzzles.rules.where import Marked

_NUMBERS = {"sides": Number(0, 4, unknown=True), "pod": Circled(1, 127, unknown=True, size=0.42)}
_CACTUS = (
    ((0, -0.27), (0, 0.27)),
    ((-0.18, -0.14), (-0.18, 0.06), (0, 0.06)),
    ((0.18, -0.2), (0.18, -0.02), (0, -0.02)),
)
_HEAD = (0, 0.3), (-0.25, 0), (-0.24, -0.17), (-0.1, -0.27), (0.1, -0.27), (0.24, -0.17), (0.25, 0)


class Sighting(NamedTuple):
    kind: str
    number: int = UNKNOWN


class Desert(Sign[Sighting]):
    """Typed as `2`, `(5)` for a circled number, `c` for a cactus or `a` for an alien.

    In Penpa+ those two are the letters, or a cross and a circle.
    """

    def parse(self, token: str) -> Sighting:
        for kind in ("alien", "cactus"):
            if token.lower() in (kind, kind[0]):
                return Sighting(kind)
        if not re.fullmatch(r"[\d?]+|\([\d?]+\)", token):
            raise ValueError(f"{token[:20]!r} is not a number, one in (), a (alien) or c (cactus)")
        kind = "pod" if "(" in token else "sides"
        return Sighting(kind, _NUMBERS[kind].parse(token.strip("()")))

    def format(self, value: Sighting) -> str:
        number = _NUMBERS["pod"].format(value.number)
        return {"sides": number, "pod": f"({number})"}.get(value.kind, value.kind[0])

    def seen(self, look: Look) -> Sighting:
        if "text" not in look:
            names = look.pop("symbol").split()
            if {"cross", "circle"}.isdisjoint(names):
                raise ValueError("is neither a cross (cactus) nor a circle (alien)")
            return Sighting("cactus" if "cross" in names else "alien")
        ringed = look.pop("ring", "") or ("circle" in look.get("symbol", "") and look.pop("symbol"))
        return self.parse(f"({look.pop('text')})" if ringed else look.pop("text"))

    def draw(self, value: Sighting, at: XY) -> Iterator[Shape]:
        x, y = at
        if value.kind == "cactus":
            yield from (Stroke(tuple((x + i, y + j) for i, j in arm), 0.09) for arm in _CACTUS)
        elif value.kind == "alien":
            yield Polygon(tuple((x + i, y + j) for i, j in _HEAD), PALE, BLACK, MEDIUM)
            yield from (Circle((x + i, y - 0.04), 0.06, BLACK, None) for i in (-0.1, 0.1))
        else:
            yield from _NUMBERS[value.kind].draw(value.number, at)


class Area51(Puzzle):
    id = "area-51"
    name = "Area 51"
    ruling = "dots"
    text = """
        Join neighbouring dots, across or down, into one closed loop that never meets itself.
        A plain number says how many of its cell's sides the loop runs along. Cacti are outside the
        loop; aliens and circled numbers are inside. A circled number counts the cells in view up,
        down, left and right as far as the loop, its own among them. The loop goes straight through
        each small white circle, and turns at the dot before it, the dot after it, or both. It turns
        on each black circle, and goes straight through the dots before and after.
    """

    cells = InCells(Desert())
    corners = AtPoints(Disc(0.17))

    def _clues(self, kind: str) -> dict[Cell, int]:
        return {cell: clue.number for cell, clue in self.cells.items() if clue.kind == kind}

    def validate(self) -> None:
        most = self.rows + self.columns - 1
        for cell, count in self._clues("pod").items():
            if count > most:
                raise BadClue("cells", f"{site_name(cell)} can see {most} cells, so not {count}")
        for (r, c), colour in self.corners.items():
            if colour == "white" and r in (0, self.rows) and c in (0, self.columns):
                raise BadClue("corners", f"no loop goes straight through {site_name((r, c))}", r)

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.borders)

    def make_rules(self) -> Iterator[Rule]:
        loop, grid, pods = self.layers["border"], self.grid, self._clues("pod")
        inside = Inside(loop, grid)
        views = {c: (borders_in_view(grid, c), n - 1) for c, n in pods.items() if n != UNKNOWN}
        yield from single_fence(inside)
        yield side_counts(Marked(loop), self._clues("sides"))
        yield Always(inside, pods).called("pods", "a circled number is not inside the loop")
        yield Sight(Marked(loop), views)
        yield Always(inside, self._clues("alien")).called("aliens", "an alien is not fenced in")
        yield Never(inside, self._clues("cactus")).called("cacti", "a cactus is inside the loop")
        yield WhitePearls(loop, self.corners)
        yield BlackPearls(loop, self.corners)
