"""Rules about the values written in cells."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, TypeAlias

from judge.boards.layers import Answer, Layer
from judge.boards.sites import Cell, Value
from judge.rules.candidates import Narrow, Narrowing, empty_bit, singles
from judge.rules.ground import FALSE, TRUE
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.rules.where import Marked
from judge.verdict import Fault

Relation: TypeAlias = Callable[[Any, Any], bool]
Options: TypeAlias = dict[Cell, dict[Any, int]]


def options(program: Program, layer: Layer) -> Options:
    """For each cell, the literal of each value that it may hold."""
    found: Options = defaultdict(dict)
    for value, marks in program.offered[layer.name].items():
        for cell, literal in marks.items():
            found[cell][value] = literal
    return found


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
        for group in self.groups:
            # A full group holds every value. Saying so lets the solver place a value's last chance.
            full = self.layer.full and len(group) == len(self.layer.values)
            _once(program, held, group, self.layer.values if full else ())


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
        for group in self.groups:
            wanted = self.layer.values[: len(group)]
            _once(program, held, group, wanted)
            if not self.layer.full:  # This follows from the rest, but the solver is slow to see it.
                program.count([filled[cell] for cell in group], len(wanted), len(wanted))


def _first_few(wanted: int, cells: list[int]) -> list[int]:
    return singles(wanted, wanted, [bits & wanted for bits in cells])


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
        return ((layer, (a, b), _pairing(layer.values, related)) for a, b, related in self.pairs)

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
def _pairing(values: tuple[Value, ...], related: Relation) -> Narrow:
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
        # Running totals, worked out here, prune far better than clingo's own sums.
        held, filled = options(program, self.layer), Marked(self.layer).literals(program)
        for group, total in self.groups:
            choices = [
                [(int(v) * times, literal) for v, literal in held[cell].items()]
                + ([] if self.layer.full else [(0, -filled[cell])])
                for cell, times in Counter(group).items()
            ]
            possible = [{total}]
            for adds in reversed(choices):
                possible.insert(0, {t - add for t in possible[0] for add, _ in adds if t >= add})
            so_far = {0: TRUE}
            for adds, totals in zip(choices, possible[1:], strict=True):
                after = dict(zip(totals, program.atoms(len(totals)), strict=True))
                for before, reached in so_far.items():
                    for add, literal in adds:
                        if before + add in after:
                            program.derive(after[before + add], (reached, literal))
                so_far = after
            program.either([so_far.get(total, FALSE)])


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

    def narrowings(self) -> Iterator[Narrowing]:
        layer = self.layer
        return ((layer, g, _caging(layer.values, len(g), total)) for g, total in self.groups)

    def encode(self, program: Program) -> None:
        held = options(program, self.layer)
        for group, total in self.groups:
            cells = [held[cell] for cell in group]
            offered = set().union(*cells)
            settled = all(list(cell.values()) == [TRUE] for cell in cells)
            if settled and len(offered) == len(cells) and sum(offered) == total:
                continue
            ways = [
                way
                for way in ways_to_add(self.layer.values, len(group), total)
                if way <= offered and not any(map(way.isdisjoint, cells))
            ]
            chosen = one_of(program, len(ways))
            # A way has a number for each cell, so once all are placed none can repeat.
            for value in offered:
                having = [
                    literal for way, literal in zip(ways, chosen, strict=True) if value in way
                ]
                lacked = FALSE if len(having) == len(ways) else -program.any_of(having)
                program.count([lacked, *(cell[value] for cell in cells if value in cell)], 1, 1)


def one_of(program: Program, count: int) -> Sequence[int]:
    """So many literals, of which just one holds."""
    if count == 1:
        return [TRUE]
    literals = program.choices(count)
    program.count(literals, 1, 1)
    return literals


@lru_cache(maxsize=4096)
def _caging(numbers: tuple[int, ...], size: int, total: int) -> Narrow:
    ways = [sum(1 << numbers.index(n) for n in way) for way in ways_to_add(numbers, size, total)]
    if size == 2:  # The commonest cage can be narrowed fully.
        return _pairing(numbers, lambda a, b: a != b and a + b == total)

    def narrow(cells: list[int]) -> list[int]:
        offered = settled = some = 0
        for bits in cells:
            offered |= bits
            if not bits & bits - 1:
                settled |= bits
        every = -1
        for way in ways:
            if way & offered == way and way & settled == settled and all(map(way.__and__, cells)):
                some |= way
                every &= way
        after = singles(some, every, [bits & some for bits in cells])
        return cells if after == cells else narrow(after) if len(ways) > 1 else after

    return narrow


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
