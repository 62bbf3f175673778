import re
from collections.abc import Iterator

from judge.puzzles.boards.drawing import PALE, XY, Shape
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Symbol, cell_fill
from judge.puzzles.genres.words._crossword import Crossword
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counts import Always, Never
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class _Tint(Symbol):
    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield cell_fill(at, PALE)


class ScrambleUK(Crossword):
    id = "scramble-uk"
    name = "Scramble UK"
    text = f"{Crossword.text} Every grey cell holds {{either}}, and no white cell does."

    letters = Option("UK", "the two letters that belong in the grey cells")
    shaded = InCells(_Tint(block="#"), under=True)

    @property
    def either(self) -> str:
        return " or ".join(self.letters.upper())

    def validate(self) -> None:
        super().validate()
        if not re.fullmatch(r"[A-Za-z]{2}", self.letters) or len(set(self.letters.upper())) < 2:
            raise BadClue("letters", "must be two different letters, such as UK")

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        special = Marked(self.layers["letter"], *self.letters.upper())
        white = (cell for cell in self.grid.cells if cell not in self.shaded)
        yield Always(special, self.shaded).called("grey", f"a grey cell lacks {self.either}")
        yield Never(special, white).called("white", f"a white cell holds {self.either}")
