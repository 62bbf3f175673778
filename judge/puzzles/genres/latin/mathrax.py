import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from judge.puzzles.boards.drawing import BLACK, THIN, WHITE, XY, Circle, Shape, Text
from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.placed import AtPoints
from judge.puzzles.clues.signs import Sign
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.pairs import Pairs, Relation
from judge.puzzles.rules.rule import Rule

_TYPED = str.maketrans("x×·÷:−–", "***//--")
_PRINTED = str.maketrans("*/-eo", "×÷–EO")


class Operation(Sign[str]):
    def parse(self, token: str) -> str:
        text = token.lower().translate(_TYPED)
        if not re.fullmatch(r"[eo]|\d{1,4}[-+*/]", text):
            raise ValueError(f"{token[:20]!r} is not E, O or a clue such as 7+, 2-, 6* or 2/")
        return text

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield Circle(at, 0.27, WHITE, BLACK, THIN)
        yield Text(at, value.translate(_PRINTED), min(0.32, 0.76 / len(value)))


@cache
def _relation(clue: str) -> Relation:
    n = int(clue[:-1] or 0)
    relations: dict[str, Relation] = {
        "+": lambda a, b: a + b == n,
        "-": lambda a, b: abs(a - b) == n,
        "*": lambda a, b: a * b == n,
        "/": lambda a, b: max(a, b) == n * min(a, b),
        "e": lambda a, b: a % 2 == b % 2 == 0,
        "o": lambda a, b: a % 2 == b % 2 == 1,
    }
    return relations[clue[-1]]


class Mathrax(LatinSquare):
    id = "mathrax"
    name = "Mathrax"
    text = """
        Fill the grid so that every row and column holds each number from 1 to {last} once. Four
        cells meet at each circle, making two diagonal pairs. A number and a sign there give the
        sum, difference, product or quotient of each pair, with the larger number taken first. E
        means that all four numbers are even, and O that all four are odd.
    """

    corners = AtPoints(Operation())

    def validate(self) -> None:
        super().validate()
        for point, clue in self.corners.items():
            if not 0 < min(point) <= max(point) < self.rows:
                cause = "a clue on the frame does not have four cells around it"
            elif not any(_relation(clue)(*pair) for pair in product(self.values, repeat=2)):
                cause = f"no two numbers from 1 to {self.last} make {clue}"
            else:
                continue
            raise BadClue("corners", f"{site_name(point)}: {cause}", point[0])

    def make_rules(self) -> Iterator[Rule]:
        pairs = (
            (a, b, _relation(clue))
            for (r, c), clue in self.corners.items()
            for a, b in (((r - 1, c - 1), (r, c)), ((r - 1, c), (r, c - 1)))
        )
        yield from super().make_rules()
        yield Pairs(self.written, pairs).called(
            "circles", "a diagonal pair does not fit its circle"
        )
