from collections.abc import Iterator
from operator import eq

from judge.puzzles.genres.symbols.magnets import Magnets
from judge.puzzles.rules.pairs import Pairs
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class AntiMagnets(Magnets):
    id = "anti-magnets"
    name = "Anti-magnets"
    text = """
        Turn some of the outlined plates into magnets, with + in one half and - in the other. Leave
        the other plates empty, or shade them. A + never shares a side with the - of another magnet,
        but like poles may. The numbers count the + poles and the - poles in their row or column.
    """

    def most_poles(self, length: int) -> int:
        return length

    def neighbour_rules(self, plus: Marked, minus: Marked) -> Iterator[Rule]:
        plate = {cell: plate for plate in self.plates for cell in plate}
        meeting = [
            (a, b, eq)
            for a, b in self.grid.links
            if a in plate and b in plate and b not in plate[a]
        ]
        yield Pairs(plus.layer, meeting).called("alike", "unlike poles of two magnets share a side")
