from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

from judge.puzzles.boards.layers import Answer, Layer, borders
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Letter
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.outlines import Divided, Outlines, Place
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


class Plots(Outlines):
    """Rectangles that hold one label."""

    def __init__(self, walls: Layer, grid: Grid, labels: Mapping[Cell, str]) -> None:
        super().__init__(walls, grid)
        self.labels = labels

    def crop(self, place: Place) -> str:
        """Its labels."""
        return "".join(self.labels.get(cell, "") for cell in place)

    def fits(self, place: Place) -> bool:
        box = len({r for r, _ in place}) * len({c for _, c in place})
        return box == len(place) and len(self.crop(place)) == 1

    def places(self) -> Iterator[Place]:
        for top, left in self.grid.cells:
            for bottom in range(top + 1, self.grid.height + 1):
                for right in range(left + 1, self.grid.width + 1):
                    place = tuple(product(range(top, bottom), range(left, right)))
                    if len(crop := self.crop(place)) > 1:
                        break
                    if crop:
                        yield place


class EqualAreas(Rule):
    name = "areas"
    message = "plots with the same letter differ in area"

    def __init__(self, plots: Plots) -> None:
        self.plots = plots

    def faults(self, answer: Answer) -> Iterator[Fault]:
        grown = defaultdict(list)
        for plot in self.plots.found(answer):
            grown[self.plots.crop(plot)].append(plot)
        for plots in grown.values():
            if len(set(map(len, plots))) > 1:
                yield self.fault(cell for plot in plots for cell in plot)

    def encode(self, program: Program) -> None:
        sized: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for plot, literal in self.plots.literals(program).items():
            sized[self.plots.crop(plot)][len(plot)].append(literal)
        for areas in sized.values():
            program.count([program.any_of(plots) for plots in areas.values()], 0, 1)


class CropsApart(Rule):
    name = "apart"
    message = "plots with the same letter share a side"

    def __init__(self, plots: Plots) -> None:
        self.plots = plots

    def faults(self, answer: Answer) -> Iterator[Fault]:
        found, drawn = self.plots.found(answer), answer[self.plots.walls.name]
        crop = {c: letter for plot in found for letter in self.plots.crop(plot) for c in plot}
        for border, (a, b) in self.plots.grid.inner_borders.items():
            if border in drawn and a in crop and crop[a] == crop.get(b):
                yield self.fault((a, b))

    def encode(self, program: Program) -> None:
        covering: dict[Cell, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for plot, literal in self.plots.literals(program).items():
            letter = self.plots.crop(plot)
            for cell in plot:
                covering[cell][letter].append(literal)
        grows = program.shared(self, lambda key: program.any_of(covering[key[0]][key[1]]))
        drawn = program.marks(self.plots.walls)
        for border, (a, b) in self.plots.grid.inner_borders.items():
            for letter in sorted(covering[a].keys() & covering[b].keys()):
                program.never((drawn[border], grows[a, letter], grows[b, letter]))


class VegetablePlots(Puzzle):
    id = "vegetable-plots"
    name = "Vegetable Plots"
    ruling = "dashed"
    text = """
        Draw borders on the dashed lines to cut the whole garden into rectangular or square plots.
        Each holds exactly one letter, which names its vegetable. Plots with the same letter have
        the same area and never share a side. Plots with different letters may also be equal.
    """

    cells = InCells(Letter())

    def validate(self) -> None:
        if not self.cells:
            raise BadClue("cells", "there is no letter")
        for a, b in self.grid.links:
            if a in self.cells and self.cells[a] == self.cells.get(b):
                cause = f"{site_name(a)} and {site_name(b)} are alike and share a side"
                raise BadClue("cells", cause, a[0])

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.inner_borders)

    def make_rules(self) -> Iterator[Rule]:
        plots = Plots(self.layers["border"], self.grid, self.cells)
        yield Divided(plots, self.grid.cells).called(
            "plots", "a plot must be a rectangle with one letter and no border inside it"
        )
        yield EqualAreas(plots)
        yield CropsApart(plots)
