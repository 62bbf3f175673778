"""Rules about what numbers add up to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.rules.candidates import Narrow, Narrowing, singles
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE
from judge.puzzles.rules.pairs import pairing
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import one_of, options
from judge.puzzles.rules.where import Marked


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


class Cages(Sums):
    """Each group is filled with different numbers that add up to its total."""

    name = "cage"
    message = "the numbers repeat or do not add up to their clue"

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


@lru_cache(maxsize=4096)
def _caging(numbers: tuple[int, ...], size: int, total: int) -> Narrow:
    ways = [sum(1 << numbers.index(n) for n in way) for way in ways_to_add(numbers, size, total)]
    if size == 2:  # The commonest cage can be narrowed fully.
        return pairing(numbers, lambda a, b: a != b and a + b == total)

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
