from collections.abc import Iterator

from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.clues.graphs import Paths
from judge.puzzles.clues.signs import Digit
from judge.puzzles.genres.graphs._cobweb import Cobweb, InNodes
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sums import Sums
from judge.puzzles.rules.values import Distinct


class NumberCobweb(Cobweb):
    id = "number-cobweb"
    name = "Number Cobweb"
    text = """
        Write the numbers 1 to {highest} in the circles, each exactly once. A number at the end of
        a straight line or an arc is the total of all the circles on it.
    """

    paths = Paths(totals=True)
    cells = InNodes(Digit(1, 99))

    @property
    def highest(self) -> int:
        return len(self.nodes)

    def validate(self) -> None:
        super().validate()
        numbers, given = range(1, self.highest + 1), list(self.cells.values())
        for number in given:
            if number not in numbers or given.count(number) > 1:
                raise BadClue("cells", f"{number} is there twice, or is above {self.highest}")
        for row, path in enumerate(self.paths):
            low, high = sum(numbers[: len(path.nodes)]), sum(numbers[-len(path.nodes) :])
            if path.total is not None and not low <= path.total <= high:
                raise BadClue("paths", f"{path.total} is not a total from {low} to {high}", row)

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.geometry.cells, range(1, self.highest + 1), self.cells)

    def make_rules(self) -> Iterator[Rule]:
        number = self.layers["number"]
        yield Distinct(number, [self.geometry.cells]).called("once", "a number is used twice")
        yield Sums(number, ((p.cells, p.total) for p in self.paths if p.total is not None))
