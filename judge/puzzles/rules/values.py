"""Rules that keep the values written in cells from repeating."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Value
from judge.puzzles.rules.candidates import Narrowing, empty_bit, singles
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import TRUE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

Options: TypeAlias = dict[Cell, dict[Any, int]]


def options(program: Program, layer: Layer) -> Options:
    """For each cell, the literal of each value that it may hold."""
    found: Options = defaultdict(dict)
    for value, marks in program.offered[layer.name].items():
        for cell, literal in marks.items():
            found[cell][value] = literal
    return found


def one_of(program: Program, count: int) -> Sequence[int]:
    """So many literals, of which just one holds."""
    if count == 1:
        return [TRUE]
    literals = program.choices(count)
    program.count(literals, 1, 1)
    return literals


def _unsettled(
    program: Program, layer: Layer, groups: Iterable[tuple[Collection[Cell], Sequence[Value]]]
) -> Iterator[tuple[Collection[Cell], Sequence[Value]]]:
    """Leaves out each group that is sure to hold different values, the wanted ones among them."""
    offered = program.offered[layer.name].items()
    sure = {cell: value for value, marks in offered for cell, n in marks.items() if n == TRUE}
    for group, wanted in groups:
        values = set(map(sure.get, group))
        if None in values or len(values) < len(group) or not values.issuperset(wanted):
            yield group, wanted


def _once(program: Program, held: Options, group: Iterable[Cell], wanted: Iterable[Value]) -> None:
    """No value is twice in the group, and the wanted ones are all there."""
    places: dict[Value, list[int]] = defaultdict(list)
    for cell in group:
        for value, literal in held[cell].items():
            places[value].append(literal)
    for value in wanted:
        if (literals := places.pop(value, [])) != [TRUE]:
            program.count(literals, 1, 1)
    for literals in places.values():
        if len(literals) > 1:
            program.count(literals, 0, 1)


class Distinct(Rule):
    """No value is twice in one group."""

    name = "distinct"
    message = "a value is repeated"

    def __init__(self, layer: Layer, groups: Iterable[Collection[Cell]]) -> None:
        self.layer = layer
        self.groups = list(groups)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for group in self.groups:
            values = [marks[cell] for cell in group if cell in marks]
            if len(set(values)) < len(values):
                yield self.fault(c for c in group if c in marks and values.count(marks[c]) > 1)

    def narrowings(self) -> Iterator[Narrowing]:
        layer, every = self.layer, empty_bit(self.layer) - 1
        some, full = partial(singles, every, 0), partial(singles, every, every)
        size = len(layer.values) if layer.full else None
        return ((layer, group, full if len(group) == size else some) for group in self.groups)

    def encode(self, program: Program) -> None:
        held = options(program, self.layer)
        # A full group holds every value. Saying so lets the solver place a value's last chance.
        values, full = self.layer.values, self.layer.full
        groups = ((g, values if full and len(g) == len(values) else ()) for g in self.groups)
        for group, wanted in _unsettled(program, self.layer, groups):
            _once(program, held, group, wanted)


class EachOnce(Distinct):
    """Each group holds every value once or, if it is too small for all, the first few."""

    name = "each-once"
    message = "a value is repeated or missing"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for group in self.groups:
            values = [marks[cell] for cell in group if cell in marks]
            wanted = self.layer.values[: len(group)]
            wrong = [
                c
                for c in group
                if c in marks and (marks[c] not in wanted or values.count(marks[c]) > 1)
            ]
            if wrong or len(values) < len(wanted):
                yield self.fault(wrong or (c for c in group if c not in marks))

    def narrowings(self) -> Iterator[Narrowing]:
        layer, every = self.layer, empty_bit(self.layer) - 1
        for group in self.groups:
            wanted = every & (1 << len(group)) - 1
            narrow = (
                partial(singles, every, every) if wanted == every else partial(_first_few, wanted)
            )
            yield layer, group, narrow

    def encode(self, program: Program) -> None:
        held, filled = options(program, self.layer), Marked(self.layer).literals(program)
        groups = ((group, self.layer.values[: len(group)]) for group in self.groups)
        for group, wanted in _unsettled(program, self.layer, groups):
            _once(program, held, group, wanted)
            if not self.layer.full:  # This follows from the rest, but the solver is slow to see it.
                program.count([filled[cell] for cell in group], len(wanted), len(wanted))


def _first_few(wanted: int, cells: list[int]) -> list[int]:
    return singles(wanted, wanted, [bits & wanted for bits in cells])
