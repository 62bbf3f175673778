"""Statements about numbered atoms, in clingo's own low-level format, aspif.

They skip parsing and grounding, which is where most of a puzzle's time would go. A literal is an
atom's number, or its negative for "not".
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import chain, combinations
from operator import itemgetter, neg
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


class _Patterns(dict[int, str]):
    """A statement by the number of its literals, which go where its form has `*`."""

    def __init__(self, form: str, each: str = " %d") -> None:
        self._form = form
        self._each = each

    def __missing__(self, size: int) -> str:
        pattern = self._form.replace("*", f"{size}{self._each * size}")
        if size < 100:
            self[size] = pattern
        return pattern


_CHOICE = _Patterns("1 1 * 0 0\n")
_PERMIT = _Patterns("1 1 * 0 1 %d\n")
_DERIVE = _Patterns("1 0 1 %d 0 *\n")
_NEVER = _Patterns("1 0 0 0 *\n")
_WEIGH = _Patterns("1 0 1 %d 1 %d *\n", " %d %d")
_TOO_MANY = _Patterns("1 0 0 1 %d *\n", " %d 1")
_PROJECT = _Patterns("3 *\n")


@cache
def _none_or_two(size: int) -> tuple[str, Callable[[Sequence[int]], Any]]:
    """Its statements, and what picks their numbers from the literals and then their negatives."""
    places = range(size)
    alone = [tuple(j if i == j else j + size for j in places) for i in places]
    bodies = [*alone, *combinations(places, 3)]
    return "".join(_NEVER[len(body)] for body in bodies), itemgetter(*chain(*bodies))


class Ground:
    def __init__(self) -> None:
        # Filling all patterns in one go takes half the time of writing each statement.
        self._patterns = [_DERIVE[0]]
        self._numbers = [TRUE]
        self._atoms = TRUE
        self._lent: set[int] = set()

    def atoms(self, count: int) -> range:
        """New atoms, each false unless `derive` gives it a reason."""
        self._atoms += count
        return range(self._atoms - count + 1, self._atoms + 1)

    def choices(self, count: int) -> range:
        """New atoms that the solver is free to choose."""
        atoms = self.atoms(count)
        if atoms:
            self._patterns.append(_CHOICE[count])
            self._numbers += atoms
        return atoms

    def answers(self, count: int) -> range:
        """New free atoms, by which alone solutions count as different."""
        atoms = self.atoms(count)
        self._lent.update(atoms)
        self._patterns.append(_PROJECT[count + 1])
        self._numbers += (TRUE, *atoms)
        return atoms

    def needing_reason(self, literal: int) -> int:
        """An atom that equals the literal, and may hold only by `permit`.

        An answer's own atom serves for the first that asks. So permit only by other such atoms of
        the same rule, by TRUE, or by a negative literal.
        """
        if literal in self._lent:
            self._lent.remove(literal)
            return literal
        self._atoms += 1
        self.never((literal, -self._atoms))
        self.never((-literal, self._atoms))
        return self._atoms

    def permit(self, atoms: Collection[int], reason: int) -> None:
        """Any of these atoms may hold if the reason does. Reasons in a circle do not count."""
        if atoms and reason != FALSE:
            self._patterns.append(_PERMIT[len(atoms)])
            self._numbers += atoms
            self._numbers.append(reason)

    def derive(self, atom: int, body: Collection[int]) -> None:
        """The atom holds if all of these do. Reasons that run in a circle do not count."""
        if FALSE not in body:
            self._patterns.append(_DERIVE[len(body)])
            self._numbers.append(atom)
            self._numbers += body

    def never(self, literals: Collection[int]) -> None:
        """These may not all hold."""
        if FALSE not in literals:
            self._patterns.append(_NEVER[len(literals)])
            self._numbers += literals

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
        self.derive(self._atoms, body)
        return self._atoms

    def any_of(self, literals: Iterable[int]) -> int:
        """A literal that holds when any of these does."""
        return -self.all_of([-literal for literal in literals])

    def at_least(self, total: int, weighted: Sequence[tuple[int, int]]) -> int:
        """A literal that holds when the weights, none negative, of the true literals reach this."""
        self._atoms += 1
        self._patterns.append(_WEIGH[len(weighted)])
        self._numbers += (self._atoms, total, *chain.from_iterable(weighted))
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
        size = len(literals)
        if most < 0:
            self.never(())
            return
        if most == size - 1:
            self._patterns.append(_NEVER[size])
        elif most == 0:
            self._patterns.append(_NEVER[1] * size)
        elif size == 3:
            self._patterns.append(_NEVER[2] * 3)
            self._numbers += literals
        else:
            self._patterns.append(_TOO_MANY[size])
            self._numbers.append(most + 1)
        self._numbers += literals

    def none_or_two(self, literals: Sequence[int]) -> None:
        if 2 <= len(literals) <= 4:
            pattern, pick = _none_or_two(len(literals))
            self._patterns.append(pattern)
            self._numbers += pick([*literals, *map(neg, literals)])
        else:
            self.count(literals, 0, 2)
            for i, literal in enumerate(literals):
                self.either([-literal, *literals[:i], *literals[i + 1 :]])

    def aspif(self, named: Iterable[tuple[str, int]]) -> str:
        """All the statements, with these names by which rules in text know some literals."""
        parts = ["asp 1 0 0\n", _CHOICE[len(self._lent) + 1] % (TRUE, *sorted(self._lent))]
        parts.append("".join(self._patterns) % tuple(self._numbers))
        # Naming the last atom keeps the grounder from using any of these numbers again.
        parts.append(_NEVER[2] % (FALSE, self._atoms))
        parts += [f"4 {len(name.encode())} {name} 1 {literal}\n" for name, literal in named]
        return "".join([*parts, "0\n"])
