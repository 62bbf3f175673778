"""Rules about the values met along a line, as seen from one end. Empty cells are passed over."""

from collections.abc import Iterable, Iterator, Sequence

from judge.boards.layers import Answer, Layer
from judge.boards.sites import Cell, Value
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.rules.where import Marked
from judge.verdict import Fault


def visible(heights: Iterable[int]) -> int:
    """How many are higher than all before them."""
    count = highest = 0
    for height in heights:
        if height > highest:
            count, highest = count + 1, height
    return count


def _places(program: Program, lines: Iterable[Sequence[Cell]]) -> str:
    """A predicate of a line's number, a place in it from 0, and the cell there."""
    rows = ((n, i, cell) for n, line in enumerate(lines) for i, cell in enumerate(line))
    return program.facts("place", rows)


def in_view(program: Program, layer: Layer, lines: Iterable[Sequence[Cell]]) -> str:
    """A predicate of a line's number and each place in it whose building is visible."""
    place, seen, hides = _places(program, lines), program.fresh("seen"), program.fresh("hides")
    program.add(
        f"{hides}(L,I+1,H) :- {place}(L,I,C), {layer.name}(C,H).",
        f"{hides}(L,I,H-1) :- {hides}(L,I,H), H > 1.",
        f"{hides}(L,I+1,H) :- {hides}(L,I,H), {place}(L,I+1,_).",
        f"{seen}(L,I) :- {place}(L,I,C), {layer.name}(C,H), not {hides}(L,I,H).",
    )
    return seen


class Skyline(Rule):
    """Numbers are heights, and each line shows its count of buildings."""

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

    def encode(self, program: Program) -> None:
        seen = in_view(program, self.layer, (line for line, _ in self.lines))
        clue = program.facts("clue", enumerate(count for _, count in self.lines))
        program.add(f":- {clue}(L,N), not N {{ {seen}(L,I) }} N.")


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
        place = _places(program, (line for line, _ in self.lines))
        clue = program.facts("clue", ((n, *clue) for n, (_, clue) in enumerate(self.lines)))
        filled, next_is = Marked(self.layer).predicate(program), program.fresh("next")
        at = f"{next_is}(L,I,K), {place}(L,I,C)"
        program.add(
            f"{next_is}(L,0,N) :- {clue}(L,_,N).",
            f"{next_is}(L,I+1,K) :- {at}, not {filled}(C).",
            f"{next_is}(L,I+1,K-1) :- {at}, {filled}(C), K > 1.",
            f":- {at}, K = 1, {filled}(C), {clue}(L,V,_), not {self.layer.name}(C,V).",
            f":- {next_is}(L,I,_), not {place}(L,I,_).",
        )
