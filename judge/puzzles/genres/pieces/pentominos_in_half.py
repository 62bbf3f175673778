from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from judge.puzzles.boards.drawing import Shape
from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.polyominoes import PENTOMINOES
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.pieces import Bank
from judge.puzzles.clues.signs import Number
from judge.puzzles.genres.pieces._placed import ShadedPieces
from judge.puzzles.geometries.grid import SIDES
from judge.puzzles.geometries.panels import Panels
from judge.puzzles.puzzle import BadClue, Found, Puzzle, Search
from judge.puzzles.rules.counts import Counts
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import TRUE
from judge.puzzles.rules.pieces import separate_pieces
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Where


class ForBoth(Outside[int]):
    """Printed over or under each grid, or at the outer end of both grids' rows."""

    def draw(self, value: Mapping[int, int], puzzle: Puzzle) -> Iterator[Shape]:
        for index, number in value.items():
            x, y = self.at(index, puzzle)
            for panel in {"left": (0,), "right": (1,)}.get(self.side, (0, 1)):
                yield from self.sign.draw(number, (x + panel * (puzzle.columns + 1), y))


class AddedDistances(Rule):
    """With `empty_lines`, a line without a piece counts its whole length."""

    name = "distance"
    message = "the two distances do not add up to their clue"

    def __init__(
        self, where: Where, clues: Sequence[tuple[list[list[Cell]], int]], empty_lines: bool
    ) -> None:
        self.where = where
        self.clues = clues
        self.empty_lines = empty_lines

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        for lines, total in self.clues:
            gaps = [len(list(takewhile(lambda c: c not in marked, line))) for line in lines]
            if sum(gaps) != total or (len(lines[0]) in gaps and not self.empty_lines):
                yield self.fault(
                    c for line, n in zip(lines, gaps, strict=True) for c in line[: n + 1]
                )

    def encode(self, program: Program) -> None:
        marked = self.where.literals(program)
        for lines, total in self.clues:
            clear = []
            for line in lines:
                seen = TRUE
                clear += [seen := program.all_of((seen, -marked[cell])) for cell in line]
                if not self.empty_lines:
                    program.never([seen])
            program.count(clear, total, total)


class InOrder(Rule):
    """Of an answer and the one with its grids swapped, allows just one."""

    name = "order"
    message = "the grids are in the other order"

    def __init__(self, where: Where, pairs: Sequence[tuple[Cell, Cell]]) -> None:
        self.where = where
        self.pairs = pairs

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marked = self.where.sites(answer)
        if [a in marked for a, _ in self.pairs] < [b in marked for _, b in self.pairs]:
            yield self.fault()

    def encode(self, program: Program) -> None:
        marked, alike = self.where.literals(program), TRUE
        for a, b in self.pairs:
            program.never((alike, -marked[a], marked[b]))
            alike = program.all_of((alike, program.any_of((-marked[a], marked[b]))))


class PentominosInHalf(ShadedPieces):
    id = "pentominos-in-half"
    name = "Pentominos in Half"
    text = """
        Shade each of the pieces shown once, half of them into each grid. You may turn them and flip
        them over. Pieces never touch each other, not even at a corner. A number belongs to the same
        row or column of both grids: count the empty cells before the first piece from its side in
        each grid, and the two counts add up to it. {if_empty} Either grid may take either half.
    """

    empty_lines = Option(False, "whether a line with a clue may be empty in one of the grids")
    pieces = Bank(tuple(PENTOMINOES.values()), below=1.3)
    top = ForBoth("top", Number())
    bottom = ForBoth("bottom", Number())
    left = ForBoth("left", Number())
    right = ForBoth("right", Number())

    @property
    def if_empty(self) -> str:
        if self.empty_lines:
            return "A row or column without a piece counts its whole length."
        return "A row or column with a number meets a piece in both grids."

    def make_geometry(self) -> Panels:
        return Panels(self.rows, self.columns)

    @property
    def grid(self) -> Panels:
        assert isinstance(self.geometry, Panels)
        return self.geometry

    def validate(self) -> None:
        super().validate()
        if len(self.pieces) % 2 or len(set(map(len, self.pieces))) > 1:
            raise BadClue("pieces", "must be an even number of pieces of one size")
        for clue in PentominosInHalf.top, PentominosInHalf.bottom:
            clue.at_most(2 * (self.rows - 1 + self.empty_lines), self)
        for clue in PentominosInHalf.left, PentominosInHalf.right:
            clue.at_most(2 * (self.columns - 1 + self.empty_lines), self)

    def make_rules(self) -> Iterator[Rule]:
        grid, half = self.grid, sum(map(len, self.pieces)) // 2
        yield from separate_pieces(self.shaded, grid, self.pieces)
        yield Counts(self.shaded, ((grid.cells_of(panel), half) for panel in (0, 1))).called(
            "halves", "a grid does not hold half of the pieces"
        )
        clues = [
            (
                [[grid.placed(p, c) for c in grid.panel.seen_from(side, index)] for p in (0, 1)],
                total,
            )
            for side in SIDES
            for index, total in getattr(self, side).items()
        ]
        yield AddedDistances(self.shaded, clues, self.empty_lines)

    def _pairs(self) -> list[tuple[Cell, Cell]]:
        return list(zip(self.grid.cells_of(0), self.grid.cells_of(1), strict=True))

    def two_solutions(self, search: Search) -> Found:
        """No clue tells the grids apart, so swapping them makes no second solution."""
        return search((*self.rules, InOrder(self.shaded, self._pairs())), 2)

    def notations(self, solution: Answer) -> list[Answer]:
        twin = {a: b for pair in self._pairs() for a, b in (pair, pair[::-1])}
        return [solution, {"shade": {twin[cell]: 1 for cell in solution["shade"]}}]
