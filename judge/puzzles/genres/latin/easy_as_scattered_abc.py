from collections.abc import Iterator, Sequence

from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Regions
from judge.puzzles.clues.signs import Grey
from judge.puzzles.genres.latin.easy_as_abc_numbers import EasyAsAbcNumbers
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.rule import Rule


class EasyAsScatteredAbc(EasyAsAbcNumbers):
    id = "easy-as-scattered-abc"
    name = "Easy as Scattered ABC"
    text = """
        Write letters in some cells, so that each letter from A to {last} is once in every row, in
        every column, in every bold region, and among the grey cells. The other cells stay empty. A
        clue such as B2 says that B is the second letter met from there along its row or column,
        passing over empty cells. A letter with no number is the first met.
    """

    regions = Regions(full=False)
    grey = InCells(Grey(), under=True)

    @property
    def outlined(self) -> list[Sequence[Cell]]:
        """An outline round grey cells alone makes no region."""
        return [region for region in self.regions if not self.grey.keys() >= set(region)]

    def validate(self) -> None:
        super().validate()
        if len(self.grey) != self.rows:
            raise BadClue("grey", f"{len(self.grey)} cells are grey, not {self.rows}")
        if left := set(self.grid.cells).difference(self.grey, *self.regions):
            cause = f"{site_name(min(left))} is neither grey nor in a region"
            raise BadClue("regions", cause, min(left)[0])
        self.require_line_sized(self.outlined)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield self.once_in(self.outlined, "regions", "a region")
        yield self.once_in([list(self.grey)], "grey", "the set of grey cells")
