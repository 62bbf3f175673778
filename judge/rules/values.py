"""Rules about the values written in cells."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from judge.boards.layers import Answer, Layer
from judge.boards.sites import Cell
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.verdict import Fault

Relation: TypeAlias = Callable[[Any, Any], bool]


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

    def encode(self, program: Program) -> None:
        member = program.facts("member", ((i, c) for i, g in enumerate(self.groups) for c in g))
        value = program.members("value", self.layer.values)
        count = f"{{ {self.layer.name}(C,V) : {member}(G,C) }}"
        # A full group holds every value. Saying so lets the solver place a value's last chance.
        size = len(self.layer.values) if self.layer.full else None
        full = program.members("full", (i for i, g in enumerate(self.groups) if len(g) == size))
        program.add(
            f":- G = 0..{len(self.groups) - 1}, {value}(V), 2 {count}.",
            f":- {full}(G), {value}(V), not {self.layer.name}(C,V) : {member}(G,C).",
        )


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

    def encode(self, program: Program) -> None:
        name = self.layer.name
        member = program.facts("member", ((i, c) for i, g in enumerate(self.groups) for c in g))
        wanted = program.facts(
            "wanted",
            ((i, v) for i, g in enumerate(self.groups) for v in self.layer.values[: len(g)]),
        )
        program.add(f":- {wanted}(G,V), not 1 {{ {name}(C,V) : {member}(G,C) }} 1.")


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

    def encode(self, program: Program) -> None:
        name, vs = self.layer.name, self.layer.values
        for a, b, related in self.pairs:
            bad = program.facts("bad", ((v, w) for v in vs for w in vs if not related(v, w)))
            program.add(f":- {name}({a},V), {name}({b},W), {bad}(V,W).")


class Sums(Rule):
    """The numbers in each group add up to its total. A cell listed twice counts twice."""

    name = "sum"
    message = "the numbers do not add up to their clue"

    def __init__(self, layer: Layer, groups: Iterable[tuple[Sequence[Cell], int]]) -> None:
        self.layer = layer
        self.groups = list(groups)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for group, total in self.groups:
            if sum(marks.get(cell, 0) for cell in group) != total:
                yield self.fault(dict.fromkeys(group))

    def encode(self, program: Program) -> None:
        # Running totals, worked out here, prune far better than clingo's own #sum.
        for group, total in self.groups:
            self._encode_group(program, list(Counter(group).items()), total)

    def _encode_group(self, program: Program, cells: list[tuple[Cell, int]], total: int) -> None:
        name, givens = self.layer.name, self.layer.givens
        choices: list[list[tuple[int, str]]] = []
        for cell, times in cells:
            values = [givens[cell]] if cell in givens else self.layer.values
            choices.append([(int(v) * times, f"{name}({cell},{v})") for v in values])
            if not self.layer.full and cell not in givens:
                choices[-1].append((0, f"not {name}({cell},_)"))
        possible = [{total}]
        for options in reversed(choices):
            possible.insert(0, {t - add for t in possible[0] for add, _ in options if t >= add})
        so_far = program.fresh("total")
        program.add(f"{so_far}(0,0). :- not {so_far}({len(cells)},{total}).")
        totals = {0} & possible[0]
        for place, options in enumerate(choices):
            steps = [
                (t, t + a, m) for t in totals for a, m in options if t + a in possible[place + 1]
            ]
            program.add(
                *(f"{so_far}({place + 1},{b}) :- {so_far}({place},{a}), {m}." for a, b, m in steps)
            )
            totals = {after for _, after, _ in steps}


class Cages(Rule):
    """Each group is filled with different numbers that add up to its total."""

    name = "cage"
    message = "the numbers repeat or do not add up to their clue"

    def __init__(self, layer: Layer, groups: Iterable[tuple[Sequence[Cell], int]]) -> None:
        self.layer = layer
        self.groups = list(groups)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for group, total in self.groups:
            numbers = {marks[cell] for cell in group if cell in marks}
            if len(numbers) < len(group) or sum(numbers) != total:
                yield self.fault(group)

    def encode(self, program: Program) -> None:
        Distinct(self.layer, (g for g, _ in self.groups)).encode(program)
        Sums(self.layer, self.groups).encode(program)


@lru_cache(maxsize=4096)
def ways_to_add(numbers: tuple[int, ...], size: int, total: int) -> tuple[frozenset[int], ...]:
    """Each set of `size` of these rising numbers that has this total."""
    if size > len(numbers) or not sum(numbers[:size]) <= total <= sum(numbers[::-1][:size]):
        return ()
    if size == 0:
        return (frozenset(),)
    last, rest = numbers[-1], numbers[:-1]
    with_last = (way | {last} for way in ways_to_add(rest, size - 1, total - last))
    return (*ways_to_add(rest, size, total), *with_last)
