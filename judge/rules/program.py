"""The clingo program that a puzzle's rules write together.

A plain layer is the predicate `shade(Site)`; any other is `number(Site, Value)`. Sites are tuples,
which Python and clingo spell alike, so they can go straight into f-strings.
"""

import json
from collections.abc import Callable, Hashable, Iterable

from judge.boards.layers import Layer
from judge.boards.sites import Site, Value


def term(value: object) -> str:
    """Text is quoted, so that nothing in a puzzle file can become program."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, tuple):
        return f"({','.join(map(term, value))})"
    assert isinstance(value, int)
    return str(int(value))


def atom(layer: Layer, site: Site, value: Value = 1) -> str:
    return f"{layer.name}({site})" if layer.plain else f"{layer.name}({site},{term(value)})"


class Program:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._made: dict[Hashable, str] = {}
        self._names = 0

    def __str__(self) -> str:
        return "\n".join(self._parts)

    def add(self, *statements: str) -> None:
        self._parts.extend(statements)

    def forbid(self, literals: Iterable[str]) -> None:
        """These may not all hold."""
        self._parts.append(f":- {','.join(literals) or '#true'}.")

    def fresh(self, stem: str) -> str:
        """A predicate's name that no other rule uses."""
        self._names += 1
        return f"{stem}{self._names}"

    def facts(self, stem: str, rows: Iterable[tuple[object, ...]]) -> str:
        """The name of a predicate that holds for just these rows of arguments."""
        table = tuple(rows)

        def state(name: str) -> None:
            # repr is much quicker than term, and is the same for numbers and tuples.
            spelled = [repr(row)[1:-1].rstrip(",") for row in table]
            if any("'" in row or '"' in row for row in spelled):
                spelled = [",".join(map(term, row)) for row in table]
            self.add("".join(f"{name}({row})." for row in spelled))

        return self.once(table, stem, state)

    def members(self, stem: str, sites: Iterable[object]) -> str:
        """The name of a predicate that holds for just these."""
        return self.facts(stem, ((site,) for site in sites))

    def once(self, key: Hashable, stem: str, define: Callable[[str], None]) -> str:
        """The name of a predicate that several rules share, defined at its first use."""
        if key not in self._made:
            self._made[key] = name = self.fresh(stem)
            define(name)
        return self._made[key]
