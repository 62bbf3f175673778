"""Rules about fishing lines, each from the highest building of a row to a fish."""

from collections.abc import Collection, Iterator

from judge.puzzles.boards.areas import distances, joined_by
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Visited, drawn_at


class _Fishing(Rule):
    def __init__(self, line: Layer, heights: Layer, fish: Collection[Cell]) -> None:
        self.line = line
        self.heights = heights
        self.anglers = Marked(heights, heights.values[-1])
        self.fish = fish


class Casts(_Fishing):
    name = "casts"
    message = "a line is missing, stops short, branches or runs through an angler or a fish"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        anglers = self.anglers.sites(answer)
        for cell, others in joined_by(answer[self.line.name], anglers).items():
            if len(others) != (1 if cell in anglers or cell in self.fish else 2):
                yield self.fault([cell])

    def encode(self, program: Program) -> None:
        meeting, angler = drawn_at(program, self.line), self.anglers.literals(program)
        for cell in dict.fromkeys([*meeting, *self.heights.sites]):
            drawn = list(meeting.get(cell, {}).values())
            if cell in self.fish:
                program.count(drawn, 0, 1)
                program.either([-angler[cell], *drawn])
            else:
                program.none_or_two([*drawn, angler[cell]])


class Clear(_Fishing):
    name = "clear"
    message = "a line touches a building that has no angler"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        lower = answer[self.heights.name].keys() - self.anglers.sites(answer)
        return (self.fault([cell]) for cell in sorted(lower & Visited(self.line).sites(answer)))

    def encode(self, program: Program) -> None:
        built, angler = Marked(self.heights).literals(program), self.anglers.literals(program)
        visited = Visited(self.line).literals(program)
        for cell in self.heights.sites:
            program.never((visited[cell], built[cell], -angler[cell]))


class Reach(_Fishing):
    """A fish on a line is just so many steps from the nearest angler."""

    name = "length"
    message = "the line to this fish is too long or too short, or comes from no angler"

    def __init__(self, line: Layer, heights: Layer, fish: Collection[Cell], steps: int) -> None:
        super().__init__(line, heights, fish)
        self.steps = steps

    def faults(self, answer: Answer) -> Iterator[Fault]:
        joined, anglers = joined_by(answer[self.line.name]), self.anglers.sites(answer)
        for fish in filter(joined.__contains__, self.fish):
            near = distances(fish, joined, self.steps)
            if min((near[cell] for cell in near if cell in anglers), default=None) != self.steps:
                yield self.fault(near)

    def encode(self, program: Program) -> None:
        meeting, angler = drawn_at(program, self.line), self.anglers.literals(program)
        within = sooner = {cell: angler[cell] for cell in meeting}
        for _ in range(self.steps):
            sooner, within = within, dict(zip(meeting, program.atoms(len(meeting)), strict=True))
            for cell, others in meeting.items():
                program.derive(within[cell], (sooner[cell],))
                for other, drawn in others.items():
                    program.derive(within[cell], (sooner[other], drawn))
        for fish in self.fish:
            for drawn in meeting.get(fish, {}).values():
                program.never((drawn, -within[fish]))
                program.never((drawn, sooner[fish]))
