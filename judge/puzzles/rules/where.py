"""Ways to pick out sites of an answer, which let one rule serve many layers."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Set
from typing import Any

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Value
from judge.puzzles.rules.ground import FALSE, Literals
from judge.puzzles.rules.program import Candidates, Program, term


class Where(ABC):
    at_points = False

    @abstractmethod
    def sites(self, answer: Answer) -> Set[Any]: ...

    @abstractmethod
    def predicate(self, program: Program) -> str:
        """The name of a predicate that holds for just those sites."""

    def literals(self, program: Program) -> Literals:
        """For any site, the literal that says that it is one of those."""
        name = self.predicate(program)
        return program.shared(name, lambda site: program.literal(f"{name}({site})"))

    def rule_out(self, candidates: Candidates, sites: Iterable[Any]) -> None:  # noqa: B027
        """For `Rule.rule_out`: none of these is one of those. The rule must still say so itself."""


class Marked(Where):
    """The sites that hold one of these values or, if none is named, any mark."""

    def __init__(self, layer: Layer, *values: Value) -> None:
        self.layer = layer
        self.values = values
        self.at_points = layer.at_points

    def sites(self, answer: Answer) -> Set[Any]:
        marks = answer[self.layer.name]
        return {s for s, v in marks.items() if v in self.values} if self.values else marks.keys()

    def predicate(self, program: Program) -> str:
        if self.layer.plain:
            return self.layer.name

        def define(name: str) -> None:
            for value in map(term, self.values) if self.values else "_":
                program.add(f"{name}(S) :- {self.layer.name}(S,{value}).")

        return program.once(("marked", self.layer.name, self.values), "marked", define)

    def literals(self, program: Program) -> Literals:
        values = self.values or program.offered.get(self.layer.name) or self.layer.values
        each = [program.marks(self.layer, value) for value in values]
        if len(each) == 1:
            return each[0]
        return program.shared(
            ("marked", self.layer.name, self.values),
            lambda site: program.any_of([marks[site] for marks in each]),
        )

    def rule_out(self, candidates: Candidates, sites: Iterable[Any]) -> None:
        left = candidates.get(self.layer.name, {})
        for site in filter(left.__contains__, sites):
            left[site] = [v for v in left[site] if v not in self.values] if self.values else ()


class Unmarked(Marked):
    """The layer's other sites."""

    rule_out = Where.rule_out

    def sites(self, answer: Answer) -> Set[Any]:
        return set(self.layer.sites) - super().sites(answer)

    def predicate(self, program: Program) -> str:
        marked = super().predicate(program)
        site = program.members("site", self.layer.sites)
        return program.once(
            ("unmarked", marked),
            "unmarked",
            lambda name: program.add(f"{name}(S) :- {site}(S), not {marked}(S)."),
        )

    def literals(self, program: Program) -> Literals:
        marked, sites = super().literals(program), set(self.layer.sites)
        return Literals(make=lambda site: -marked[site] if site in sites else FALSE)


class Visited(Where):
    """The cells or points at which a layer's lines end."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.at_points = layer.at_points

    def sites(self, answer: Answer) -> Set[Any]:
        return {end for ends in answer[self.layer.name] for end in ends}

    def predicate(self, program: Program) -> str:
        drawn = Marked(self.layer).predicate(program)
        return program.once(
            ("visited", drawn),
            "visited",
            lambda name: program.add(f"{name}(A) :- {drawn}((A,_)). {name}(B) :- {drawn}((_,B))."),
        )

    def literals(self, program: Program) -> Literals:
        meeting = drawn_at(program, self.layer)
        return program.shared(
            ("visited", self.layer.name),
            lambda node: program.any_of(meeting.get(node, {}).values()),
        )


def drawn_at(program: Program, layer: Layer) -> dict[Any, dict[Any, int]]:
    """For each node, the literal of the edge to each of its neighbours."""
    key = layer.name, layer.sites
    if key not in program.graphs:
        drawn = Marked(layer).literals(program)
        edges: tuple[Any, ...] = layer.sites
        meeting: dict[Any, dict[Any, int]] = defaultdict(dict)
        for edge in edges:
            if (literal := drawn[edge]) != FALSE:
                a, b = edge
                meeting[a][b] = meeting[b][a] = literal
        program.graphs[key] = dict(meeting)
    return program.graphs[key]


class Unvisited(Where):
    """Those of these cells at which none of a layer's lines ends."""

    def __init__(self, layer: Layer, cells: Iterable[Any]) -> None:
        self.visited = Visited(layer)
        self.cells = dict.fromkeys(cells)

    def sites(self, answer: Answer) -> Set[Any]:
        return self.cells.keys() - self.visited.sites(answer)

    def predicate(self, program: Program) -> str:
        literals = self.literals(program)
        return program.named("unvisited", {cell: literals[cell] for cell in self.cells})

    def literals(self, program: Program) -> Literals:
        visited = self.visited.literals(program)
        return Literals((cell, -visited[cell]) for cell in self.cells)
