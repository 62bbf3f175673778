from collections.abc import Iterator

from judge.puzzles.boards.drawing import Shape, Text
from judge.puzzles.boards.layers import Layer, one_symbol
from judge.puzzles.boards.sites import site_name
from judge.puzzles.boards.symbols import draw_symbol
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.regions import Regions
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.patterns import Apart
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class StarBattle(Puzzle):
    id = "star-battle"
    name = "Star Battle"
    pzpr = "starbattle"
    text = """
        Put stars in some cells, just {stars} in each row, each column and each outlined region.
        Stars never touch each other, not even at a corner. Any one sign, used throughout, counts
        as a star.
    """

    stars = Option(2, "stars in each row, column and region", 1, 16)
    regions = Regions()

    def validate(self) -> None:
        if self.rows != self.columns:
            raise BadClue("size", "the grid must have as many rows as columns")
        if len(self.regions) != self.rows:
            raise BadClue("regions", f"has {len(self.regions)} where {self.rows} are needed")
        for region in self.regions:
            if len(region) < 2 * self.stars - 1:
                cause = f"the one at {site_name(region[0])} is too small for {self.stars} stars"
                raise BadClue("regions", cause, region[0][0])

    def make_layers(self) -> Iterator[Layer]:
        yield one_symbol(self.grid.cells, "star")

    def make_rules(self) -> Iterator[Rule]:
        stars = Marked(self.layers["symbol"])
        yield Apart(stars).called("apart", "two stars touch")
        yield Counts(stars, ((line, self.stars) for line in self.grid.lines)).called(
            "line-count", "a row or column has the wrong number of stars"
        )
        yield Counts(stars, ((region, self.stars) for region in self.regions)).called(
            "region-count", "a region has the wrong number of stars"
        )

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        yield Text((self.columns - 0.7, -0.5), str(self.stars), 0.5, align="right")
        yield from draw_symbol("star", (self.columns - 0.3, -0.5), radius=0.22)
