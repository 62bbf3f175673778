from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from judge.puzzles.boards.drawing import XY, Shape
from judge.puzzles.boards.layers import Answer, Kind, Layer, borders, shading, writing
from judge.puzzles.boards.sites import Cell, Edge, edge, site_name
from judge.puzzles.clues.dominoes import DominoBank, Dominoes, domino_set
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Block, Number
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue, Found, Puzzle, Search
from judge.puzzles.rules.counts import Counts, Never, NotAll
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import Literals
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Unmarked


class DigitOrBlack(Block):
    def draw(self, value: int, at: XY) -> Iterator[Shape]:
        return (Block if value == UNKNOWN else Number).draw(self, value, at)


class _Laid(Rule):
    """Neighbours that differ can only be one domino, so the numbers tell where all of them lie."""

    def __init__(self, layer: Layer, grid: Grid) -> None:
        self.layer = layer
        self.grid = grid

    def unequal(self, pips: dict[Cell, int]) -> list[Edge]:
        return [(a, b) for a, b in self.grid.links if a in pips and pips.get(b, pips[a]) != pips[a]]

    def differing(self, program: Program) -> dict[Cell, list[int]]:
        """For each cell, whether it differs from each neighbour."""
        filled = Marked(self.layer).literals(program)
        held = [program.marks(self.layer, value) for value in self.layer.values]

        def differ(link: Edge) -> int:
            a, b = link
            alike = [program.all_of((marks[a], marks[b])) for marks in held]
            literal = program.all_of((filled[a], filled[b], *(-same for same in alike)))
            for marks in held:  # This follows, but the solver is slow to see it.
                program.never((-literal, marks[a], filled[b], -marks[b]))
                program.never((-literal, marks[b], filled[a], -marks[a]))
            return literal

        links = program.shared(("differ", self.layer.name), differ)
        return {a: [links[edge(a, b)] for b in near] for a, near in self.grid.neighbours.items()}


class Matching(_Laid):
    name = "matching"
    message = "halves of different dominoes share a side but differ"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        ends = Counter(cell for link in self.unequal(answer[self.layer.name]) for cell in link)
        return (self.fault([cell]) for cell, partners in ends.items() if partners > 1)

    def encode(self, program: Program) -> None:
        for literals in self.differing(program).values():
            program.count(literals, 0, 1)


class EveryDomino(_Laid):
    name = "dominoes"
    message = "these are not one of the given dominoes"

    def __init__(self, layer: Layer, grid: Grid, bank: Dominoes) -> None:
        super().__init__(layer, grid)
        self.bank = bank

    def faults(self, answer: Answer) -> Iterator[Fault]:
        pips = answer[self.layer.name]
        found: dict[tuple[int, ...], list[Cell]] = {domino: [] for domino in self.bank}
        links = self.unequal(pips)
        for link in links:
            found.setdefault(tuple(sorted(pips[cell] for cell in link)), []).extend(link)
        for cell in sorted(pips.keys() - {cell for link in links for cell in link}):
            found.setdefault((pips[cell], pips[cell]), []).append(cell)
        for (low, high), cells in found.items():
            if (low, high) not in self.bank:
                yield self.fault(cells)
            elif len(cells) != 2 or cells[1] not in self.grid.neighbours[cells[0]]:
                cause = "is not there just once" if cells else "is missing"
                yield Fault(self.name, f"the domino {low}-{high} {cause}", tuple(cells))

    def encode(self, program: Program) -> None:
        differing, links = self.differing(program), self.grid.links
        level = {cell: -program.any_of(literals) for cell, literals in differing.items()}
        held = {value: program.marks(self.layer, value) for value in self.layer.values}
        for low, marks in held.items():
            doubled = Literals((cell, program.all_of((marks[cell], level[cell]))) for cell in level)
            copies = int((low, low) in self.bank)
            program.count(doubled.values(), 2 * copies, 2 * copies)
            places = [program.all_of((doubled[a], doubled[b])) for a, b in links]
            program.count(places, copies, copies)
            for high in self.layer.values[self.layer.values.index(low) + 1 :]:
                ways = (way for link in links for way in (link, link[::-1]))
                places = [program.all_of((marks[a], held[high][b])) for a, b in ways]
                copies = int((low, high) in self.bank)
                program.count(places, copies, copies)


class BlackoutDominoes(Puzzle):
    id = "blackout-dominoes"
    name = "Blackout Dominoes"
    ruling = "dashed"
    text = """
        Lay each of the dominoes shown in the grid once, without overlap, by writing in its two
        numbers, and shade the cells that are left. Where two dominoes share a side, the numbers
        that meet there are equal. A shaded cell never shares a side with another, with a black cell
        or with the frame. The numbers earn the credit: an empty cell counts as shaded, and
        outlines are only notes.
    """

    pieces = DominoBank(domino_set(0, 6))
    cells = InCells(DigitOrBlack(0, 9))

    @cached_property
    def white(self) -> list[Cell]:
        return [cell for cell in self.grid.cells if self.cells.get(cell) != UNKNOWN]

    @cached_property
    def halves(self) -> Counter[int]:
        return Counter(pips for domino in self.pieces for pips in domino)

    def validate(self) -> None:
        if self.halves.total() > len(self.white):
            raise BadClue("pieces", "they have more cells than the grid")
        for cell, pips in self.cells.items():
            if pips != UNKNOWN and pips not in self.halves:
                raise BadClue("cells", f"{site_name(cell)}: no domino has a {pips}", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        givens = {cell: pips for cell, pips in self.cells.items() if pips != UNKNOWN}
        yield writing(Kind.NUMBER, self.white, sorted(self.halves), givens, full=False)
        yield shading(self.white, notation=True)
        white, parted = set(self.white), self.grid.inner_borders.items()
        yield borders((border for border, link in parted if white.issuperset(link)), notation=True)

    def make_rules(self) -> Iterator[Rule]:
        pips, white = self.layers["number"], set(self.white)
        yield Matching(pips, self.grid)
        yield EveryDomino(pips, self.grid, self.pieces)
        rim = [cell for cell in self.white if not white.issuperset(self.grid.around(cell))]
        yield Never(Unmarked(pips), rim).called("rim", "a cell at the border has no number")
        yield NotAll(Unmarked(pips), self.grid.links).called("apart", "shaded cells share a side")

    def two_solutions(self, search: Search) -> Found:
        """How often each number occurs follows from the rules, but the solver is slow to see it."""
        pips = self.layers["number"]
        totals = [Counts(Marked(pips, v), [(self.white, n)]) for v, n in self.halves.items()]
        totals.append(Counts(Marked(pips), [(self.white, self.halves.total())]))
        return search((*self.rules, *totals), 2)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        both = tuple(cell for cell in written["shade"] if cell in written["number"])
        faults = [Fault("dominoes", "a number is shaded", both)] if both else []
        return {"number": written["number"]}, faults

    def notations(self, solution: Answer) -> list[Answer]:
        empty = (cell for cell in self.white if cell not in solution["number"])
        return [{**solution, "shade": dict.fromkeys(empty, 1)}, solution]
