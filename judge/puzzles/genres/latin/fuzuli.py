from collections.abc import Iterator

from judge.puzzles.clues.clue import Option
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.rules.counts import NotAll
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class Fuzuli(LatinSquare):
    id = "fuzuli"
    name = "Fuzuli"
    text = """
        Write numbers in some cells, so that every row and column holds each number from 1 to
        {highest} once. The other cells stay empty, and every 2x2 block of cells must have at least
        one empty cell.
    """

    highest = Option(4, "the highest number", low=1)

    @property
    def values(self) -> range:
        return range(1, self.highest + 1)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield NotAll(Marked(self.written), self.grid.blocks()).called(
            "blocks", "a 2x2 block is full of numbers"
        )
