"""Rules about paths that have ends, on any set of links."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Value
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import drawn_at


class EndAt(Rule):
    """One line leaves each of the ends. Anywhere else, a line goes on in exactly one way."""

    name = "ends"
    message = "a line is missing, stops short, branches or runs through an end"

    def __init__(self, layer: Layer, ends: Collection[Cell]) -> None:
        self.layer = layer
        self.ends = ends

    def faults(self, answer: Answer) -> Iterator[Fault]:
        for node, others in joined_by(answer[self.layer.name], self.ends).items():
            if len(others) != (1 if node in self.ends else 2):
                yield self.fault([node], at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        meeting = drawn_at(program, self.layer)
        for end in self.ends:
            program.count(meeting.get(end, {}).values(), 1, 1)
        for node, drawn in meeting.items():
            if node not in self.ends:
                program.none_or_two(list(drawn.values()))


class Anchored(Rule):
    """Every line leads to one of the ends, so that there is no loop on its own."""

    name = "anchored"
    message = "this line leads to no end"

    def __init__(self, layer: Layer, ends: Collection[Cell]) -> None:
        self.layer = layer
        self.ends = ends

    def faults(self, answer: Answer) -> Iterator[Fault]:
        neighbours = joined_by(answer[self.layer.name])
        for part in areas(neighbours, neighbours):
            if not any(node in self.ends for node in part):
                yield self.fault(part, at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        meeting = drawn_at(program, self.layer)
        reached = dict(zip(meeting, program.atoms(len(meeting)), strict=True))
        for node, atom in reached.items():
            if node in self.ends:
                program.derive(atom, ())
                continue
            for other, drawn in meeting[node].items():
                program.derive(atom, (reached[other], drawn))
                program.never((drawn, -atom))


class LikeToLike(Rule):
    """No line joins two different labels."""

    name = "like-to-like"
    message = "a line joins two different numbers"

    def __init__(self, layer: Layer, labels: Mapping[Cell, Value]) -> None:
        self.layer = layer
        self.labels = labels

    def faults(self, answer: Answer) -> Iterator[Fault]:
        neighbours = joined_by(answer[self.layer.name])
        for part in areas(neighbours, neighbours):
            if len({self.labels[node] for node in part if node in self.labels}) > 1:
                yield self.fault(part, at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        meeting, kinds = drawn_at(program, self.layer), list(dict.fromkeys(self.labels.values()))
        bits = range(max(len(kinds) - 1, 0).bit_length())
        has: dict[Cell, Sequence[int]] = {}  # The label that each node carries, in binary.
        for node in meeting:
            if node in self.labels:
                code = kinds.index(self.labels[node])
                has[node] = [TRUE if code >> bit & 1 else FALSE for bit in bits]
            else:
                has[node] = program.choices(len(bits))
        for node, others in meeting.items():
            for other, drawn in others.items():
                for here, there in zip(has[node], has[other], strict=True):
                    program.never((drawn, here, -there))
