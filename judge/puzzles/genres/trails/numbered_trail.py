from collections.abc import Iterator

from judge.puzzles.boards.sites import site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.genres.trails.woodland_trail import START, WoodlandTrail
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.order import InOrder
from judge.puzzles.rules.rule import Rule


class NumberedTrail(WoodlandTrail):
    id = "numbered-trail"
    name = "Numbered Trail"
    text = """
        {trail} It takes in every cell that has no tree. Walked from the flag in one of its two
        directions, it meets the numbered viewpoints in rising order.
    """

    numbers = InCells(Number(1, 99, size=0.5))

    def validate(self) -> None:
        self.keep_clear("numbers", self.numbers)
        seen = set()
        for cell, number in self.numbers.items():
            if number in seen:
                raise BadClue("numbers", f"{site_name(cell)}: {number} is there twice", cell[0])
            seen.add(number)

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        if viewpoints := [[cell] for cell in sorted(self.numbers, key=self.numbers.__getitem__)]:
            places = {index: index + 1 for index in range(len(viewpoints))}
            yield InOrder(self.layers["line"], START, viewpoints, places).called(
                "order", "a viewpoint is visited out of its turn"
            )
