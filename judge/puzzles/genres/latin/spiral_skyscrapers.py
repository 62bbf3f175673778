from collections.abc import Iterator

from judge.puzzles.boards.drawing import Shape
from judge.puzzles.clues.clue import Option
from judge.puzzles.genres.latin._corridor import TOP_LEFT, draw_corridor
from judge.puzzles.genres.latin.skyscrapers import Skyscrapers
from judge.puzzles.geometries.spiral import spiral
from judge.puzzles.rules.counting_round import CountingRound
from judge.puzzles.rules.rule import Rule


class SpiralSkyscrapers(Skyscrapers):
    id = "spiral-skyscrapers"
    name = "Spiral Skyscrapers"
    text = """
        Write numbers in some cells, so that every row and column holds each number from 1 to
        {highest} once. Along the spiral, from the top left corner inwards, they count from 1 to
        {highest} over and over, passing over empty cells. A clue outside the grid counts the
        numbers in its row or column that are higher than all before them, as seen from there.
    """

    highest = Option(4, "the highest number", low=1)

    @property
    def values(self) -> range:
        return range(1, self.highest + 1)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        yield CountingRound(self.written, spiral(self.rows, self.columns))

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        yield from draw_corridor(spiral(self.rows, self.columns), TOP_LEFT, self)
