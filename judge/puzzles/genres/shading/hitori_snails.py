import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from judge.puzzles.boards.drawing import BLACK, WHITE, XY, Polygon, Shape, Text
from judge.puzzles.boards.layers import Answer, Kind, Layer, writing
from judge.puzzles.boards.sites import Cell, edge, site_name
from judge.puzzles.clues.arrows import DIRECTIONS
from judge.puzzles.clues.clue import Option
from judge.puzzles.clues.listed import Listed
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.regions import draw_borders
from judge.puzzles.clues.signs import Sign, Symbol, cell_fill
from judge.puzzles.geometries.grid import step
from judge.puzzles.geometries.spiral import spiral
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.connected import scattered_shading
from judge.puzzles.rules.either import NumberOrShade
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.ground import FALSE, TRUE
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.values import Distinct
from judge.puzzles.rules.where import Marked


class Name(Sign[str]):
    def parse(self, token: str) -> str:
        if not re.fullmatch(r"[A-Za-z]{1,64}", token):
            raise ValueError(f"{token[:20]!r} is not a name of letters from A to Z")
        return token.upper()


class Black(Symbol):
    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        yield cell_fill(at, BLACK)


class Start(Symbol):
    """The way in which a spiral sets out. The genre draws it, as it draws those not stated."""

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        return iter(())


class NamesInSpirals(Rule):
    name = "names"
    message = "a spiral does not spell a name of its own"

    def __init__(self, letter: Layer, ways: list[list[Cell]], names: Sequence[str]) -> None:
        self.letter = letter
        self.ways = ways
        self.stock = Counter(names)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        marks = answer[self.letter.name]
        words = ["".join(marks.get(cell, "") for cell in way) for way in self.ways]
        extra = Counter(words) - self.stock
        return (self.fault(w) for w, word in zip(self.ways, words, strict=True) if word in extra)

    def encode(self, program: Program) -> None:
        chosen = [program.choices(len(self.stock)) for _ in self.ways]
        for place, copies in enumerate(self.stock.values()):
            program.count([options[place] for options in chosen], 0, copies)
        for way, options in zip(self.ways, chosen, strict=True):
            program.count(options, 1, 1)
            self._spell(program, way, dict(zip(self.stock, options, strict=True)))

    def _spell(self, program: Program, way: list[Cell], names: dict[str, int]) -> None:
        filled = Marked(self.letter).literals(program)
        done = [TRUE]  # For each count, the literal that so many letters have been passed.
        for cell in way:
            here = filled[cell]
            for count, passed in enumerate(done):
                for name, chosen in names.items():
                    fits = program.marks(self.letter, name[count : count + 1])[cell]
                    program.either((-chosen, -passed, -here, fits))
            done = [
                program.any_of((program.all_of((same, -here)), program.all_of((fewer, here))))
                for same, fewer in zip([*done, FALSE], [FALSE, *done], strict=True)
            ]
        for name, chosen in names.items():
            program.either((-chosen, done[len(name)]))


class HitoriSnails(Puzzle):
    id = "hitori-snails"
    name = "Hitori Snails"
    ruling = "dashed"
    text = """
        Write each listed name in a spiral of its own, one letter to a cell, in order from the
        spiral's arrow in to its centre. Shade every cell that gets no letter; black cells are
        shaded already. No letter is twice in a row or column of the whole grid. Shaded cells never
        share a side, and the letters form one area, joined side to side. The spirals' walls only
        guide the names, and part nothing else. Show both the shading and the letters.
    """

    side = Option(3, "the cells along one side of a spiral", low=2, high=8)
    names = Listed(Name())
    cells = InCells(Black(block="#"))
    starts = InCells(Start(up="^", down="v", left="<", right=">"))

    @cached_property
    def ways(self) -> list[list[Cell]]:
        """Each spiral runs clockwise from its top left, unless it has one of the `starts`."""
        last, plain = self.side - 1, spiral(self.side, self.side)
        turns = [
            [(abs(down - r), abs(right - c)) for r, c in way]
            for way in (plain, [(c, r) for r, c in plain])
            for down in (0, last)
            for right in (0, last)
        ]
        ways = []
        for row in self.grid.rows[:: self.side]:
            for origin in row[:: self.side]:
                placed = [[step(cell, origin) for cell in way] for way in turns]
                ways.append(next(filter(self._is_stated, placed), placed[0]))
        return ways

    def _is_stated(self, way: list[Cell]) -> bool:
        return way[0] in self.starts and step(way[0], DIRECTIONS[self.starts[way[0]]]) == way[1]

    def validate(self) -> None:
        if self.rows % self.side or self.columns % self.side:
            raise BadClue("side", f"spirals of {self.side} cells a side do not fill the grid")
        if len(self.names) != len(self.ways):
            raise BadClue("names", f"{len(self.ways)} spirals need as many, not {len(self.names)}")
        for name in self.names:
            if len(name) > self.side**2:
                raise BadClue("names", f"{name} is longer than a spiral")
        for cell in self.starts.keys() - {way[0] for way in self.ways if self._is_stated(way)}:
            cause = "a spiral has one start, in a corner and pointing along a side"
            raise BadClue("starts", f"{site_name(cell)}: {cause}", cell[0])

    def make_layers(self) -> Iterator[Layer]:
        free = [cell for cell in self.grid.cells if cell not in self.cells]
        yield writing(Kind.LETTER, free, sorted(set("".join(self.names))), full=False)
        yield Layer("shade", Kind.SHADE, self.grid.cells, givens=dict.fromkeys(self.cells, 1))

    def make_rules(self) -> Iterator[Rule]:
        grid, letter, shade = self.grid, self.layers["letter"], self.layers["shade"]
        yield NumberOrShade(letter, shade).called(
            "either", "a cell must hold a letter or be shaded, and not both"
        )
        yield NamesInSpirals(letter, self.ways, self.names)
        yield Distinct(letter, ([c for c in line if c not in self.cells] for line in grid.lines))
        yield from scattered_shading(shade, grid)

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        steps = {edge(a, b) for way in self.ways for a, b in pairwise(way)}
        parted = self.grid.inner_borders.items()
        yield from draw_borders((wall for wall, link in parted if link not in steps), self)
        for way in self.ways:
            yield self._arrow(way[0], way[1])
        width = 0.32 * max(map(len, self.names)) + 0.4
        across = max(int(self.columns / width), 1)
        for place, name in enumerate(self.names):
            down, along = divmod(place, across)
            at = along * self.columns / across, self.rows + 0.6 + 0.6 * down
            yield Text(at, name, 0.42, align="left")

    def _arrow(self, start: Cell, onward: Cell) -> Polygon:
        """Small, and against the wall behind the start, to leave room for a letter."""
        (x, y), dx, dy = self.grid.centre(start), onward[1] - start[1], onward[0] - start[0]
        corners = (-0.5, -0.16), (-0.5, 0.16), (-0.3, 0.0)
        points = tuple((x + dx * on + dy * off, y + dy * on + dx * off) for on, off in corners)
        return Polygon(points, WHITE if start in self.cells else BLACK, None)
