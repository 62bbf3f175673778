"""Statements about numbered atoms, in clingo's own low-level format, aspif.

They skip parsing and grounding, which is where most of a puzzle's time would go. A literal is an
atom's number, or its negative for "not".
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import combinations
from operator import neg
from typing import Any

TRUE = 1
FALSE = -1


class Literals(dict[Any, int]):
    """A literal for each site. That of any other site is made when asked for, or is FALSE."""

    def __init__(
        self, known: Iterable[tuple[Any, int]] = (), make: Callable[[Any], int] | None = None
    ) -> None:
        super().__init__(known)
        self._make = make

    def __missing__(self, site: object) -> int:
        if self._make is None:
            return FALSE
        self[site] = literal = self._make(site)
        return literal


def _listed(literals: Collection[int]) -> str:
    return f"{len(literals)} {' '.join(map(str, literals))}" if literals else "0"


@cache
def _none_or_two(size: int) -> str:
    """A pattern to fill with the literals and then their negatives, as every loop needs many."""
    places = range(size)
    alone = [[j if i == j else j + size for j in places] for i in places]
    bodies = [*map(tuple, alone), *combinations(places, 3)]
    lines = [f"1 0 0 0 {len(body)} " + " ".join(f"{{{i}}}" for i in body) for body in bodies]
    return "\n".join(lines) or f"1 0 0 0 1 {FALSE}"


class Ground:
    def __init__(self) -> None:
        self._lines = [f"1 0 1 {TRUE} 0 0"]
        self._atoms = TRUE
        self._nodes: dict[object, int] = {}
        self._arcs: list[tuple[int, int, str]] = []

    def atoms(self, count: int) -> range:
        """New atoms, each false unless `derive` gives it a reason."""
        self._atoms += count
        return range(self._atoms - count + 1, self._atoms + 1)

    def choices(self, count: int) -> range:
        """New atoms that the solver is free to choose."""
        atoms = self.atoms(count)
        if atoms:
            self._lines.append(f"1 1 {_listed(atoms)} 0 0")
        return atoms

    def derive(self, atom: int, body: Collection[int]) -> None:
        """The atom holds if all of these do. Reasons that run in a circle do not count."""
        if FALSE not in body:
            self._lines.append(f"1 0 1 {atom} 0 {_listed(body)}")

    def never(self, literals: Collection[int]) -> None:
        """These may not all hold."""
        if FALSE not in literals:
            self._lines.append(f"1 0 0 0 {_listed(literals)}")

    def either(self, literals: Iterable[int]) -> None:
        """At least one of these holds."""
        self.never([-literal for literal in literals])

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal that holds when all of these do."""
        body = [literal for literal in literals if literal != TRUE]
        if FALSE in body:
            return FALSE
        if len(body) < 2:
            return body[0] if body else TRUE
        self._atoms += 1
        self._lines.append(f"1 0 1 {self._atoms} 0 {_listed(body)}")
        return self._atoms

    def any_of(self, literals: Iterable[int]) -> int:
        """A literal that holds when any of these does."""
        return -self.all_of([-literal for literal in literals])

    def at_least(self, total: int, weighted: Sequence[tuple[int, int]]) -> int:
        """A literal that holds when the weights, none negative, of the true literals reach this."""
        self._atoms += 1
        pairs = "".join([f" {literal} {weight}" for literal, weight in weighted])
        self._lines.append(f"1 0 1 {self._atoms} 1 {total} {len(weighted)}{pairs}")
        return self._atoms

    def count(self, literals: Iterable[int], low: int, high: int) -> None:
        """From `low` to `high` of these hold."""
        unsettled = [literal for literal in literals if literal != FALSE]
        if held := unsettled.count(TRUE):
            unsettled = [literal for literal in unsettled if literal != TRUE]
        if high - held < len(unsettled):
            self._at_most(high - held, unsettled)
        if low > held:
            self._at_most(len(unsettled) - low + held, [-literal for literal in unsettled])

    def _at_most(self, most: int, literals: list[int]) -> None:
        if most < 0:
            self.never(())
        elif most == 0:
            self._lines += [f"1 0 0 0 1 {literal}" for literal in literals]
        elif most == len(literals) - 1:
            self.never(literals)
        elif len(literals) <= 3:
            self._lines += [f"1 0 0 0 2 {a} {b}" for a, b in combinations(literals, 2)]
        else:
            weighted = " 1 ".join(map(str, literals))
            self._lines.append(f"1 0 0 1 {most + 1} {len(literals)} {weighted} 1")

    def none_or_two(self, literals: Sequence[int]) -> None:
        if len(literals) <= 4:
            self._lines.append(_none_or_two(len(literals)).format(*literals, *map(neg, literals)))
        else:
            self.count(literals, 0, 2)
            for i, literal in enumerate(literals):
                self.either([-literal, *literals[:i], *literals[i + 1 :]])

    def arc(self, start: object, end: object, body: Collection[int]) -> None:
        """An arc that is there if all of these hold. Arcs may not form a cycle."""
        if FALSE not in body:
            a = self._nodes.setdefault(start, len(self._nodes))
            b = self._nodes.setdefault(end, len(self._nodes))
            self._arcs.append((a, b, _listed(body)))

    def project(self, atoms: Collection[int]) -> None:
        """Solutions count as different only where such atoms differ."""
        self._lines.append(f"3 {_listed(atoms)}")

    def aspif(self, named: Iterable[tuple[str, int]], first_node: int) -> str:
        """All the statements, with these names by which rules in text know some literals."""
        arcs = [f"8 {a + first_node} {b + first_node} {body}" for a, b, body in self._arcs]
        names = [f"4 {len(name.encode())} {name} 1 {literal}" for name, literal in named]
        # Naming the last atom keeps the grounder from using any of these numbers again.
        last = f"1 0 0 0 2 {FALSE} {self._atoms}"
        return "\n".join(["asp 1 0 0", *self._lines, *arcs, last, *names, "0\n"])
