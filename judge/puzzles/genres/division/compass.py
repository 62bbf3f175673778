from collections.abc import Collection, Iterator, Mapping

from judge.puzzles.boards.areas import areas, distances, joined_by
from judge.puzzles.boards.drawing import THIN, XY, Shape, Stroke, Text
from judge.puzzles.boards.layers import Answer, Layer, borders
from judge.puzzles.boards.sites import Cell, site_name
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import UNKNOWN, Look, Number, Numbers
from judge.puzzles.geometries.grid import STEPS, Grid, Step, border_between
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import first_of, regions, spread, stray_borders
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE, Literals
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


class Rose(Numbers):
    """The counts up, down, left and right, typed as `2,?,0,1` with `?` for none."""

    def parse(self, token: str) -> tuple[int, ...]:
        parts = ["?" if self.is_blank(part) else part for part in token.split(",")]
        if len(parts) != len(STEPS):
            raise ValueError(f"{token[:20]!r} is not four counts: up,down,left,right")
        return super().parse(",".join(parts))

    def seen(self, look: Look) -> tuple[int, ...]:
        if look.pop("symbol") != "compass":
            raise ValueError("a clue is the compass symbol")
        return self.parse(",".join(look.pop(way, "?") for way in ("up", "down", "left", "right")))

    def draw(self, value: tuple[int, ...], at: XY) -> Iterator[Shape]:
        x, y = at
        for slope in (-0.5, 0.5):
            yield Stroke(((x - 0.5, y - slope), (x + 0.5, y + slope)), THIN)
        for count, (down, right) in zip(value, STEPS, strict=True):
            if count != UNKNOWN:
                size = 0.36 if count < 10 else 0.27
                yield Text((x + right * 0.28, y + down * 0.28), str(count), size)


def beyond(clue: Cell, way: Step, cells: Collection[Cell]) -> list[Cell]:
    """Those of the cells that lie further this way than the clue."""
    return [c for c in cells if (c[0] - clue[0]) * way[0] + (c[1] - clue[1]) * way[1] > 0]


class Bearings(Rule):
    """Each outline holds one compass, and as many cells on each side of it as it says."""

    name = "compass"
    message = "a region does not match its compass"

    def __init__(
        self, walls: Layer, grid: Grid, roses: Mapping[Cell, tuple[int, ...]], connects: bool
    ) -> None:
        self.walls = walls
        self.grid = grid
        self.roses = roses
        self.connects = connects

    def fits(self, clue: Cell, region: list[Cell]) -> bool:
        counts = zip(self.roses[clue], STEPS, strict=True)
        return all(n in (UNKNOWN, len(beyond(clue, way, region))) for n, way in counts)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        walls = answer[self.walls.name]
        parts = regions(self.grid, walls)
        for part in parts:
            held = [cell for cell in part if cell in self.roses]
            if len(held) != 1:
                yield Fault(self.name, "a region must have exactly one compass", tuple(part))
            elif not self.fits(held[0], part):
                yield self.fault(part)
            elif not self.connects and len(areas({*part} - {*held}, self.grid.neighbours)) != 1:
                cause = "a region must be one area without its compass's cell"
                yield Fault(self.name, cause, tuple(part))
        for border in stray_borders(self.grid, walls, parts):
            yield Fault(self.name, "a border lies inside a region", (border,), True)

    def _within_reach(self, clue: Cell) -> list[Cell]:
        """A way to a cell has at least as many cells on each side as it goes far."""
        cells = self.grid.cells
        up, down, left, right = (len(cells) if n == UNKNOWN else n for n in self.roses[clue])
        barred = self.roses.keys() | {
            (r, c)
            for r, c in cells
            if not (-up <= r - clue[0] <= down and -left <= c - clue[1] <= right)
        }
        return list(distances(clue, self.grid.neighbours, up + down + left + right, barred))

    def encode(self, program: Program) -> None:
        neighbours, drawn = self.grid.neighbours, program.marks(self.walls)
        owners: dict[Cell, dict[Cell, int]] = {cell: {} for cell in self.grid.cells}
        for clue, counts in self.roses.items():
            cells = self._within_reach(clue)[1:]
            owns = Literals(zip(cells, program.choices(len(cells)), strict=True))
            for count, way in zip(counts, STEPS, strict=True):
                if count != UNKNOWN:
                    program.count([owns[cell] for cell in beyond(clue, way, cells)], count, count)
            if self.connects:
                starts = dict.fromkeys(neighbours[clue], TRUE)
            else:
                starts = first_of(program, owns, neighbours[clue])
            spread(program, owns, starts, neighbours)
            for cell, literal in (owns | {clue: TRUE}).items():
                owners[cell][clue] = literal
        for literals in owners.values():
            program.count(literals.values(), 1, 1)
        for border, link in self.grid.inner_borders.items():
            for a, b in (link, link[::-1]):
                for clue, literal in owners[a].items():
                    same = owners[b].get(clue, FALSE)
                    program.never((literal, -drawn[border], -same))
                    if a < b:
                        program.never((literal, drawn[border], same))


class Compass(Puzzle):
    id = "compass"
    name = "Compass"
    pzpr = "compass"
    ruling = "dashed"
    text = """
        Draw borders to divide the grid into regions, each joined side to side, one for each
        compass. {membership} The top number of a compass counts all the cells of its region that
        lie in higher rows, whatever their column. The other three count in the same way downwards,
        to the left and to the right. An empty quarter tells nothing. No border may lie inside a
        region.
    """

    clue_in_region = Option(False, "whether a compass's cell is in its region and connects it")
    cells = InCells(Rose(Number(unknown=True)))

    @property
    def membership(self) -> str:
        if self.clue_in_region:
            return "Each region holds its own compass."
        return (
            "A compass shares a side with its region but is no part of it, so it joins nothing"
            " together, and it does not matter which of its sides you draw."
        )

    def validate(self) -> None:
        for cell, counts in self.cells.items():
            for count, way in zip(counts, STEPS, strict=True):
                room = self.columns if way[0] else self.rows
                if count > room * len(self.grid.ray(cell, way)):
                    cause = f"{site_name(cell)}: there are not {count} cells on that side"
                    raise BadClue("cells", cause)

    def make_layers(self) -> Iterator[Layer]:
        yield borders(self.grid.inner_borders)

    def make_rules(self) -> Iterator[Rule]:
        yield self._bearings()

    def _bearings(self) -> Bearings:
        return Bearings(self.layers["border"], self.grid, self.cells, self.clue_in_region)

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        """A compass that is in no region goes with any region beside it that it describes."""
        rule = self._bearings()
        if self.clue_in_region or not any(rule.faults(written)):
            return written, []
        walls, free = written["border"], set(self.grid.cells) - self.cells.keys()
        links = (link for b, link in self.grid.inner_borders.items() if b not in walls)
        parts = areas(free, joined_by(links, free))
        home = {cell: number for number, part in enumerate(parts) for cell in part}
        described = {
            clue: [
                home[cell]
                for cell in self.grid.neighbours[clue]
                if cell in free and rule.fits(clue, parts[home[cell]])
            ]
            for clue in self.cells
        }
        owners: dict[int, Cell] = {}

        def settle(clue: Cell, tried: set[int]) -> bool:
            for number in described[clue]:
                if number not in tried:
                    tried.add(number)
                    if number not in owners or settle(owners[number], tried):
                        owners[number] = clue
                        return True
            return False

        if not all(settle(clue, set()) for clue in self.cells):
            return written, []
        meant = dict(walls)
        for number, clue in owners.items():
            for cell in self.grid.neighbours[clue]:
                meant[border_between(clue, cell)] = 1
                if home.get(cell) == number:
                    del meant[border_between(clue, cell)]
        return {"border": meant}, []
