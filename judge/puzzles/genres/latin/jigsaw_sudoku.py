from collections.abc import Iterator

from judge.puzzles.clues.regions import Regions
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.rules.rule import Rule


class JigsawSudoku(LatinSquare):
    id = "jigsaw-sudoku"
    name = "Jigsaw Sudoku"
    text = """
        Fill the grid with the numbers 1 to {last}, so that none is repeated in any row, in any
        column or in any region with a bold outline.
    """

    regions = Regions()

    def validate(self) -> None:
        super().validate()
        self.require_line_sized(self.regions)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield self.once_in(self.regions, "regions", "a region")
