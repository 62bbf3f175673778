"""Rules that read a line from end to end, such as the lengths or sums of its runs."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, Generic, TypeVar

from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Site
from judge.puzzles.clues.signs import UNKNOWN
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked

C = TypeVar("C")
_Progress = tuple[tuple[int, ...], int]


class AlongLines(Rule, Generic[C]):
    """Each line's marks, in order, fit its clue. None stands for an empty site.

    The check is `fits`. The solver gets a machine that reads one site at a time: `start`, `after`
    and `ends_well`.
    """

    def __init__(self, layer: Layer, lines: Iterable[tuple[Sequence[Site], C]]) -> None:
        self.layer = layer
        self.lines = list(lines)

    @abstractmethod
    def fits(self, clue: C, marks: list[Any]) -> bool: ...

    @abstractmethod
    def start(self, clue: C) -> Hashable: ...

    @abstractmethod
    def after(self, clue: C, state: Any, mark: Any) -> Hashable | None:
        """None when the line can no longer fit."""

    @abstractmethod
    def ends_well(self, clue: C, state: Any) -> bool: ...

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.layer.name]
        for line, clue in self.lines:
            if not self.fits(clue, [marks.get(site) for site in line]):
                yield self.fault(line, at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        marked = Marked(self.layer).literals(program)
        for line, clue in self.lines:
            moves = self._moves(clue, len(line))
            if not all(moves) or not (line or self.ends_well(clue, self.start(clue))):
                program.never(())
                continue
            # Each step takes one move, which fixes the site's mark and the state that follows.
            taken = [dict(zip(step, program.choices(len(step)), strict=True)) for step in moves]
            for place, (site, step) in enumerate(zip(line, taken, strict=True)):
                program.count(step.values(), 1, 1)
                for mark in (None, *self.layer.values):
                    holds = -marked[site] if mark is None else program.marks(self.layer, mark)[site]
                    _tie(program, [holds], [n for move, n in step.items() if move[1] == mark])
                for state in dict.fromkeys(move[0] for move in step) if place else ():
                    arriving = [n for move, n in taken[place - 1].items() if move[2] == state]
                    _tie(program, arriving, [n for move, n in step.items() if move[0] == state])

    def _moves(self, clue: C, length: int) -> list[list[tuple[Any, Any, Any]]]:
        """At each site, the moves (state, mark, next state) that lie on some way to a good end."""
        marks = self.layer.values if self.layer.full else (None, *self.layer.values)
        states, moves = [self.start(clue)], []
        for _ in range(length):
            tried = ((s, mark, self.after(clue, s, mark)) for s in states for mark in marks)
            moves.append([move for move in tried if move[2] is not None])
            states = list(dict.fromkeys(move[2] for move in moves[-1]))
        good = {state for state in states if self.ends_well(clue, state)}
        for step in reversed(moves):
            step[:] = [move for move in step if move[2] in good]
            good = {move[0] for move in step}
        return moves


def _tie(program: Program, some: list[int], others: list[int]) -> None:
    """Requires that any of `some` holds if and only if any of `others` does."""
    for first, second in ((some, others), (others, some)):
        for literal in first:
            program.either([-literal, *second])


class Runs(AlongLines[tuple[int, ...]]):
    """A clue lists its line's runs of marks: their sums, which for plain marks are their lengths.

    UNKNOWN is a run of any size, and the clue (0,) a line with none. Marks are above 0.
    """

    name = "runs"
    message = "the runs in a line do not match their clue"

    def __init__(
        self,
        layer: Layer,
        lines: Iterable[tuple[Sequence[Site], tuple[int, ...]]],
        *,
        ordered: bool = True,
    ) -> None:
        super().__init__(layer, ((line, tuple(filter(None, clue))) for line, clue in lines))
        self.ordered = ordered

    def fits(self, clue: tuple[int, ...], marks: list[Any]) -> bool:
        runs = [sum(run) for marked, run in groupby(marks, bool) if marked]
        if len(runs) != len(clue):
            return False
        if self.ordered:
            return all(wanted in (run, UNKNOWN) for wanted, run in zip(clue, runs, strict=True))
        return Counter(n for n in clue if n != UNKNOWN) <= Counter(runs)

    def start(self, clue: tuple[int, ...]) -> _Progress:
        """The runs still to come, and the size of the one under way."""
        return clue, 0

    def after(self, clue: tuple[int, ...], state: _Progress, mark: Any) -> _Progress | None:
        left, size = state
        due = left[:1] if self.ordered else left
        if mark is not None:
            most = max([0, *due])
            if size + mark <= most:
                return left, size + mark
            return (left, most + 1) if UNKNOWN in due else None
        if not size:
            return state
        if size not in due and UNKNOWN not in due:
            return None
        place = left.index(size if size in due else UNKNOWN)
        return left[:place] + left[place + 1 :], 0

    def ends_well(self, clue: tuple[int, ...], state: _Progress) -> bool:
        return self.after(clue, state, None) == ((), 0)
