import re
import string
from collections.abc import Iterator

from judge.puzzles.boards.drawing import XY, Shape
from judge.puzzles.boards.layers import Kind
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Letter, Sign, label
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.views import NthMet


class NthLetter(Sign[tuple[str, int]]):
    """Typed as `B2`, or as `B` for the first."""

    def parse(self, token: str) -> tuple[str, int]:
        if not re.fullmatch(r"[A-Za-z]([1-9]\d?)?", token):
            raise ValueError(f"{token[:20]!r} is not a letter and its place, such as B2")
        return token[0].upper(), int(token[1:] or 1)

    def format(self, value: tuple[str, int]) -> str:
        return value[0] if value[1] == 1 else f"{value[0]}{value[1]}"

    def draw(self, value: tuple[str, int], at: XY) -> Iterator[Shape]:
        yield label(self.format(value), at, 0.52)


class EasyAsAbcNumbers(LatinSquare):
    id = "easy-as-abc-numbers"
    name = "Easy as ABC Numbers"
    pzpr = "easyasabc"
    kind = Kind.LETTER
    text = """
        Write letters in some cells, so that every row and column holds each letter from A to
        {last} once. The other cells stay empty. A clue such as B2 says that B is the second letter
        met from there along its row or column, passing over empty cells. A letter with no number
        is the first met.
    """

    letters = Option(5, "how many letters, from A", low=1, high=26)
    cells = InCells(Letter())
    top = Outside("top", NthLetter())
    bottom = Outside("bottom", NthLetter())
    left = Outside("left", NthLetter())
    right = Outside("right", NthLetter())

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(string.ascii_uppercase[: self.letters])

    def impossible(self, clue: tuple[str, int]) -> str | None:
        if clue[0] not in self.values:
            return f"{clue[0]} is not a letter from A to {self.last}"
        return (
            f"a line has {self.letters} letters, not {clue[1]}" if clue[1] > self.letters else None
        )

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield NthMet(self.written, self.views()).called(
            "order", "a letter is not at the place in its line that the clue gives"
        )
