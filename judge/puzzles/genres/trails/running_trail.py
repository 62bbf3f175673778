from collections.abc import Collection, Iterator
from itertools import pairwise

from judge.puzzles.boards.areas import joined_by, walk
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.scenery import Flag
from judge.puzzles.genres.trails.woodland_trail import START, WoodlandTrail
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.order import headings
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


class EqualLegs(Rule):
    """From each flag to the next is `length` steps. An open trail is for other rules to fault."""

    name = "legs"
    message = "this stretch between two flags is too long or too short"

    def __init__(self, layer: Layer, flags: Collection[Cell], length: int) -> None:
        self.layer = layer
        self.flags = flags
        self.length = length

    def faults(self, answer: Answer) -> Iterator[Fault]:
        neighbours = joined_by(answer[self.layer.name], [START])
        route = [*walk(neighbours, START), START]
        if all(len(neighbours[cell]) == 2 for cell in route):
            for a, b in pairwise(i for i, cell in enumerate(route) if cell in self.flags):
                if b - a != self.length:
                    yield self.fault(route[a:b])

    def encode(self, program: Program) -> None:
        go, flag = headings(program, self.layer), program.members("flag", self.flags)
        # Counting backwards too lets the solver work from both ends of a leg.
        for step in (f"{go}(A,B)", f"{go}(B,A)"):
            run = program.fresh("run")
            program.add(
                f"{run}(A,0) :- {flag}(A).",
                f"{run}(B,N+1) :- {run}(A,N), {step}, not {flag}(B), N+1 < {self.length}.",
                f":- {run}(A,N), {step}, {flag}(B), N+1 != {self.length}.",
                f":- {run}(A,{self.length - 1}), {step}, not {flag}(B).",
            )


class RunningTrail(WoodlandTrail):
    id = "running-trail"
    name = "Running Trail"
    text = """
        {trail} It takes in every cell that has no tree. The flags, the first among them, cut the
        trail into stretches that are all equally long.
    """

    flags = InCells(Flag())

    @property
    def checkpoints(self) -> list[Cell]:
        """The first flag need not be typed."""
        return sorted({START, *self.flags})

    def validate(self) -> None:
        self.keep_clear("flags", self.checkpoints[1:])
        steps, legs = len(self.clearing), len(self.checkpoints)
        if steps % legs:
            raise BadClue("flags", f"{legs} flags cannot cut a trail of {steps} cells evenly")

    def make_rules(self) -> Iterator[Rule]:
        yield from super().make_rules()
        if len(flags := self.checkpoints) > 1:
            yield EqualLegs(self.layers["line"], flags, len(self.clearing) // len(flags))
