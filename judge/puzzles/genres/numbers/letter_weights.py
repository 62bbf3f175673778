import re
from collections.abc import Iterator

from judge.puzzles.boards.drawing import Polygon, Shape, Text
from judge.puzzles.boards.layers import Kind, Layer, writing
from judge.puzzles.clues.listed import Listed
from judge.puzzles.clues.signs import Letter, Number, Sign
from judge.puzzles.geometries.boxes import Boxes
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.sums import Sums
from judge.puzzles.rules.values import Distinct


class Weighed(Sign[tuple[str, int]]):
    def parse(self, token: str) -> tuple[str, int]:
        match = re.fullmatch(r"([A-Za-z]{1,30})\s*[=:,;\s]\s*(\d{1,4})", token[:100])
        if not match:
            raise ValueError(f"{token[:40]!r} is not a word and its sum, such as CAB = 11")
        return match[1].upper(), int(match[2])

    def format(self, value: tuple[str, int]) -> str:
        return f"{value[0]} = {value[1]}"


class LetterWeights(Puzzle):
    id = "letter-weights"
    name = "Letter Weights"
    text = """
        Give each letter its own number from the list, and write it in the box under that letter.
        The letters of each word must add up to the total beside it. A letter counts every time
        that it appears.
    """

    letters = Listed(Letter())
    numbers = Listed(Number(0, 99))
    words = Listed(Weighed(), one_a_line=True)

    def make_geometry(self) -> Boxes:
        return Boxes(self.columns)

    def validate(self) -> None:
        if self.rows != 1 or not len(self.letters) == len(set(self.letters)) == self.columns:
            raise BadClue("letters", "needs a different letter for each box of one row")
        if not len(self.numbers) == len(set(self.numbers)) >= self.columns:
            raise BadClue("numbers", f"needs at least {self.columns} numbers, all different")
        for line, (word, _) in enumerate(self.words):
            if missing := sorted(set(word) - set(self.letters)):
                raise BadClue("words", f"{word} uses {missing[0]}, which has no box", line)

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.geometry.cells, self.numbers)

    def make_rules(self) -> Iterator[Rule]:
        number, box = (
            self.layers["number"],
            dict(zip(self.letters, self.geometry.cells, strict=True)),
        )
        yield Distinct(number, [self.geometry.cells]).called(
            "distinct", "two letters share a number"
        )
        yield Sums(number, (([box[letter] for letter in word], n) for word, n in self.words))

    @property
    def _pitch(self) -> float:
        return max(self.columns / len(self.numbers), 0.6)

    def draw_first_edition(self) -> Iterator[Shape]:
        yield from self._boxes_and_words()
        for place, number in enumerate(self.numbers):
            yield Text(((place + 0.5) * self._pitch, 1.65), str(number), 0.4)

    def draw(self) -> Iterator[Shape]:
        yield from self._boxes_and_words()
        yield from self._list()

    def _boxes_and_words(self) -> Iterator[Shape]:
        yield from super().draw()
        for place, letter in enumerate(self.letters):
            yield Text((place + 0.5, -0.45), letter, 0.55, bold=True)
        across = 2 if self.columns >= 8 and all(len(word) < 9 for word, _ in self.words) else 1
        for place, (word, total) in enumerate(self.words):
            row, column = divmod(place, across)
            x, y = (column + 0.62) * self.columns / across, 2.8 + 0.75 * row
            yield Text((x, y), word, 0.45, align="right")
            yield Text((x + 0.15, y), f"= {total}", 0.45, align="left")

    def _list(self) -> Iterator[Shape]:
        """In a frame and out of step with the boxes, so that it is not taken for an answer."""
        last = (len(self.numbers) - 0.5) * self._pitch + 0.12 * len(str(self.numbers[-1]))
        width, text = max(self.columns, last), f"Numbers: {', '.join(map(str, self.numbers))}"
        yield Polygon(((0, 1.35), (width, 1.35), (width, 2), (0, 2)))
        yield Text(
            (0.1, 1.68), text, min(0.4, (width - 0.2) / (0.6 * len(text) + 1.1)), align="left"
        )
