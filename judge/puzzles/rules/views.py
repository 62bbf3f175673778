"""Rules about the values met along a line, as seen from one end. Empty cells are passed over."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell, Value
from judge.puzzles.rules.candidates import Narrowing
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import options
from judge.puzzles.rules.where import Marked


def visible(heights: Iterable[int]) -> int:
    """How many are higher than all before them."""
    count = highest = 0
    for height in heights:
        if height > highest:
            count, highest = count + 1, height
    return count


def in_view(program: Program, line: Sequence[Mapping[int, int]]) -> list[int]:
    """For each cell of a line, given by its options, the literal that its building is visible."""
    tallest = max((height for cell in line for height in cell), default=0)
    hidden = [FALSE] * (tallest + 1)  # By height: one at least as tall stands in front.
    seen = []
    for place, cell in enumerate(line, 1):
        (atom,) = program.atoms(1)
        for height, literal in cell.items():
            program.derive(atom, (literal, -hidden[height]))
            program.never((atom, literal, hidden[height]))
        seen.append(atom)
        taller = FALSE
        for height in range(max(cell, default=0), 0, -1) if place < len(line) else ():
            taller = hidden[height] = program.any_of(
                (hidden[height], taller, cell.get(height, FALSE))
            )
    return seen


class Skyline(Rule):
    """Numbers from 1 up are heights, and each line shows its count of buildings."""

    name = "skyline"
    message = "the number of visible buildings does not match its clue"

    def __init__(self, layer: Layer, lines: Iterable[tuple[Sequence[Cell], int]]) -> None:
        self.layer = layer
        self.lines = list(lines)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for line, count in self.lines:
            if visible(marks.get(cell, 0) for cell in line) != count:
                yield self.fault(line)

    def narrowings(self) -> Iterator[Narrowing]:
        for line, count in self.lines:
            yield self.layer, line[: count - 1], partial(_leave_room, len(self.layer.values), count)

    def encode(self, program: Program) -> None:
        held = options(program, self.layer)
        for line, count in self.lines:
            program.count(in_view(program, [held[cell] for cell in line]), count, count)


def _leave_room(tallest: int, count: int, cells: list[int]) -> list[int]:
    """Behind each building there must be room for the taller ones still to be seen."""
    limits = (max(tallest - count + place, 0) for place in range(1, len(cells) + 1))
    return [bits & ((1 << n) - 1 | 1 << tallest) for bits, n in zip(cells, limits, strict=True)]


class NthMet(Rule):
    """Each line has its value as the nth that is met, counting from 1."""

    name = "order"
    message = "a value is not at the place in its line that the clue gives"

    def __init__(
        self, layer: Layer, lines: Iterable[tuple[Sequence[Cell], tuple[Value, int]]]
    ) -> None:
        self.layer = layer
        self.lines = list(lines)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for line, (value, nth) in self.lines:
            if [marks[cell] for cell in line if cell in marks][nth - 1 : nth] != [value]:
                yield self.fault(line)

    def encode(self, program: Program) -> None:
        filled = Marked(self.layer).literals(program)
        for line, (value, nth) in self.lines:
            marks = program.marks(self.layer, value)
            passed = [TRUE] + [FALSE] * nth  # By n: at least n marks come before this cell.
            hits = []
            for cell in line:
                hits.append(program.all_of((passed[nth - 1], -passed[nth], marks[cell])))
                program.never((passed[nth - 1], -passed[nth], filled[cell], -marks[cell]))
                for n in range(nth, 0, -1):
                    one_more = program.all_of((passed[n - 1], filled[cell]))
                    passed[n] = program.any_of((passed[n], one_more))
            program.either(hits)
