"""Rules about loops of lines or borders."""

from collections.abc import Iterator, Mapping, Sequence

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Edge, edge
from judge.puzzles.geometries.grid import DOWN, RIGHT, STEPS, step
from judge.puzzles.rules.connected import first_of, strays
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Visited, drawn_at


class Unbranched(Rule):
    """Wherever a line goes, it goes on in exactly one way."""

    name = "unbranched"
    message = "the line ends, branches or crosses itself"

    def __init__(self, layer: Layer) -> None:
        self.layer = layer

    def faults(self, answer: Answer) -> Iterator[Fault]:
        for node, others in joined_by(answer[self.layer.name]).items():
            if len(others) != 2:
                yield self.fault([node], at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        for drawn in drawn_at(program, self.layer).values():
            program.none_or_two(list(drawn.values()))


class OneLine(Rule):
    """There are lines, and they all hang together. `among` is as for Connected."""

    name = "one-line"
    message = "the lines do not form one loop"

    def __init__(self, layer: Layer, among: Sequence[Cell] = ()) -> None:
        self.layer = layer
        self.among = among

    def faults(self, answer: Answer) -> Iterator[Fault]:
        neighbours = joined_by(answer[self.layer.name])
        if not neighbours:
            yield self.fault()
        for part in strays(areas(neighbours, neighbours)):
            yield self.fault(part, at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        meeting, visited = drawn_at(program, self.layer), Visited(self.layer).literals(program)
        starts = first_of(program, visited, self.among or list(meeting))
        reached: dict[Cell, list[int]] = {node: [] for node in meeting}
        edges = []
        for a, others in meeting.items():
            for b, drawn in others.items():
                if a < b:
                    atom = program.needing_reason(drawn)
                    edges.append((atom, reached[a], reached[b]))
                    reached[a].append(atom)
                    reached[b].append(atom)
        for node, start in starts.items():
            program.permit(reached[node], start)
        for atom, at_one_end, at_the_other in edges:
            program.permit([other for other in at_one_end + at_the_other if other != atom], atom)


def single_loop(layer: Layer, among: Sequence[Cell] = ()) -> list[Rule]:
    return [Unbranched(layer), OneLine(layer, among)]


def _arm(node: Cell, by: tuple[int, int]) -> tuple[Edge, Edge]:
    """The first and second edge on the way straight out from a node."""
    return edge(node, step(node, by)), edge(step(node, by), step(node, by, 2))


class WhitePearls(Rule):
    """The loop goes straight through each, and turns just before or just after it."""

    name = "white-pearls"
    message = "the loop must go straight through a white circle and turn next to it"

    def __init__(self, layer: Layer, pearls: Mapping[Cell, str]) -> None:
        self.layer = layer
        self.axes = {
            node: [(*_arm(node, by), *_arm(node, (-by[0], -by[1]))) for by in (DOWN, RIGHT)]
            for node, colour in pearls.items()
            if colour == "white"
        }

    def faults(self, answer: Answer) -> Iterator[Fault]:
        drawn = answer[self.layer.name]
        for node, axes in self.axes.items():
            through = [axis for axis in axes if axis[0] in drawn and axis[2] in drawn]
            if not through or any(axis[1] in drawn and axis[3] in drawn for axis in through):
                yield self.fault([node], at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        drawn = program.marks(self.layer)
        for down, across in self.axes.values():
            for axis in (down, across):
                program.never([drawn[e] for e in axis])
            for a in down[::2]:
                for b in across[::2]:
                    program.never((-drawn[a], -drawn[b]))


class BlackPearls(Rule):
    """The loop turns on each, and goes straight on through the next node both ways."""

    name = "black-pearls"
    message = "the loop must turn on a black circle and go straight on from it both ways"

    def __init__(self, layer: Layer, pearls: Mapping[Cell, str]) -> None:
        self.layer = layer
        self.arms = {
            node: [_arm(node, by) for by in STEPS]
            for node, colour in pearls.items()
            if colour == "black"
        }

    def faults(self, answer: Answer) -> Iterator[Fault]:
        drawn = answer[self.layer.name]
        for node, arms in self.arms.items():
            up, down, left, right = (near in drawn for near, _ in arms)
            if up == down or left == right or any(a in drawn and b not in drawn for a, b in arms):
                yield self.fault([node], at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        drawn = program.marks(self.layer)
        for arms in self.arms.values():
            for near, far in arms:
                program.never((drawn[near], -drawn[far]))
            for (a, _), (b, _) in (arms[:2], arms[2:]):
                program.count((drawn[a], drawn[b]), 1, 1)
