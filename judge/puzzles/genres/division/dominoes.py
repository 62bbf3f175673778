from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from judge.puzzles.boards.drawing import Shape
from judge.puzzles.boards.layers import Answer, Layer, borders, lines
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.dominoes import domino_set, draw_checklist
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Number
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.tilings import Tiling


class WholeSet(Tiling):
    name = "dominoes"
    message = "these cells are not divided into dominoes"

    def __init__(
        self, walls: Layer, grid: Grid, pips: Mapping[Cell, int], bank: Sequence[tuple[int, int]]
    ) -> None:
        super().__init__(walls, grid)
        self.pips = pips
        self.bank = bank

    def _domino(self, a: Cell, b: Cell) -> tuple[int, int]:
        first, second = self.pips[a], self.pips[b]
        return (first, second) if first < second else (second, first)

    def misfits(self, parts: list[list[Cell]]) -> Iterator[Fault]:
        found: dict[tuple[int, int], list[Cell]] = {}
        for part in parts:
            if len(part) == 2:
                found.setdefault(self._domino(*part), []).extend(part)
            else:
                yield self.fault(part)
        for (low, high), cells in found.items():
            if len(cells) > 2:
                yield Fault(self.name, f"the domino {low}-{high} is repeated", tuple(cells))

    def places(self) -> list[list[int]]:
        found: dict[tuple[int, int], list[int]] = {domino: [] for domino in self.bank}
        for link in self.grid.links:
            found[self._domino(*link)].append(self.bits(link))
        return list(found.values())


class Dominoes(Puzzle):
    id = "dominoes"
    name = "Dominoes"
    ruling = "dashed"
    text = """
        The grid is a full set of dominoes, from {low}-{low} to {high}-{high}, laid without
        overlap: every pair of numbers, doubles included, is there once. Find the dominoes. Outline
        each one, or join its two halves with a line.
    """

    low = Option(0, "the least number on a domino")
    high = Option(6, "the greatest number on a domino")
    cells = InCells(Number(0, 99), full=True)

    def validate(self) -> None:
        if self.high < self.low:
            raise BadClue("high", f"{self.high} is less than low, which is {self.low}")
        whole = f"a set from {self.low} to {self.high}"
        for cell, pips in self.cells.items():
            if not self.low <= pips <= self.high:
                raise BadClue("cells", f"{site_name(cell)}: {pips} is not in {whole}")
        counts, each = Counter(self.cells.values()), self.high - self.low + 2
        for pips in range(self.low, self.high + 1):
            if counts[pips] != each:
                cause = f"{pips} is in {counts[pips]} cells, but {whole} has it {each} times"
                raise BadClue("cells", cause)

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.inner_borders)
        yield lines(self.grid.links, notation=True)

    def make_rules(self) -> Iterator[Rule]:
        bank = domino_set(self.low, self.high)
        yield WholeSet(self.layers["border"], self.grid, self.cells, bank)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """Cells that a line joins have borders on their other sides."""
        walls, joins = dict(written["border"]), written["line"]
        joined = {cell for link in joins for cell in link}
        faults = []
        for border, link in self.grid.inner_borders.items():
            if link not in joins and not joined.isdisjoint(link):
                walls[border] = 1
            elif link in joins and border in walls:
                faults.append(Fault("dominoes", "a line crosses a border", link))
        return {"border": walls}, faults

    def notations(self, solution: Answer) -> list[Answer]:
        parted = self.grid.inner_borders.items()
        joins = {link: 1 for border, link in parted if border not in solution["border"]}
        return [solution, {"line": joins}]

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        yield from draw_checklist(domino_set(self.low, self.high), self.grid.box)
