from collections.abc import Iterator

from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.signs import Digit
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.views import Skyline

_COUNT = Digit(1, 99, unknown=True)


class Skyscrapers(LatinSquare):
    id = "skyscrapers"
    name = "Skyscrapers"
    pzpr = "skyscrapers"
    text = """
        Fill the grid so that every row and column holds each number from 1 to {last} once. The
        numbers are the heights of buildings. A clue outside the grid counts the buildings that can
        be seen from there along its row or column: those that are taller than all in front of them.
    """

    top = Outside("top", _COUNT)
    bottom = Outside("bottom", _COUNT)
    left = Outside("left", _COUNT)
    right = Outside("right", _COUNT)

    def impossible(self, clue: int) -> str | None:
        return f"{clue} is above {self.last}" if clue > len(self.values) else None

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield Skyline(self.written, self.views())
