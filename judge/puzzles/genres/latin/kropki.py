from collections.abc import Iterator

from judge.puzzles.clues.placed import Between
from judge.puzzles.clues.signs import Disc
from judge.puzzles.genres.latin._square import LatinSquare
from judge.puzzles.geometries.grid import DOWN, RIGHT
from judge.puzzles.rules.pairs import Pairs, consecutive
from judge.puzzles.rules.rule import Rule


def double(a: int, b: int) -> bool:
    return a == 2 * b or b == 2 * a


def neither(a: int, b: int) -> bool:
    return not consecutive(a, b) and not double(a, b)


_DOTS = (
    ("white", consecutive, "white", "the numbers at a white dot do not differ by 1"),
    ("black", double, "black", "neither number at a black dot is twice the other"),
    (None, neither, "no-dot", "two numbers would need a dot between them"),
)


class Kropki(LatinSquare):
    id = "kropki"
    name = "Kropki"
    pzpr = "kropki"
    text = """
        Fill the grid so that every row and column holds each number from 1 to {last} once. Two
        numbers with a white dot between them differ by 1. At a black dot, one is twice the other.
        Neighbours with no dot between them do neither. A 1 beside a 2 may have either dot.
    """

    dots_right = Between(RIGHT, Disc(0.12))
    dots_below = Between(DOWN, Disc(0.12))

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        dots = {
            (a, b): (self.dots_right if a[0] == b[0] else self.dots_below).get(a)
            for a, b in self.grid.links
        }
        for colour, related, name, message in _DOTS:
            pairs = ((a, b, related) for (a, b), dot in dots.items() if dot == colour)
            yield Pairs(self.written, pairs).called(name, message)
