"""The clingo program that a puzzle's rules write together.

A plain layer is the predicate `shade(Site)`; any other is `number(Site, Value)`. Sites are tuples,
which Python and clingo spell alike, so they can go straight into f-strings.

A rule may write text, or speak of the same marks by number (`marks`, and the methods of Ground),
which is many times quicker. One program can hold both.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from judge.puzzles.boards.layers import Layer
from judge.puzzles.boards.sites import Site, Value
from judge.puzzles.rules.ground import FALSE, TRUE, Ground, Literals

Candidates: TypeAlias = dict[str, dict[Any, Sequence[Value]]]
"""By the name of a layer, the values that each of its sites may still hold."""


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


class Program(Ground):
    def __init__(self) -> None:
        super().__init__()
        self.options: dict[str, str] = {}
        """Options for clingo that suit these rules, such as {"heuristic": "Vmtf"}."""
        self.offered: dict[str, dict[Value, Literals]] = {}
        """The literals of the answer, by layer and value."""
        self.aliases: set[str] = set()
        """The layers in `offered` that only repeat others."""
        self.graphs: dict[Hashable, dict[Any, dict[Any, int]]] = {}
        """What `drawn_at` has worked out."""
        self._layers: list[Layer] = []
        self._parts: list[str] = []
        self._named: list[tuple[str, int]] = []
        self._open: dict[str, None] = {}
        self._made: dict[Hashable, str] = {}
        self._shared: dict[Hashable, Literals] = {}
        self._names = 0

    def __str__(self) -> str:
        return "\n".join(self._parts)

    def sources(self) -> list[str]:
        """What clingo must read, in order."""
        text = str(self)
        if not text:
            return [self.aspif(())]
        layers = [layer for layer in self._layers if f"{layer.name}(" in text]
        marks = self._spelled(layers)
        # The grounder takes a predicate that no choice rule mentions for a table of facts.
        heads = [f"{x.name}(S)" if x.plain else f"{x.name}(S,V)" for x in layers]
        heads += [f"{name}(S)" for name in self._open]
        text += f"\n{{ {';'.join(heads)} }} :- nothing(S,V)."
        return [self.aspif([*marks, *self._named]), f"#show.\n{text}"]

    # The marks of the answer.

    def offer(self, layer: Layer, candidates: Mapping[Any, Sequence[Value]]) -> None:
        """Let the solver choose this layer's marks."""
        self._layers.append(layer)
        self.offered[layer.name] = marks = {value: Literals() for value in layer.values}
        for site, value in layer.givens.items():
            marks.setdefault(value, Literals())[site] = TRUE
        free = {site: values for site, values in candidates.items() if site not in layer.givens}
        if len(layer.values) == 1 and not layer.full:
            sites = [site for site, values in free.items() if values]
            chosen = self.answers(len(sites))
            marks[layer.values[0]].update(zip(sites, chosen, strict=True))
        else:
            # Where a site must hold something, one value is certain and two need only one atom.
            saved = {1: 1, 2: 1} if layer.full else {}
            chosen = self.answers(sum(len(v) - saved.get(len(v), 0) for v in free.values()))
            atoms = iter(chosen)
            for site, values in free.items():
                if len(values) not in saved:
                    literals = [next(atoms) for _ in values]
                    self.count(literals, int(layer.full), 1)
                else:
                    literals = [TRUE] if len(values) == 1 else [first := next(atoms), -first]
                for value, literal in zip(values, literals, strict=True):
                    marks[value][site] = literal

    def alias(self, layer: Layer, of: str, moved: Callable[[Any], Site]) -> None:
        """Let rules speak of another layer's marks as this one's, with their sites moved."""
        self._layers.append(layer)
        self.aliases.add(layer.name)
        self.offered[layer.name] = marks = {
            value: Literals((moved(site), literal) for site, literal in literals.items())
            for value, literals in self.offered[of].items()
        }
        for site, value in layer.givens.items():
            marks.setdefault(value, Literals())[site] = TRUE
        vars(self).pop("spellings", None)

    def marks(self, layer: Layer, value: Value = 1) -> Literals:
        """For each site, the literal that says that it holds this value."""
        if layer.name in self.offered:
            return self.offered[layer.name].get(value) or Literals()
        return self.shared((layer.name, value), lambda s: self.literal(atom(layer, s, value)))

    def shared(self, key: Hashable, make: Callable[[Any], int]) -> Literals:
        """Literals that several rules share, each made at its first use."""
        return self._shared.setdefault(key, Literals(make=make))

    def literal(self, text: str) -> int:
        """A literal that holds when this atom of the text does."""
        (literal,) = self.choices(1)
        self._open["twin"] = None
        self._named.append((twin := f"twin({literal})", literal))
        self.add(f":- {twin}, not {text}. :- not {twin}, {text}.")
        return literal

    def named(self, stem: str, literals: Mapping[Any, int]) -> str:
        """The name of a predicate by which text can speak of these literals."""
        name = self.fresh(stem)
        self._open[name] = None
        self._named += [(f"{name}({term(s)})", n) for s, n in literals.items() if n != FALSE]
        return name

    @cached_property
    def spellings(self) -> dict[str, int]:
        """The literal of each mark, by its text without spaces."""
        return {text.replace(" ", ""): n for text, n in self._spelled(self._layers)}

    def _spelled(self, layers: Iterable[Layer]) -> Iterator[tuple[str, int]]:
        for layer in layers:
            for value, literals in self.offered[layer.name].items():
                end = ")" if layer.plain else f",{term(value)})"
                for site, literal in literals.items():
                    yield f"{layer.name}({site}{end}", literal

    # Rules in text.

    def add(self, *statements: str) -> None:
        self._parts.extend(statements)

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
                self.add("".join(f"{name}({','.join(map(term, row))})." for row in table))
            else:
                self._named += [(f"{name}({row})", TRUE) for row in spelled]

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
