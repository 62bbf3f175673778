from collections.abc import Iterator

from judge.puzzles.genres.numbers.kakuro import Kakuro
from judge.puzzles.rules.pairs import Pairs, not_consecutive
from judge.puzzles.rules.rule import Rule


class NonConsecutiveKakuro(Kakuro):
    id = "non-consecutive-kakuro"
    name = "Non-consecutive Kakuro"
    text = Kakuro.text + "Two digits in cells that share a side never differ by 1."

    def make_rules(self) -> Iterator[Rule]:
        white = (link for link in self.grid.links if self.cells.keys().isdisjoint(link))
        yield from super().make_rules()
        yield Pairs(self.layers["number"], ((a, b, not_consecutive) for a, b in white)).called(
            "consecutive", "neighbouring digits differ by 1"
        )
