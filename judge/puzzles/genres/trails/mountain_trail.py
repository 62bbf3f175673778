from collections.abc import Iterator

from judge.puzzles.boards.drawing import XY, Shape
from judge.puzzles.boards.sites import Edge
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.scenery import Tree
from judge.puzzles.clues.signs import Look, Symbol, cell_fill
from judge.puzzles.genres.trails.woodland_trail import START, WoodlandTrail
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import Counts, Never
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class _Height(Symbol):
    def __init__(self) -> None:
        super().__init__(slope="1", summit="2")

    def is_blank(self, token: str) -> bool:
        return token == "0" or super().is_blank(token)

    def seen(self, look: Look) -> str:
        return {"grey": "slope", "black": "summit"}[look.pop("fill")]

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield cell_fill(at, "#e4e4e4" if value == "slope" else "#bdbdbd")


class MountainTrail(WoodlandTrail):
    id = "mountain-trail"
    name = "Mountain Trail"
    text = """
        {trail} It takes in every cell that has no tree. White cells are lowland, light grey ones
        the slopes and dark grey ones the summit. The trail goes up once and down once, in just
        five stretches: lowland, slopes, summit, slopes, lowland.
    """

    cells = InCells(Tree())  # A black cell is a summit here.
    heights = InCells(_Height(), under=True)

    def validate(self) -> None:
        self.keep_clear("heights", [START] if START in self.heights else [])
        if {self.heights.get(cell) for cell in self.clearing} != {None, "slope", "summit"}:
            raise BadClue("heights", "needs slopes (1) and a summit (2) that are free of trees")

    def _contour(self, *heights: str | None) -> list[Edge]:
        return [link for link in self.grid.links if set(map(self.heights.get, link)) == {*heights}]

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        trail = Marked(self.layers["line"])
        yield Counts(trail, [(self._contour(None, "slope"), 2)]).called(
            "slopes", "the trail must go once from lowland to slopes, and once back"
        )
        yield Counts(trail, [(self._contour("slope", "summit"), 2)]).called(
            "summit", "the trail must go once from slopes to summit, and once back"
        )
        if cliffs := self._contour(None, "summit"):
            yield Never(trail, cliffs).called("cliff", "the trail joins lowland and summit")
