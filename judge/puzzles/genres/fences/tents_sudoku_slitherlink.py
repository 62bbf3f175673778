from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.puzzles.boards.drawing import GREY, THIN, XY, Shape, Stroke
from judge.puzzles.boards.layers import Answer, Layer, borders
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.scenery import Tree
from judge.puzzles.clues.signs import Look, Number, Sign
from judge.puzzles.geometries.grid import border_between, sides_of
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.fences import just_sides, side_counts
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked


class TreeOrDigit(Sign[int | str]):
    def parse(self, token: str) -> int | str:
        if token.lower() in ("t", "tree"):
            return "tree"
        if token not in tuple("01234"):
            raise ValueError(f"{token[:20]!r} is not t (tree) or a digit from 0 to 4")
        return int(token)

    def format(self, value: int | str) -> str:
        return str(value)[0]

    def seen(self, look: Look) -> int | str:
        return Tree().seen(look) if "symbol" in look else super().seen(look)

    def draw(self, value: int | str, at: XY) -> Iterator[Shape]:
        return Number().draw(value, at) if isinstance(value, int) else Tree().draw(value, at)


class Occupant(NamedTuple):
    """A tent or digit that a cell might hold. No two occupants share a need or any room."""

    cell: Cell
    holds: int | Cell
    """The digit, or the tent's tree."""
    needs: frozenset[Hashable]
    room: frozenset[Hashable]


def _can_meet(needs: frozenset[Hashable], occupants: Sequence[Occupant]) -> bool:
    """Whether some of the occupants meet each need once."""
    trying, failed = [(needs, occupants)], set()
    while trying:
        needs, occupants = trying.pop()
        if not needs:
            return True
        if (state := (needs, tuple(occupants))) in failed:
            continue
        failed.add(state)
        ways: dict[Hashable, list[Occupant]] = {need: [] for need in needs}
        for occupant in occupants:
            for need in occupant.needs:
                ways[need].append(occupant)
        for taken in min(ways.values(), key=len):
            left = [e for e in occupants if not (e.needs & taken.needs or e.room & taken.room)]
            trying.append((needs - taken.needs, left))
    return False


class Camp(Rule):
    """Tents and digits can be placed to suit the loop. They are not written, so it seeks them."""

    name = "camp"
    message = "the tents and the digits that suit this loop need the same cells"

    def __init__(
        self, loop: Layer, occupants: Sequence[Occupant], parts: Mapping[str, frozenset[Hashable]]
    ) -> None:
        self.loop = loop
        self.occupants = occupants
        self.parts = parts
        self.needs = frozenset[Hashable]().union(*parts.values())

    def faults(self, answer: Answer) -> Iterator[Fault]:
        drawn = answer[self.loop.name]
        suited = [
            occupant
            for occupant in self.occupants
            if (
                sum(side in drawn for side in sides_of(occupant.cell)) == occupant.holds
                if isinstance(occupant.holds, int)
                else border_between(occupant.cell, occupant.holds) not in drawn
            )
        ]
        for cause, needs in (*self.parts.items(), (self.message, self.needs)):
            if not _can_meet(needs, [occupant for occupant in suited if occupant.needs <= needs]):
                yield Fault(self.name, cause, ())
                return

    def encode(self, program: Program) -> None:
        drawn = program.marks(self.loop)
        users: dict[Hashable, list[int]] = defaultdict(list, {need: [] for need in self.needs})
        for occupant, literal in zip(
            self.occupants, program.choices(len(self.occupants)), strict=True
        ):
            if isinstance(occupant.holds, int):
                program.never((literal, -just_sides(program, drawn, occupant.cell, occupant.holds)))
            else:
                program.never((literal, drawn[border_between(occupant.cell, occupant.holds)]))
            for used in occupant.needs | occupant.room:
                users[used].append(literal)
        for used in sorted(users, key=repr):
            program.count(users[used], int(used in self.needs), 1)


class TentsSudokuSlitherlink(Puzzle):
    id = "tents-sudoku-slitherlink"
    name = "3-in-1 Tents-Sudoku-Slitherlink"
    ruling = "dots"
    text = """
        Give each tree a tent of its own in an empty cell that shares a side with it. Tents never
        touch, not even at a corner. Put digits in some cells that are still empty, so that each
        row, column and dashed box has {low} to {high} once each. Join neighbouring dots into
        one closed loop that never meets itself, and never runs between a tree and its tent. Each
        digit says how many of its cell's sides the loop runs along. The loop is enough.
    """

    low = Option(0, "the least digit", high=4)
    high = Option(3, "the greatest digit", high=4)
    box_rows = Option(3, "the rows of a box", low=1)
    box_columns = Option(3, "the columns of a box", low=1)
    cells = InCells(TreeOrDigit())

    def _houses(self, cell: Cell) -> list[tuple[str, int]]:
        r, c = cell
        box = r // self.box_rows * self.box_rows + c // self.box_columns
        return [("row", r), ("column", c), ("box", box)]

    def _givens(self) -> dict[Cell, int]:
        return {cell: clue for cell, clue in self.cells.items() if isinstance(clue, int)}

    def validate(self) -> None:
        if not self.rows == self.columns <= 12:
            raise BadClue("size", "the grid must be a square of at most 12 cells a side")
        if self.box_rows * self.box_columns != self.rows:
            raise BadClue("box_rows", f"with box_columns, must make a box of {self.rows} cells")
        if not 0 <= self.high - self.low < self.rows:
            raise BadClue("high", f"a row cannot hold the digits {self.low} to {self.high}")
        seen = set()
        for cell, clue in self.cells.items():
            place = site_name(cell)
            if isinstance(clue, str):
                if all(other in self.cells for other in self.grid.neighbours[cell]):
                    raise BadClue("cells", f"{place} has no room for its tent", cell[0])
                continue
            if not self.low <= clue <= self.high:
                raise BadClue("cells", f"{place} is not from {self.low} to {self.high}", cell[0])
            for house in self._houses(cell):
                if (clue, house) in seen:
                    raise BadClue("cells", f"{place} repeats {clue} in its {house[0]}", cell[0])
                seen.add((clue, house))

    def draw(self) -> Iterator[Shape]:
        # Bold outlines would hide the loop.
        size, dash = self.rows, (0.1, 0.1)
        for r in range(0, size + 1, self.box_rows):
            yield Stroke(((0, r), (size, r)), THIN, GREY, dash)
        for c in range(0, size + 1, self.box_columns):
            yield Stroke(((c, 0), (c, size)), THIN, GREY, dash)
        yield from super().draw()

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.borders)

    def make_rules(self) -> Iterator[Rule]:
        loop, givens = self.layers["border"], self._givens()
        trees, digits = self.cells.keys() - givens.keys(), range(self.low, self.high + 1)
        met = {(digit, house) for cell, digit in givens.items() for house in self._houses(cell)}
        wanted = {(d, house) for c in self.grid.cells for house in self._houses(c) for d in digits}
        occupants = []
        for cell in (cell for cell in self.grid.cells if cell not in self.cells):
            own = frozenset({("cell", cell)})
            corners = {("point", point) for side in sides_of(cell) for point in side}
            for tree in filter(trees.__contains__, self.grid.neighbours[cell]):
                occupants.append(Occupant(cell, tree, frozenset({tree}), own | corners))
            for digit in digits:
                needs = frozenset((digit, house) for house in self._houses(cell))
                if met.isdisjoint(needs):
                    occupants.append(Occupant(cell, digit, needs, own))
        parts: dict[str, frozenset[Hashable]] = {
            "no placing of the tents suits this loop": frozenset(trees)
        }
        for digit in digits:
            cause = f"no placing of the digit {digit} suits this loop"
            parts[cause] = frozenset(need for need in wanted - met if need[0] == digit)
        yield from single_loop(loop)
        yield side_counts(Marked(loop), givens)
        yield Camp(loop, occupants, parts)
