"""A rule about the values of two cells."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Value
from judge.puzzles.rules.candidates import Narrow, Narrowing
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import options
from judge.puzzles.rules.where import Marked

Relation: TypeAlias = Callable[[Any, Any], bool]


def consecutive(a: int, b: int) -> bool:
    return abs(a - b) == 1


def not_consecutive(a: int, b: int) -> bool:
    return not consecutive(a, b)


class Pairs(Rule):
    """The values of two cells pass their test. A pair with an empty cell is free."""

    name = "pair"
    message = "two values do not fit their clue"

    def __init__(self, layer: Layer, pairs: Iterable[tuple[Cell, Cell, Relation]]) -> None:
        self.layer = layer
        self.pairs = list(pairs)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for a, b, related in self.pairs:
            if a in marks and b in marks and not related(marks[a], marks[b]):
                yield self.fault((a, b))

    def narrowings(self) -> Iterator[Narrowing]:
        layer = self.layer
        return ((layer, (a, b), pairing(layer.values, related)) for a, b, related in self.pairs)

    def encode(self, program: Program) -> None:
        held, filled = options(program, self.layer), Marked(self.layer).literals(program)
        for a, b, related in self.pairs:
            for here, there, fits in zip(
                (a, b), (b, a), _fits(self.layer.values, related), strict=True
            ):
                others = held[there].items()
                needed = [] if self.layer.full else [filled[there]]
                for value, literal in held[here].items():
                    partners = [-other for w, other in others if w in fits[value]]
                    if len(partners) < len(others):
                        program.never([literal, *needed, *partners])


@lru_cache(maxsize=1024)
def pairing(values: tuple[Value, ...], related: Relation) -> Narrow:
    """Keeps the candidates of each cell that go with one of the other's."""
    empty = 1 << len(values)
    rows = [
        (1 << i, empty + sum(1 << j for j, w in enumerate(values) if related(v, w)))
        for i, v in enumerate(values)
    ] + [(empty, -1)]

    def narrow(pair: list[int]) -> list[int]:
        first, second = pair
        a = b = 0
        for bit, partners in rows:
            if first & bit and second & partners:
                a |= bit
                b |= partners
        return [a, second & b]

    return narrow


@lru_cache(maxsize=1024)
def _fits(values: tuple[Value, ...], related: Relation) -> tuple[dict[Value, set[Value]], ...]:
    """For each value of a pair's first cell, those that the second may have; then the reverse."""
    return (
        {v: {w for w in values if related(v, w)} for v in values},
        {w: {v for v in values if related(v, w)} for w in values},
    )
