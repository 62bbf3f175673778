from collections.abc import Iterator, Sequence
from itertools import product
from operator import ne

from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import Between, InCells
from judge.puzzles.clues.regions import Regions
from judge.puzzles.clues.signs import Disc, Number
from judge.puzzles.geometries.grid import DOWN, RIGHT, STEPS, step
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Never
from judge.puzzles.rules.pairs import Pairs, consecutive, not_consecutive
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.tuples import Tuples
from judge.puzzles.rules.where import Marked

DIGITS = range(10)
_PRODUCTS = {(a, b, *divmod(a * b, 10)) for a, b in product(DIGITS, repeat=2)}


def parts(region: Sequence[Cell]) -> list[Cell]:
    """The two arms of a T, the middle of its bar, and its foot."""
    for middle, (dr, dc) in product(region, STEPS):
        tee = [step(middle, by) for by in ((dc, dr), (-dc, -dr), (0, 0), (dr, dc))]
        if len(region) == len(tee) and set(region) == set(tee):
            return tee
    cause = f"the region at {site_name(region[0])} is not a T of four cells"
    raise BadClue("regions", cause, region[0][0])


class TForTimesTables(Puzzle):
    id = "t-for-times-tables"
    name = "T for Times Tables"
    text = """
        Write a digit from 0 to 9 in every cell. Cells that share a side never hold the same digit.
        They differ by 1 where there is a circle between them, and nowhere else; 0 and 9 do not
        count as differing by 1. In each T, however it is turned, multiply the digits at the two
        ends of the bar. The product has two digits and does not start with 0: its tens are in the
        middle of the bar, and its units in the foot.
    """

    cells = InCells(Number(0, 9))
    regions = Regions(full=False)
    dots_right = Between(RIGHT, Disc(0.12))
    dots_below = Between(DOWN, Disc(0.12))

    def validate(self) -> None:
        for region in self.regions:
            parts(region)
        for name in ("dots_right", "dots_below"):
            for cell, colour in getattr(self, name).items():
                if colour != "white":
                    raise BadClue(name, f"{site_name(cell)}: every circle is white", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.grid.cells, DIGITS, self.cells)

    def make_rules(self) -> Iterator[Rule]:
        number, links = self.layers["number"], self.grid.links
        tees = [parts(region) for region in self.regions]
        circled = [(cell, step(cell, RIGHT)) for cell in self.dots_right]
        circled += [(cell, step(cell, DOWN)) for cell in self.dots_below]
        bare = sorted(set(links).difference(circled))
        yield Pairs(number, ((a, b, ne) for a, b in links)).called(
            "equal", "neighbouring digits are equal"
        )
        yield Pairs(number, ((a, b, consecutive) for a, b in circled)).called(
            "circles", "the digits at a circle do not differ by 1"
        )
        yield Pairs(number, ((a, b, not_consecutive) for a, b in bare)).called(
            "no-circle", "two digits would need a circle between them"
        )
        yield Tuples(number, ((tee, _PRODUCTS) for tee in tees)).called(
            "products", "the stem of a T is not the product of its arms"
        )
        yield Never(Marked(number, 0), (tee[2] for tee in tees)).called(
            "zero", "a product starts with 0"
        )
