"""Regions, which pzprjs keeps as the walls between cells or as a number in each cell."""

from collections.abc import Iterator

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.formats.pzpr import places
from judge.puzzles.formats.pzpr.blocks import Lines, Table
from judge.puzzles.formats.pzpr.codes import BITS
from judge.puzzles.formats.pzpr.sections import Run
from judge.puzzles.formats.pzpr.tokens import WHOLE, Contents, clue, named
from judge.puzzles.geometries.grid import Grid

WALL = clue("parted", named({"1": 1})).noting("", "0")
WALL_TABLE = Table(places.links(WALL))
WALL_RUNS = (
    Run(BITS, places.links_across(WALL), "the upright borders"),
    Run(BITS, places.links_down(WALL), "the level borders"),
)


class Rooms:
    """The number of regions, then each cell's region."""

    _table = Table(places.cells(clue("rooms", WHOLE).noting("", "")))

    def read(self, lines: Lines, contents: Contents) -> None:
        if not lines.left:
            return
        lines.count("the number of regions")
        if not lines.left:
            raise lines.refusal("the file is cut off before the regions")
        self._table.read(lines, contents)
        room = contents.clues.pop("rooms")
        links = Grid(contents.rows, contents.columns).links
        contents.clues["parted"] = {(a, b): 1 for a, b in links if room[a] != room[b]}

    def write(self, contents: Contents) -> Iterator[str]:
        yield str(len(contents.clues["regions"]))
        yield from self._table.write(contents)


class Walled:
    """Between walls and regions. A stray wall inside a region changes no rule, and is dropped."""

    def inward(self, contents: Contents) -> None:
        grid, walls = Grid(contents.rows, contents.columns), contents.clues.pop("parted", {})
        unparted = joined_by((link for link in grid.links if link not in walls), grid.cells)
        regions = areas(grid.cells, unparted)
        contents.clues["regions"] = tuple(map(tuple, regions))

    def outward(self, contents: Contents) -> None:
        regions = contents.clues["regions"]
        room = {cell: number for number, region in enumerate(regions) for cell in region}
        links = Grid(contents.rows, contents.columns).links
        contents.clues["rooms"] = room
        contents.clues["parted"] = {(a, b): 1 for a, b in links if room.get(a) != room.get(b)}
