"""Cells that are either written in or shaded."""

from collections.abc import Iterator

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class NumberOrShade(Rule):
    name = "either"
    message = "a cell must hold a number or be shaded, and not both"

    def __init__(self, number: Layer, shade: Layer) -> None:
        self.number = number
        self.shade = shade

    def faults(self, answer: Answer) -> Iterator[Fault]:
        numbers, shaded = answer[self.number.name], answer[self.shade.name]
        if wrong := [c for c in self.shade.sites if (c in numbers) == (c in shaded)]:
            yield self.fault(wrong)

    def encode(self, program: Program) -> None:
        filled, shaded = Marked(self.number).literals(program), program.marks(self.shade)
        for cell in self.shade.sites:
            program.count((filled[cell], shaded[cell]), 1, 1)
