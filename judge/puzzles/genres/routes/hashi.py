from collections.abc import Iterator, Mapping
from itertools import pairwise

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.boards.sites import Cell, Edge, Site
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Circled
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.connected import strays
from judge.puzzles.rules.counts import Something
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Candidates, Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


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

    def offered(self, program: Program) -> Iterator[tuple[Cell, Cell, int, int]]:
        """Each bridge either way round, with its number of lines and its literal."""
        for (a, b), steps in self.spans.items():
            for times in (1, 2):
                literal = program.marks(self.layer, times)[steps[0]]
                yield from ((a, b, times, literal), (b, a, times, literal))


class Straight(_Bridges):
    name = "straight"
    message = "a line does not run straight from island to island"

    def _idle(self) -> set[Site]:
        return set(self.layer.sites).difference(*self.spans.values())

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks, idle = answer[self.layer.name], self._idle()
        yield from (self.fault([link]) for link in marks if link in idle)
        for steps in self.spans.values():
            if len({marks.get(link) for link in steps}) > 1:
                yield self.fault(steps)

    def rule_out(self, candidates: Candidates) -> None:
        candidates[self.layer.name].update(dict.fromkeys(self._idle(), ()))

    def encode(self, program: Program) -> None:
        for marks in (program.marks(self.layer, times) for times in (1, 2)):
            for steps in self.spans.values():
                for a, b in pairwise(steps):
                    program.count((marks[a], -marks[b]), 1, 1)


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
        drawn = Marked(self.layer).literals(program)
        for _, a, b in self._crossings():
            program.never((drawn[a], drawn[b]))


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
        ending: dict[Cell, list[tuple[int, int]]] = {island: [] for island in self.islands}
        for island, _, times, literal in self.offered(program):
            ending[island].append((literal, times))
        for island, number in self.islands.items():
            if number != UNKNOWN:
                program.either([program.at_least(number, ending[island])])
                program.never([program.at_least(number + 1, ending[island])])


class Linked(_Bridges):
    name = "connected"
    message = "these islands are cut off from the rest"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        parts = areas(self.islands, joined_by(self.built(answer), self.islands))
        return map(self.fault, strays(parts))

    def encode(self, program: Program) -> None:
        reached = dict(zip(self.islands, program.atoms(len(self.islands)), strict=True))
        for first in list(reached.values())[:1]:
            program.derive(first, ())
        for a, b, _, literal in self.offered(program):
            program.derive(reached[b], (reached[a], literal))
        for atom in reached.values():
            program.either([atom])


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
        if not self.cells:
            yield Something(self.layers["line"])
        spans = {
            (line[i], line[j]): list(pairwise(line[i : j + 1]))
            for line in self.grid.lines
            for i, j in pairwise(n for n, cell in enumerate(line) if cell in self.cells)
        }
        for rule in (Straight, Uncrossed, BridgeCounts, Linked):
            yield rule(self.layers["line"], self.cells, spans)
