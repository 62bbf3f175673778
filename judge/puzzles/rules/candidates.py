"""Pencil marks: what each site may still hold, worked out before clingo is asked.

Offering a value to clingo costs far more than striking it out here. A site's candidates are the
bits of an int: bit i is the layer's value i, and the bit after the last value is an empty site.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeAlias

from judge.puzzles.boards.layers import Layer
from judge.puzzles.boards.sites import Site, Value

Narrow: TypeAlias = Callable[[list[int]], list[int]]
"""From some sites' candidates, those that could still keep a rule."""

Narrowing: TypeAlias = tuple[Layer, Iterable[Site], Narrow]


def empty_bit(layer: Layer) -> int:
    return 1 << len(layer.values)


def narrowed(narrowings: Iterable[Narrowing]) -> dict[str, dict[Any, Sequence[Value]]]:
    """By layer, the values that are left when no narrowing can strike out more."""
    by_layer: dict[str, list[Narrowing]] = defaultdict(list)
    for narrowing in narrowings:
        by_layer[narrowing[0].name].append(narrowing)
    return {name: _settle(group[0][0], group) for name, group in by_layer.items()}


def _settle(layer: Layer, narrowings: list[Narrowing]) -> dict[Any, Sequence[Value]]:
    bit = {value: 1 << place for place, value in enumerate(layer.values)}
    index = {site: place for place, site in enumerate(layer.sites)}
    left = [(empty_bit(layer) << (not layer.full)) - 1] * len(index)
    for site, value in layer.givens.items():
        if value not in bit:
            return {}
        left[index[site]] = bit[value]
    if not _strike_out(left, [([index[s] for s in sites], f) for _, sites, f in narrowings]):
        return {}  # There is no solution, as clingo will find.

    @cache
    def values(bits: int) -> list[Value]:
        return [value for value, one in bit.items() if bits & one]

    return dict(zip(layer.sites, map(values, left), strict=True))


def _strike_out(left: list[int], narrowings: list[tuple[list[int], Narrow]]) -> bool:
    """Whether every site still has a candidate at the end."""
    watching: list[list[int]] = [[] for _ in left]
    for number, (sites, _) in enumerate(narrowings):
        for site in sites:
            watching[site].append(number)
    queue, queued = deque(range(len(narrowings))), [True] * len(narrowings)
    while queue:
        number = queue.popleft()
        sites, narrow = narrowings[number]
        before = [left[site] for site in sites]
        if (after := narrow(before)) != before:
            if not all(after):
                return False
            for site, old, new in zip(sites, before, after, strict=True):
                if new != old:
                    left[site] = new
                    for other in watching[site]:
                        if not queued[other]:
                            queued[other] = True
                            queue.append(other)
        queued[number] = False
    return True


def singles(values: int, wanted: int, cells: list[int]) -> list[int]:
    """None of the values is twice, and the wanted ones are all there.

    So a settled value leaves the other cells, and a wanted value with one place goes there.
    """
    while True:
        taken = once = twice = 0
        for bits in cells:
            if bits & bits - 1:
                twice |= once & bits
                once |= bits
            else:
                taken |= bits
        free = ~(taken & values)
        lone = wanted & once & free & ~twice
        if not lone and once & free == once:
            return cells
        before = cells
        cells = [(bits & lone or bits & free) if bits & bits - 1 else bits for bits in cells]
        if cells == before:
            return cells
