from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import permutations, product

from judge.puzzles.boards.drawing import BLACK, MEDIUM, XY, Circle, Drawing, Material, Shape
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.chessmen import KNIGHT_MOVES
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.listed import Listed
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number, Symbol
from judge.puzzles.genres.stickers import _floor
from judge.puzzles.genres.stickers._stickers import Stickers
from judge.puzzles.geometries.grid import STEPS, step
from judge.puzzles.geometries.lattice import is_square
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.covers import OneOfEach
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.rule import Rule

MOST_TOTALS = 15
MOST_POSITIONS = 100

Position = frozenset[Cell]


class Start(Symbol):
    def __init__(self) -> None:
        super().__init__("circle")

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield Circle(at, 0.42, None, BLACK, MEDIUM)


class CounterGames(Stickers):
    id = "counter-games"
    name = "Counter Games"
    text = """
        Four counters start on the circles. Take the steps under the grid in order; in each, all
        four move once, and may pass over anything. For a square, each moves along its row or
        column by the number that it stands on, and they must end on four unnumbered cells that
        are the corners of a square, which may be tilted. For a total, each makes a knight's move,
        and they must end on four different numbers that add up to it. Cells may be used again in
        later steps. Put stickers on the four cells where the counters finish.
    """

    last_square = Option(False, "whether one more square follows the last total")
    floor_cell_cm = Option(80, "the side of a cell on the floor, in centimetres", 30, 200)
    cells = InCells(Number(1, 63, size=0.55))
    starts = InCells(Start())
    totals = Listed(Number(10, 246))

    @property
    def goals(self) -> list[int | None]:
        """The total of each step, or None for a square."""
        goals = [goal for total in self.totals for goal in (None, total)]
        return [*goals, None] if self.last_square else goals

    def moves(self, cell: Cell) -> list[Cell]:
        if cell in self.cells:
            ends = [step(cell, by, self.cells[cell]) for by in STEPS]
        else:
            ends = [step(cell, by) for by in KNIGHT_MOVES]
        return [end for end in ends if end in self.grid]

    def _missed(self, position: Collection[Cell], goal: int | None) -> Iterator[tuple[str, str]]:
        numbers = [self.cells[cell] for cell in position if cell in self.cells]
        if goal is None:
            if numbers:
                yield "unnumbered", "a counter is on a number"
            if not is_square(position):
                yield "square", "the counters are not the corners of a square"
        elif len(numbers) < 4:
            yield "numbered", "a counter is not on a number"
        else:
            if len(set(numbers)) < 4:
                yield "different", "two counters are on equal numbers"
            if sum(numbers) != goal:
                yield "total", f"the numbers add up to {sum(numbers)}, not {goal}"

    def onward(self, position: Position, goal: int | None) -> set[Position]:
        """Every position that one step can reach."""
        numbered = goal is not None
        ends = ([e for e in self.moves(c) if (e in self.cells) == numbered] for c in position)
        return {frozenset(e) for e in product(*ends) if not any(self._missed(e, goal))}

    @cached_property
    def positions(self) -> list[set[Position]]:
        """Where the counters can be at the start, and after each step."""
        found = [{frozenset(self.starts)}]
        for number, goal in enumerate(self.goals, 1):
            found.append({after for before in found[-1] for after in self.onward(before, goal)})
            if len(found[-1]) > MOST_POSITIONS:
                raise BadClue("totals", f"step {number} has over {MOST_POSITIONS} answers")
        return found

    def check_step(self, steps: Sequence[Collection[Cell]]) -> list[Fault]:
        """What is wrong with the last of the steps so far, each the cells on which it ended.

        A step is right if it keeps the rules and every one before it did.
        """
        before: Collection[Cell] = self.starts
        if len(steps) > len(self.goals):
            return [Fault("steps", f"the game has only {len(self.goals)} steps")]
        for number, (cells, goal) in enumerate(zip(steps, self.goals, strict=False), 1):
            if len(cells) != 4 or len(set(cells)) != 4:
                missed = [("four", "the counters are not on four different cells")]
            else:
                missed = list(self._missed(cells, goal))
                reach = [self.moves(cell) for cell in before]
                if not any(all(map(list.__contains__, reach, o)) for o in permutations(cells)):
                    missed.append(("moves", "the counters cannot move one to each of these cells"))
            if missed:
                where = tuple(sorted(cells))
                return [Fault(rule, f"step {number}: {cause}", where) for rule, cause in missed]
            before = cells
        return []

    def validate(self) -> None:
        for cell in self.starts:
            if cell not in self.cells:
                raise BadClue("starts", f"{site_name(cell)} has no number", cell[0])
        if sorted(self.cells[cell] for cell in self.starts) != [1, 2, 3, 4]:
            raise BadClue("starts", "must be four circles, on the numbers 1, 2, 3 and 4")
        if not self.goals or len(self.totals) > MOST_TOTALS:
            raise BadClue("totals", f"must list from 1 to {MOST_TOTALS} totals")
        for number, reached in enumerate(self.positions):
            if not reached:
                raise BadClue("totals", f"step {number} cannot be made")

    def make_rules(self) -> Iterator[Rule]:
        finish = OneOfEach(self.stuck, [sorted(map(sorted, self.positions[-1]))])
        yield finish.called("finish", "the counters cannot finish on these cells")

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        yield from _floor.sequence(self.goals, self.rows + 0.5, max(self.columns, 4))

    def floor_plan(self) -> Drawing:
        return _floor.plan(self.grid, super().draw(), self.floor_cell_cm)

    def poster(self) -> Drawing:
        return _floor.poster(self.goals)

    def materials(self) -> Iterator[Material]:
        yield Material(
            "Floor plan", _floor.taping(self.grid, self.floor_cell_cm), self.floor_plan()
        )
        note = "Take the steps in order. After each, all four players raise their hands."
        yield Material("Poster", note, self.poster())
