from collections.abc import Iterator
from functools import cached_property

from judge.puzzles.boards.drawing import Shape
from judge.puzzles.boards.layers import Answer, Kind, Layer, writing
from judge.puzzles.boards.sites import Cell, Edge, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Walls
from judge.puzzles.clues.signs import Digit
from judge.puzzles.genres.latin._corridor import TOP_LEFT, draw_corridor
from judge.puzzles.genres.latin.easy_as_abc_numbers import EasyAsAbcNumbers
from judge.puzzles.geometries.grid import border_between, cells_beside
from judge.puzzles.geometries.spiral import spiral
from judge.puzzles.puzzle import BadClue
from judge.puzzles.rules.counting_round import CountingRound
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import EachOnce
from judge.puzzles.rules.where import Marked


class LetterOrNumber(Rule):
    name = "either"
    message = "a cell holds both a letter and a number"

    def __init__(self, letter: Layer, number: Layer) -> None:
        self.letter = letter
        self.number = number

    def faults(self, answer: Answer) -> Iterator[Fault]:
        if both := answer[self.letter.name].keys() & answer[self.number.name].keys():
            yield self.fault(sorted(both))

    def encode(self, program: Program) -> None:
        letter, number = (Marked(it).literals(program) for it in (self.letter, self.number))
        for cell in self.letter.sites:
            program.never((letter[cell], number[cell]))


class EasyAsMagicmaze(EasyAsAbcNumbers):
    """The path is a spiral, unless `walls` gives another, with one gap in the frame."""

    id = "easy-as-magicmaze"
    name = "Easy as Magicmaze"
    text = """
        Write a letter or a number in some cells, never both, so that every row and column holds
        each letter from A to {last} once and each number from 1 to {highest} once. A clue outside
        the grid is the first letter met from there, passing over numbers. Along the path, from the
        gap in the frame, the numbers count from 1 to {highest} over and over, passing over letters.
    """

    letters = Option(3, "how many letters, from A", low=1, high=26)
    highest = Option(3, "the highest number", low=1, high=9)
    numbers = InCells(Digit(1, 9))
    walls = Walls()

    @cached_property
    def door(self) -> Edge:
        if not self.walls:
            return TOP_LEFT
        gaps = set(self.grid.borders).difference(self.grid.inner_borders, self.walls)
        if len(gaps) != 1:
            raise BadClue("walls", f"the frame needs one gap as the way in, not {len(gaps)}")
        return gaps.pop()

    @cached_property
    def path(self) -> list[Cell]:
        if not self.walls:
            return spiral(self.rows, self.columns)
        path = [cell for cell in cells_beside(self.door) if cell in self.grid]
        while len(path) < len(self.grid.cells):
            here = path[-1]
            ahead = (cell for cell in self.grid.neighbours[here] if cell not in path[-2:])
            onward = [cell for cell in ahead if border_between(here, cell) not in self.walls]
            if len(onward) != 1:
                cause = "forks" if onward else "ends before it has been through every cell"
                raise BadClue("walls", f"{site_name(here)}: the path {cause}")
            path += onward
        return path

    def impossible(self, clue: tuple[str, int]) -> str | None:
        return "a clue is a letter alone" if clue[1] > 1 else super().impossible(clue)

    def validate(self) -> None:
        super().validate()
        if self.letters + self.highest > self.rows:
            wanted = f"{self.letters} letters and {self.highest} numbers"
            raise BadClue("size", f"{self.rows} cells cannot hold {wanted}")
        for cell, number in self.numbers.items():
            if number > self.highest or cell in self.cells:
                cause = "has a letter too" if cell in self.cells else f"is above {self.highest}"
                raise BadClue("numbers", f"{site_name(cell)} {cause}", cell[0])
        self.path  # noqa: B018 - Refuses walls that make no path.

    def make_layers(self) -> Iterator[Layer]:
        yield from super().make_layers()
        numbers = range(1, self.highest + 1)
        yield writing(Kind.NUMBER, self.grid.cells, numbers, self.numbers, full=False)

    def make_rules(self) -> Iterator[Rule]:
        number = self.layers["number"]
        yield from super().make_rules()
        yield EachOnce(number, self.grid.lines).called(
            "numbers", "a row or column repeats or lacks a number"
        )
        yield CountingRound(number, self.path)
        yield LetterOrNumber(self.written, number)

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        yield from draw_corridor(self.path, self.door, self)
