from collections.abc import Iterator, Mapping
from itertools import pairwise

from judge.boards.areas import areas, joined_by
from judge.boards.layers import Answer, Kind, Layer
from judge.boards.sites import Cell, Edge
from judge.clues.placed import InCells
from judge.clues.signs import UNKNOWN, Circled
from judge.puzzle import Puzzle
from judge.rules.connected import strays
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.verdict import Fault


class _Bridges(Rule):
    """`spans` has the steps of every bridge that could be, by the two islands that it joins."""

    def __init__(
        self, layer: Layer, islands: Mapping[Cell, int], spans: Mapping[Edge, list[Edge]]
    ) -> None:
        self.layer = layer
        self.islands = islands
        self.spans = spans

    def built(self, answer: Answer) -> dict[Edge, int]:
        marks = answer[self.layer.name]
        return {ends: marks[steps[0]] for ends, steps in self.spans.items() if steps[0] in marks}

    def bridge(self, program: Program) -> str:
        """A predicate (A, B, Lines) of the bridges that are built, either way round."""

        def define(name: str) -> None:
            span = program.facts("span", ((*ends, steps[0]) for ends, steps in self.spans.items()))
            body = f"{span}(A,B,E), {self.layer.name}(E,N)"
            program.add(f"{name}(A,B,N) :- {body}. {name}(B,A,N) :- {body}.")

        return program.once("bridge", "bridge", define)


class Straight(_Bridges):
    name = "straight"
    message = "a line does not run straight from island to island"

    def _idle(self) -> set[object]:
        return set(self.layer.sites).difference(*self.spans.values())

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks, idle = answer[self.layer.name], self._idle()
        yield from (self.fault([link]) for link in marks if link in idle)
        for steps in self.spans.values():
            if len({marks.get(link) for link in steps}) > 1:
                yield self.fault(steps)

    def encode(self, program: Program) -> None:
        line, idle = self.layer.name, self._idle()
        off = program.members("idle", (link for link in self.layer.sites if link in idle))
        then = program.facts("then", (p for steps in self.spans.values() for p in pairwise(steps)))
        program.add(
            f":- {off}(E), {line}(E,_).",
            f":- {then}(E,F), {line}(E,N), not {line}(F,N).",
            f":- {then}(E,F), {line}(F,N), not {line}(E,N).",
        )


class Uncrossed(_Bridges):
    name = "uncrossed"
    message = "two bridges cross"

    def _crossings(self) -> Iterator[tuple[Cell, Edge, Edge]]:
        over: dict[Cell, Edge] = {}
        for steps in self.spans.values():
            for cell, _ in steps[1:]:
                if over.setdefault(cell, steps[0]) != steps[0]:
                    yield cell, over[cell], steps[0]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        return (self.fault([cell]) for cell, a, b in self._crossings() if a in marks and b in marks)

    def encode(self, program: Program) -> None:
        cross = program.facts("cross", ((a, b) for _, a, b in self._crossings()))
        program.add(f":- {cross}(E,F), {self.layer.name}(E,_), {self.layer.name}(F,_).")


class BridgeCounts(_Bridges):
    name = "bridges"
    message = "an island has the wrong number of bridges"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        counts = dict.fromkeys(self.islands, 0)
        for ends, times in self.built(answer).items():
            for island in ends:
                counts[island] += times
        return (self.fault([c]) for c, n in self.islands.items() if n not in (UNKNOWN, counts[c]))

    def encode(self, program: Program) -> None:
        clue = program.facts("clue", ((c, n) for c, n in self.islands.items() if n != UNKNOWN))
        program.add(f":- {clue}(A,T), not T #sum {{ N,B : {self.bridge(program)}(A,B,N) }} T.")


class Linked(_Bridges):
    name = "connected"
    message = "these islands are cut off from the rest"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        parts = areas(self.islands, joined_by(self.built(answer), self.islands))
        return map(self.fault, strays(parts))

    def encode(self, program: Program) -> None:
        island, reached = program.members("island", self.islands), program.fresh("reached")
        program.add(
            *(f"{reached}({first})." for first in list(self.islands)[:1]),
            f"{reached}(B) :- {reached}(A), {self.bridge(program)}(A,B,_).",
            f":- {island}(A), not {reached}(A).",
        )


class Hashi(Puzzle):
    id = "hashi"
    name = "Hashi"
    pzpr = "hashikake"
    ruling = "dashed"
    text = """
        The circles are islands. Join them all into one network by straight bridges, across or
        down, that cross neither each other nor an island. Two islands may be joined by one bridge
        or by two side by side. A number tells how many bridges end at its island.
    """

    cells = InCells(Circled(1, 8, unknown=True, size=0.48))

    def make_layers(self) -> Iterator[Layer]:
        yield Layer("line", Kind.LINE, self.grid.links, (1, 2))

    def make_rules(self) -> Iterator[Rule]:
        spans = {
            (line[i], line[j]): list(pairwise(line[i : j + 1]))
            for line in self.grid.lines
            for i, j in pairwise(n for n, cell in enumerate(line) if cell in self.cells)
        }
        for rule in (Straight, Uncrossed, BridgeCounts, Linked):
            yield rule(self.layers["line"], self.cells, spans)
