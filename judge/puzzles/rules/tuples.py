"""A rule that lists the ways in which a few cells may be filled."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Value
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import one_of, options


class Tuples(Rule):
    """The values of each group, in order, are one of its ways."""

    name = "ways"
    message = "these values do not go together"

    def __init__(
        self, layer: Layer, groups: Iterable[tuple[Sequence[Cell], Collection[tuple[Value, ...]]]]
    ) -> None:
        self.layer = layer
        self.groups = list(groups)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for group, ways in self.groups:
            if tuple(map(marks.get, group)) not in ways:
                yield self.fault(group)

    def encode(self, program: Program) -> None:
        held = options(program, self.layer)
        for group, ways in self.groups:
            chosen = dict(zip(ways, one_of(program, len(ways)), strict=True))
            for place, cell in enumerate(group):
                for way, literal in chosen.items():
                    program.never((literal, -program.marks(self.layer, way[place])[cell]))
                for value, mark in held[cell].items():
                    program.either([-mark, *(n for w, n in chosen.items() if w[place] == value)])
