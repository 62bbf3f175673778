from collections.abc import Iterator

from judge.puzzles.boards.drawing import MEDIUM, WHITE, XY, Polygon, Shape, Stroke
from judge.puzzles.boards.sites import Edge, site_name
from judge.puzzles.clues.placed import Between
from judge.puzzles.clues.regions import Walls
from judge.puzzles.clues.signs import Look, Symbol
from judge.puzzles.genres.trails.woodland_trail import WoodlandTrail
from judge.puzzles.geometries.grid import DOWN, RIGHT, Step, border_between, step
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import Never
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class _Bridge(Symbol):
    def __init__(self, by: Step) -> None:
        super().__init__(bridge="=")
        self.by = by

    def seen(self, look: Look) -> str:
        return "bridge" if look.pop("symbol", None) else super().seen(look)

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        (x, y), (dy, dx) = at, self.by

        def place(along: float, aside: float) -> XY:
            return x + dx * along + dy * aside, y + dy * along + dx * aside

        deck = place(-0.1, -0.3), place(0.1, -0.3), place(0.1, 0.3), place(-0.1, 0.3)
        yield Polygon(deck, WHITE, None)
        for side in (-1, 1):
            rail = (-0.22, 0.39), (-0.13, 0.3), (0.13, 0.3), (0.22, 0.39)
            yield Stroke(tuple(place(along, side * aside) for along, aside in rail), MEDIUM)


class RiversideTrail(WoodlandTrail):
    id = "riverside-trail"
    name = "Riverside Trail"
    text = """
        {trail} It takes in every cell that has no tree. The thick line is a river, which the trail
        crosses only on bridges. Some bridges may stay unused.
    """
    ruling = "dashed"

    walls = Walls()
    bridges_across = Between(RIGHT, _Bridge(RIGHT))
    bridges_down = Between(DOWN, _Bridge(DOWN))

    def bridges(self) -> dict[Edge, str]:
        """The two cells that each bridge joins, with the name of its clue."""
        across = {(cell, step(cell, RIGHT)): "bridges_across" for cell in self.bridges_across}
        return across | {(cell, step(cell, DOWN)): "bridges_down" for cell in self.bridges_down}

    def validate(self) -> None:
        self.keep_clear("cells", ())
        for link, clue in self.bridges().items():
            if border_between(*link) not in self.walls:
                raise BadClue(clue, f"no river runs under {site_name(link)}", link[0][0])

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        banks, bridges = self.grid.inner_borders, self.bridges()
        wet = [banks[w] for w in self.walls if w in banks and banks[w] not in bridges]
        yield Never(Marked(self.layers["line"]), wet).called(
            "river", "the trail crosses the river without a bridge"
        )
