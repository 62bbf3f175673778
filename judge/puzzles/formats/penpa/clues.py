"""A genre's clues, found in a drawing by the kinds that the genre declares."""

import math
from collections.abc import Mapping
from typing import Any

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.drawing import XY
from judge.puzzles.boards.sites import Cell, Edge
from judge.puzzles.boards.traced import traced
from judge.puzzles.clues.clue import Clue, Option
from judge.puzzles.clues.outside import Outside
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import Partition, Regions, Walls
from judge.puzzles.clues.signs import Look, Numbers, Sign
from judge.puzzles.clues.table import Mistyped
from judge.puzzles.formats.penpa import margins
from judge.puzzles.formats.penpa.looks import described, looks_of
from judge.puzzles.formats.penpa.page import FIGURES, Page
from judge.puzzles.formats.penpa.points import Points
from judge.puzzles.geometries.grid import Grid
from judge.puzzles.geometries.panels import Panels
from judge.puzzles.geometries.pyramid import Pyramid
from judge.puzzles.puzzle import BadClue, Genre, Puzzle
from judge.refusal import Refusal

_BOLD = (2, 21)
_SETTINGS: tuple[Look, ...] = (
    {"ring": "white"},
    {"ring": "black"},
    {"symbol": "white circle"},
    {"symbol": "black blob"},
)
"""Ways to set off a clue. They say nothing if every clue of its kind is set off alike."""


def read_puzzle(page: Page, genre: Genre, options: Mapping[str, object]) -> Puzzle:
    """Refuses the page unless every mark of its problem layer is a clue."""
    reader = _Reader(page, genre)
    clues = reader.read(options)
    puzzle = genre.build(reader.blank.rows, reader.blank.columns, **clues)
    reader.match_printed_edges(puzzle)
    return puzzle


def read_options(blank: Puzzle, options: Mapping[str, object]) -> dict[str, Any]:
    declared, values = blank.declared(), {}
    for name, raw in options.items():
        if name not in declared:
            raise BadClue(name, f"{blank.name} has no such option; it has {', '.join(declared)}")
        try:
            values[name] = declared[name].read(raw, blank)
        except Mistyped as error:
            raise BadClue(name, str(error)) from None
    return values


class _Reader:
    def __init__(self, page: Page, genre: Genre) -> None:
        self.page = page
        self.blank = blank_for(genre, page.points)
        self.looks = looks_of(page)
        self.objections: dict[XY, str] = {}
        self.edges: set[tuple[XY, ...]] = set()
        self.set_off: list[list[XY]] = []

    def unsupported(self, what: str, at: XY) -> Refusal:
        why = f": {self.objections[at]}" if at in self.objections else ""
        place = self.page.points.where(at)
        return Refusal(f"{what} {place} is no part of {self.blank.name}{why}")

    def read(self, options: Mapping[str, object]) -> dict[str, Any]:
        declared = self.blank.declared()
        clues = self.counted(declared) | read_options(self.blank, options)
        vars(self.blank).update(clues)
        self.read_figures()
        if isinstance(grid := self.blank.geometry, Panels):
            for (x, y), look in self.looks.items():
                if look.get("fill") == "hole" and (int(y), int(x)) not in grid:
                    del look["fill"]
        # Outside clues go first, since some stand in cells.
        for name, clue in sorted(declared.items(), key=lambda it: not isinstance(it[1], Outside)):
            if name not in clues and (value := self.value(clue)):
                clues[name] = value
        for places in self.set_off:
            left = [self.looks[at] for at in places]
            if left and left[0] in _SETTINGS and all(look == left[0] for look in left):
                self.looks.update({at: {} for at in places})
        for at in sorted(self.looks, key=lambda at: at[::-1]):
            if self.looks[at]:
                raise self.unsupported(described(self.looks[at]), at)
        return clues

    def read_figures(self) -> None:
        figures = self.page.problem.figures
        for number, cage in enumerate(it for it in figures if it.kind == "killercages"):
            for at in cage.points:
                if self.looks.setdefault(at, {}).setdefault("cage", str(number)) != str(number):
                    raise self.unsupported("a second cage", at)
        for kind, points, style in figures:
            if kind == "cage":  # The Killer tool also draws the outline of each of its cages.
                cells = ((math.floor(x) + 0.5, math.floor(y) + 0.5) for x, y in points)
                cages = {self.looks.get(at, {}).get("cage") for at in cells}
                if None in cages or len(cages) > 1:
                    raise self.unsupported("a cage not made with the Killer tool", points[0])
            elif kind != "killercages":
                steps = kind in ("lineE", "freelineE") and len(points) == 2
                if not (steps and style in _BOLD):
                    raise self.unsupported(FIGURES[kind] + f" of style {style}" * steps, points[0])
                self.edges.add(points)
        self.edges -= traced(self.blank.geometry.draw())

    def counted(self, declared: Mapping[str, Clue[Any]]) -> dict[str, Any]:
        """Options that stand in the margin, as `2 ★` does for `stars`."""
        found = {}
        for (x, y), look in self.looks.items():
            name = f"{look.get('symbol')}s"
            if isinstance(declared.get(name), Option) and (x, y) not in self.page.points.cells:
                for beside in (look, *(self.looks.get((x + dx, y), {}) for dx in (-1, 1))):
                    if "text" in beside and name not in found:
                        found[name] = beside.pop("text")
                        del look["symbol"]
        return read_options(self.blank, found)

    def value(self, clue: Clue[Any]) -> object:
        if isinstance(clue, InCells):
            return self.in_cells(clue)
        if isinstance(clue, Outside):
            return self.outside(clue)
        if isinstance(clue, Walls):
            return dict.fromkeys(self.take_borders(self.blank.grid.borders), 1)
        if isinstance(clue, Regions):
            return self.regions(clue)
        if not isinstance(clue, Option) and not clue.default:
            cause = f"a Penpa+ drawing cannot hold this; pass --option {clue.name}=..."
            raise BadClue(clue.name, cause)
        return None

    def in_cells(self, clue: InCells[Any]) -> dict[Any, Any]:
        sites = [site for row in clue.layout(self.blank) for site in row]
        places = {site: clue.at(site, self.blank) for site in sites}
        grid = self.blank.geometry
        if isinstance(grid, Panels) and sites == list(grid.panel.cells):
            return self.in_each(clue, clue.sign, places, grid.origins)
        return self.signs(clue.sign, places)

    def in_each(
        self, clue: Clue[Any], sign: Sign[Any], places: Mapping[Any, XY], origins: list[Cell]
    ) -> dict[Any, Any]:
        """Clues that are printed alike at several grids."""
        first, *others = (
            self.signs(sign, {site: (x + c, y + r) for site, (x, y) in places.items()})
            for r, c in origins
        )
        for other in others:
            for site, at in places.items():
                if first.get(site) != other.get(site):
                    raise BadClue(clue.name, f"the grids differ {self.page.points.where(at)}")
        return first

    def signs(self, sign: Sign[Any], places: Mapping[Any, XY]) -> dict[Any, Any]:
        found = {}
        for site, at in places.items():
            look = dict(self.looks.get(at, {}))
            try:
                if look:
                    found[site] = sign.seen(look)
                    self.looks[at] = look
            except KeyError:
                pass
            except ValueError as error:
                self.objections[at] = str(error)
        self.set_off.append([places[site] for site in found])
        return found

    def outside(self, clue: Outside[Any]) -> dict[int, Any]:
        rays = margins.rays(clue, self.blank)
        if isinstance(clue.sign, Numbers) or hasattr(clue, "pen"):
            stacks = {i: list(margins.stack(self.looks, ray, clue)) for i, ray in rays.items()}
            places = {i: self.gather(stack, clue) for i, stack in stacks.items() if stack}
        else:
            places = {i: ray[0 if clue.linked else clue.rank] for i, ray in rays.items()}
            margins.tidy(self.looks, list(places.values()), clue)
        if isinstance(grid := self.blank.geometry, Panels):
            ends = {"left": grid.origins[:1], "right": grid.origins[-1:]}
            return self.in_each(clue, clue.sign, places, ends.get(clue.side, grid.origins))
        return self.signs(clue.sign, places)

    def gather(self, stack: list[XY], clue: Outside[Any]) -> XY:
        """Move a stack's numbers into its first place, as one list in reading order."""
        texts = [self.looks[at].pop("text") for at in sorted(stack)]
        self.looks[stack[0]]["text"] = ",".join(" ".join(texts).replace(",", " ").split())
        for at in stack[1:] if hasattr(clue, "pen") else ():
            self.looks[at].pop("colour", None)
        return stack[0]

    def take_borders(self, borders: tuple[Edge, ...]) -> list[Edge]:
        ends = {border: tuple(map(self.blank.geometry.point, border)) for border in borders}
        taken = [border for border in borders if ends[border] in self.edges]
        self.edges -= {ends[border] for border in taken}
        return taken

    def regions(self, clue: Regions) -> Partition:
        grid, point = self.blank.grid, self.blank.geometry.point
        walls = []
        for link in grid.links:
            ends = {tuple(map(point, border)) for border in grid.parting(*link)}
            if ends <= self.edges:
                walls.append(link)
                self.edges -= ends
        if not walls and not clue.full:
            return ()
        open_links = sorted(set(grid.links) - set(walls))
        regions = areas(grid.cells, joined_by(open_links, grid.cells))
        if len(regions) == 1 and walls:  # Among regions, a stray edge changes no rule.
            raise self.unsupported("an edge that parts no regions", grid.centre(walls[0][1]))
        tinted = {it for it in grid.cells if grid.centre(it) in self.page.problem.surface}
        return tuple(tuple(it) for it in regions if clue.full or not tinted.issuperset(it))

    def match_printed_edges(self, puzzle: Puzzle) -> None:
        """Edges that are no clue must be just those that the genre prints, such as boxes."""
        if self.edges:
            printed = traced(puzzle.draw()) - traced(puzzle.geometry.draw())
            if extra := self.edges - printed:
                raise self.unsupported("an edge", min(extra)[0])
            drawn = {figure.points for figure in self.page.problem.figures}
            borders = {tuple(map(puzzle.geometry.point, it)) for it in puzzle.grid.inner_borders}
            if missing := (printed & borders) - drawn:
                raise self.unsupported("a gap in the edges", min(missing)[0])


def blank_for(genre: Genre, points: Points) -> Puzzle:
    """Several grids are drawn as one board, with a row or column between them."""
    rows, columns = points.rows, points.columns
    shape = {"square": Grid, "pyramid": Pyramid}[points.grid]
    unfit = Refusal(f"{genre.name} is not set on Penpa+'s {points.grid} grid")
    grid = genre(rows, columns).geometry
    if not isinstance(grid, shape) or genre.parts is not Puzzle.parts:
        raise unfit
    if isinstance(grid, Panels):
        size = grid.panel.height, grid.panel.width
        if size != (rows, columns) or grid.box.width != grid.width:
            raise unfit
        down, across = (len(set(it)) for it in zip(*grid.origins, strict=True))
        (rows, lower), (columns, wider) = divmod(rows + 1, down), divmod(columns + 1, across)
        rows, columns = rows - 1, columns - 1
        if lower or wider or min(rows, columns) < 1:
            raise Refusal(
                f"{genre.name} needs {down * across} grids of one size, one cell apart, "
                f"which do not make {points.rows}x{points.columns}"
            )
    return genre(rows, columns)
