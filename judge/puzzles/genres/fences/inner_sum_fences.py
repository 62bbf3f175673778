from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

from judge.puzzles.boards.layers import Answer, Layer, borders
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.outside import Stacked, clued_lines
from judge.puzzles.clues.signs import UNKNOWN, Number
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.fences import Inside, single_fence
from judge.puzzles.rules.outlines import outline_of
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


class InnerSums(Rule):
    name = "sums"
    message = "the groups of inside cells in a row or column do not match its numbers"

    def __init__(self, inside: Inside, lines: list[tuple[Sequence[Cell], tuple[int, ...]]]) -> None:
        self.inside = inside
        self.lines = [(line, tuple(filter(None, clue))) for line, clue in lines]

    def faults(self, answer: Answer) -> Iterator[Fault]:
        inside, drawn = self.inside.sites(answer), answer[self.inside.layer.name]
        for line, clue in self.lines:
            groups = (cells for within, cells in groupby(line, inside.__contains__) if within)
            sums = [sum(side in drawn for side in outline_of(cells)) for cells in groups]
            if len(sums) != len(clue) or any(
                wanted not in (found, UNKNOWN) for wanted, found in zip(clue, sums, strict=True)
            ):
                yield self.fault(line)

    def encode(self, program: Program) -> None:
        inside, drawn = self.inside.literals(program), program.marks(self.inside.layer)
        for line, clue in self.lines:
            within = [inside[cell] for cell in (None, *line, None)]
            starts = [program.all_of((-within[i], within[i + 1])) for i in range(len(line))]
            program.count(starts, len(clue), len(clue))
            spans = {
                (i, j): program.all_of([-within[i], *within[i + 1 : j + 1], -within[j + 1]])
                for i, j in combinations(range(len(line) + 1), 2)
            }
            before: dict[tuple[int, int], int] = {}
            for place, total in enumerate(clue):
                first, last = 2 * place, len(line) - 2 * (len(clue) - place - 1)
                fit = [
                    (i, j) for i, j in spans if first <= i < j <= last and total <= 2 * (j - i + 1)
                ]
                chosen = dict(zip(fit, program.choices(len(fit)), strict=True))
                program.count(chosen.values(), 1, 1)
                for (i, j), literal in chosen.items():
                    program.never((literal, -spans[i, j]))
                    if place:
                        program.either([-literal, *(n for (_, e), n in before.items() if e < i)])
                    if total != UNKNOWN:
                        sides = [(drawn[side], 1) for side in outline_of(line[i:j])]
                        program.never((literal, -program.at_least(total, sides)))
                        program.never((literal, program.at_least(total + 1, sides)))
                before = chosen


class InnerSumFences(Puzzle):
    id = "inner-sum-fences"
    name = "Inner Sum Fences"
    ruling = "dots"
    text = """
        Join neighbouring dots, across or down, into one closed loop that never meets itself. It may
        miss dots. In a row or column, the cells inside the loop form groups, with at least one
        outside cell between each two. Where numbers are given, there is one for each group, in
        order from the left or top. It counts the cell sides round that group that the loop runs
        along. A ? stands for any number, and 0 means that there is no group.
    """

    top = Stacked("top", Number(0, 130, unknown=True, size=0.46))
    left = Stacked("left", Number(0, 130, unknown=True, size=0.46))

    def validate(self) -> None:
        for name, line, length in (("top", "column", self.rows), ("left", "row", self.columns)):
            for index, clue in getattr(self, name).items():
                if 1 in clue or (0 in clue and len(clue) > 1):
                    raise BadClue(name, f"{line} {index + 1}: a group has at least 2 sides")
                if sum(max(1, (n - 1) // 2) + 1 for n in clue) > length + 1:
                    raise BadClue(name, f"{line} {index + 1} has no room for these groups")

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.borders)

    def make_rules(self) -> Iterator[Rule]:
        grid, inside = self.grid, Inside(self.layers["border"], self.grid)
        yield from single_fence(inside)
        yield InnerSums(
            inside, clued_lines(grid.rows, self.left) + clued_lines(grid.columns, self.top)
        )
