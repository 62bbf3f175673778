"""A genre's clues, found in a drawing by the kinds that the genre declares."""

from collections.abc import Mapping
from typing import Any

from judge.boards.areas import areas, joined_by
from judge.boards.drawing import XY
from judge.boards.sites import Edge
from judge.boards.traced import traced
from judge.clues.clue import Clue, Option
from judge.clues.outside import Outside
from judge.clues.placed import InCells
from judge.clues.regions import Partition, Regions, Walls
from judge.clues.signs import Look, Sign
from judge.clues.table import Mistyped
from judge.formats.penpa.looks import described, looks_of
from judge.formats.penpa.page import FIGURES, Page
from judge.geometries.grid import Grid
from judge.geometries.pyramid import Pyramid
from judge.puzzle import BadClue, Genre, Puzzle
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
    puzzle = genre.build(page.points.rows, page.points.columns, **clues)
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
        self.blank = genre(page.points.rows, page.points.columns)
        self.looks = looks_of(page)
        self.objections: dict[XY, str] = {}
        self.edges: set[tuple[XY, ...]] = set()

    def unsupported(self, what: str, at: XY) -> Refusal:
        why = f": {self.objections[at]}" if at in self.objections else ""
        place = self.page.points.where(at)
        return Refusal(f"{what} {place} is no part of {self.blank.name}{why}")

    def read(self, options: Mapping[str, object]) -> dict[str, Any]:
        declared = self.blank.declared()
        clues = self.counted(declared) | read_options(self.blank, options)
        vars(self.blank).update(clues)
        shape = {"square": Grid, "pyramid": Pyramid}[self.page.points.grid]
        if not isinstance(self.blank.geometry, shape):
            raise Refusal(f"{self.blank.name} is not set on Penpa+'s {self.page.points.grid} grid")
        for figure in self.page.problem.figures:
            steps = figure.kind in ("lineE", "freelineE") and len(figure.points) == 2
            if not (steps and figure.style in _BOLD):
                style = f" of style {figure.style}" * steps
                raise self.unsupported(FIGURES[figure.kind] + style, figure.points[0])
            self.edges.add(figure.points)
        self.edges -= traced(self.blank.geometry.draw())
        for name, clue in declared.items():
            if name not in clues and (value := self.value(clue)):
                clues[name] = value
        for at in sorted(self.looks, key=lambda at: at[::-1]):
            if self.looks[at]:
                raise self.unsupported(described(self.looks[at]), at)
        return clues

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
            sites = (site for row in clue.layout(self.blank) for site in row)
            return self.signs(clue.sign, {site: clue.at(site, self.blank) for site in sites})
        if isinstance(clue, Outside):
            return self.signs(clue.sign, self.margin(clue))
        if isinstance(clue, Walls):
            return dict.fromkeys(self.take_borders(self.blank.grid.borders), 1)
        return self.regions() if isinstance(clue, Regions) else None

    def signs(self, sign: Sign[Any], places: Mapping[Any, XY]) -> dict[Any, Any]:
        found, left = {}, []
        for site, at in places.items():
            look = dict(self.looks.get(at, {}))
            try:
                if look:
                    found[site] = sign.seen(look)
                    self.looks[at] = look
                    left.append(look)
            except KeyError:
                pass
            except ValueError as error:
                self.objections[at] = str(error)
        if left and left[0] in _SETTINGS and all(look == left[0] for look in left):
            for look in left:
                look.clear()
        return found

    def margin(self, clue: Outside[Any]) -> dict[int, XY]:
        side, out = (clue.linked, 0.5) if clue.linked else (clue.side, clue.rank + 0.5)
        rows, columns = self.blank.rows, self.blank.columns
        line = {"top": -out, "left": -out, "bottom": rows + out, "right": columns + out}[side]
        across = side in ("top", "bottom")
        places = [(i + 0.5, line) for i in range(-1, (columns if across else rows) + 1)]
        places = places if across else [(x, y) for y, x in places]
        for at in places:
            look = self.looks.get(at, {})
            if look.get("symbol") == "split":  # As in Kakuro, the clue is on the grid's side.
                del look["symbol"]
                if (half := "sw" if across else "ne") in look and "text" not in look:
                    look["text"] = look.pop(half)
            if look == {"text": "?"} and not _takes(clue.sign, "?"):
                look.clear()
        return dict(enumerate(places[1:-1]))

    def take_borders(self, borders: tuple[Edge, ...]) -> list[Edge]:
        ends = {border: tuple(map(self.blank.geometry.point, border)) for border in borders}
        taken = [border for border in borders if ends[border] in self.edges]
        self.edges -= {ends[border] for border in taken}
        return taken

    def regions(self) -> Partition:
        grid = self.blank.grid
        walls = {grid.inner_borders[it]: it for it in self.take_borders(tuple(grid.inner_borders))}
        open_links = (link for link in grid.links if link not in walls)
        regions = areas(grid.cells, joined_by(open_links, grid.cells))
        home = {cell: number for number, region in enumerate(regions) for cell in region}
        for a, b in walls:
            if home[a] == home[b]:
                raise self.unsupported("an edge that parts no regions", grid.centre(b))
        return tuple(map(tuple, regions))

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


def _takes(sign: Sign[Any], token: str) -> bool:
    try:
        sign.parse(token)
    except ValueError:
        return False
    return True
