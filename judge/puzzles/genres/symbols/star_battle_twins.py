from collections.abc import Iterator

from judge.puzzles.boards.layers import Layer, one_symbol
from judge.puzzles.genres._twins import Twins
from judge.puzzles.genres.symbols.star_battle import StarBattle
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.rule import Rule


class StarBattleTwins(Twins, StarBattle):
    id = "star-battle-twins"
    name = "Star Battle Twins"
    pzpr = None  # type: ignore[assignment]
    text = """
        Put stars in the same cells of both grids, just {stars} in each row, each column and each
        outlined region of either grid. Stars never touch each other, not even at a corner. Any one
        sign, used throughout, counts as a star. {credit}
    """

    def validate(self) -> None:
        for panel, which in enumerate(("left", "right")):
            cells = set(self.grid.cells_of(panel))
            regions = [tuple(map(self.grid.local, r)) for r in self.regions if r[0] in cells]
            try:
                StarBattle.build(self.rows, self.columns, stars=self.stars, regions=regions)
            except BadClue as error:
                raise BadClue(error.clue, f"{which} grid: {error.args[1]}", error.row) from None

    def twin_layer(self) -> Layer:
        return one_symbol(self.grid.cells, "star")

    def twin_rules(self) -> Iterator[Rule]:
        return StarBattle.make_rules(self)
