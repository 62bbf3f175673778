from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, takewhile

from judge.puzzles.boards.drawing import GREY, MEDIUM, XY, Polygon, Shape
from judge.puzzles.boards.layers import Answer, Kind, Layer, writing
from judge.puzzles.boards.sites import Cell
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Walls
from judge.puzzles.clues.signs import Look, Symbol
from judge.puzzles.genres.routes._tour import only
from judge.puzzles.geometries.grid import STEPS, border_between
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import Distinct

MOST_TARGETS = 99


class _Piece(Symbol):
    def __init__(self) -> None:
        super().__init__(ball="@", target="t")

    def seen(self, look: Look) -> str:
        if "symbol" not in look:
            return super().seen(look)
        return "ball" if {"blob", "circle"} & set(look.pop("symbol").split()) else "target"

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        if value == "ball":
            yield from super().draw("blob", at)
        else:
            corners = (-0.41, -0.41), (0.41, -0.41), (0.41, 0.41), (-0.41, 0.41)
            yield Polygon(tuple((at[0] + x, at[1] + y) for x, y in corners), None, GREY, MEDIUM)


class RolledInOrder(Rule):
    """The ball can meet each number for the first time after all lower ones."""

    name = "order"
    message = "the ball cannot come to this target next"

    def __init__(self, layer: Layer, ball: Cell, rolls: Mapping[Cell, Sequence[list[Cell]]]):
        self.layer = layer
        self.ball = ball
        self.rolls = rolls

    def faults(self, answer: Answer) -> Iterator[Fault]:
        numbers = answer[self.layer.name]
        queue, seen, best = [(self.ball, 0)], {(self.ball, 0)}, 0
        for rest, before in queue:
            for roll in self.rolls[rest]:
                met = before
                for cell in roll:
                    if numbers.get(cell, 0) > met + 1:
                        break
                    met = max(met, numbers.get(cell, 0))
                    best = max(best, met)
                else:
                    if (roll[-1], met) not in seen:
                        seen.add((roll[-1], met))
                        queue.append((roll[-1], met))
        if missed := [cell for cell, number in numbers.items() if number > best]:
            yield self.fault([min(missed, key=numbers.__getitem__)])

    def encode(self, program: Program) -> None:
        targets, counts = set(self.layer.sites), range(len(self.layer.values) + 1)
        holds = [program.marks(self.layer, n) for n in range(len(counts) + 1)]
        upto = {
            cell: [program.any_of(marks[cell] for marks in holds[: n + 1]) for n in counts]
            for cell in self.layer.sites
        }
        resting = {cell: program.atoms(len(counts)) for cell in self.rolls}
        ever = program.atoms(len(counts) + 1)
        program.derive(resting[self.ball][0], ())
        for rest, rolls in self.rolls.items():
            for roll in rolls:
                met = resting[rest]
                for cell in filter(targets.__contains__, roll):
                    before, met = met, program.atoms(len(counts))
                    for n in counts:
                        program.derive(met[n], (before[n], upto[cell][n]))
                        if n:
                            program.derive(met[n], (before[n - 1], holds[n][cell]))
                            program.derive(ever[n], (met[n],))
                for n in counts:
                    program.derive(resting[roll[-1]][n], (met[n],))
        for target in self.layer.sites:
            for n in counts[1:]:
                program.never((holds[n][target], -ever[n]))


class TiltMaze(Puzzle):
    id = "tilt-maze"
    name = "Tilt Maze"
    ruling = "dashed"
    text = """
        Roll the ball so that it visits every square target. Each roll goes up, down, left or right,
        and ends only at a wall or the frame. The ball visits a target by rolling over it or
        stopping on it, and may do so again later. Number the targets from 1, in the order of their
        first visits.
    """

    cells = InCells(_Piece())
    walls = Walls()

    @property
    def targets(self) -> list[Cell]:
        return [cell for cell, piece in self.cells.items() if piece == "target"]

    def validate(self) -> None:
        only(self.cells, "ball")
        if not 1 <= len(self.targets) <= MOST_TARGETS:
            raise BadClue("cells", f"needs from 1 to {MOST_TARGETS} targets")

    def rolls(self) -> dict[Cell, list[list[Cell]]]:
        """For each cell where the ball can rest, the cells that each roll from it enters."""
        found: dict[Cell, list[list[Cell]]] = {}
        stack = [only(self.cells, "ball")]
        while stack:
            if (rest := stack.pop()) not in found:
                rays = (pairwise([rest, *self.grid.ray(rest, by)]) for by in STEPS)
                free = (
                    takewhile(lambda it: border_between(*it) not in self.walls, r) for r in rays
                )
                found[rest] = [roll for links in free if (roll := [cell for _, cell in links])]
                stack += [roll[-1] for roll in found[rest]]
        return found

    def make_layers(self) -> Iterator[Layer]:
        yield writing(Kind.NUMBER, self.targets, range(1, len(self.targets) + 1))

    def make_rules(self) -> Iterator[Rule]:
        number = self.layers["number"]
        yield Distinct(number, [self.targets]).called("distinct", "two targets share a number")
        yield RolledInOrder(number, only(self.cells, "ball"), self.rolls())
