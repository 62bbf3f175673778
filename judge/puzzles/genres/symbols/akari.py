from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from judge.puzzles.boards.layers import Answer, Layer, one_symbol
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Block
from judge.puzzles.geometries.grid import STEPS
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import CountsAround
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Where


class _Light(Rule):
    """Corridors are the stretches of white cells across and down."""

    def __init__(self, bulbs: Where, corridors: Sequence[Sequence[Cell]]) -> None:
        self.bulbs = bulbs
        self.corridors = corridors


class AllLit(_Light):
    name = "lit"
    message = "no bulb lights these cells"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        bulbs = self.bulbs.sites(answer)
        dark = {cell for corridor in self.corridors for cell in corridor}
        dark.difference_update(*(c for c in self.corridors if not bulbs.isdisjoint(c)))
        if dark:
            yield self.fault(sorted(dark))

    def encode(self, program: Program) -> None:
        bulb = self.bulbs.literals(program)
        dark: dict[Cell, list[int]] = defaultdict(list)
        for corridor in self.corridors:
            unlit = program.all_of([-bulb[cell] for cell in corridor])
            for cell in corridor:
                dark[cell].append(unlit)
        for both_ways in dark.values():
            program.never(both_ways)


class NoGlare(_Light):
    name = "glare"
    message = "these bulbs light each other"

    def faults(self, answer: Answer) -> Iterator[Fault]:
        bulbs = self.bulbs.sites(answer)
        for corridor in self.corridors:
            if len(found := [cell for cell in corridor if cell in bulbs]) > 1:
                yield self.fault(found)

    def encode(self, program: Program) -> None:
        bulb = self.bulbs.literals(program)
        for corridor in self.corridors:
            if len(corridor) > 1:
                program.count([bulb[cell] for cell in corridor], 0, 1)


class Akari(Puzzle):
    id = "akari"
    name = "Akari"
    pzpr = "lightup"
    text = """
        Put bulbs in some white cells so that every white cell is lit. A bulb lights its own cell
        and shines along its row and column as far as a black cell. No bulb shines on another. A
        number counts the bulbs that share a side with its cell. Any one sign, used throughout,
        counts as a bulb.
    """

    cells = InCells(Block(0, 4))

    def validate(self) -> None:
        for cell, bulbs in self.cells.items():
            if bulbs > sum(other not in self.cells for other in self.grid.neighbours[cell]):
                cause = f"{site_name(cell)} has too few white neighbours for {bulbs}"
                raise BadClue("cells", cause, cell[0])

    @cached_property
    def corridors(self) -> Sequence[Sequence[Cell]]:
        stretches = (groupby(line, self.cells.__contains__) for line in self.grid.lines)
        return [list(cells) for line in stretches for black, cells in line if not black]

    def make_layers(self) -> Iterator[Layer]:
        yield one_symbol((c for c in self.grid.cells if c not in self.cells), "circle")

    def make_rules(self) -> Iterator[Rule]:
        bulbs = Marked(self.layers["symbol"])
        yield CountsAround(bulbs, self.cells, STEPS)
        yield AllLit(bulbs, self.corridors)
        yield NoGlare(bulbs, self.corridors)

    def understand(self, written: Answer) -> tuple[Answer, list[Fault]]:
        marks = {c: "circle" if v == "blob" else v for c, v in written.get("symbol", {}).items()}
        return super().understand({**written, "symbol": marks})
