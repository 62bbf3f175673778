from collections.abc import Iterator, Mapping
from functools import cached_property

from judge.puzzles.boards.areas import areas, joined_by
from judge.puzzles.boards.drawing import BLACK, MEDIUM, WHITE, XY, Shape, Stroke
from judge.puzzles.boards.layers import Layer, lines
from judge.puzzles.boards.sites import Cell, edge, site_name
from judge.puzzles.clues.arrows import DIRECTIONS, Arrowed
from judge.puzzles.clues.placed import InCells
from judge.puzzles.clues.signs import Circled, Look, Number, Symbol, cell_fill
from judge.puzzles.geometries.grid import DOWN, RIGHT, Step, step
from judge.puzzles.puzzle import BadClue, Puzzle
from judge.puzzles.rules.counts import Always, Counts, Never
from judge.puzzles.rules.loops import single_loop
from judge.puzzles.rules.order import InOrder
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Visited

_ALONG = {"gate-down": DOWN, "gate-across": RIGHT}


class _Course(Symbol):
    def __init__(self) -> None:
        super().__init__(**{"start": "o", "block": "#", "gate-down": "|", "gate-across": "-"})

    def seen(self, look: Look) -> str:
        if look.get("symbol") in ("across", "down"):
            return f"gate-{look.pop('symbol')}"
        if "circle" in look.get("symbol", ""):
            del look["symbol"]
            return "start"
        return super().seen(look)

    def draw(self, value: str, at: XY) -> Iterator[Shape]:
        if value == "block":
            yield cell_fill(at, BLACK)
        elif value in _ALONG:
            (x, y), (dy, dx) = at, _ALONG[value]
            ends = (x - dx * 0.45, y - dy * 0.45), (x + dx * 0.5, y + dy * 0.5)
            yield Stroke(ends, MEDIUM, BLACK, (0.1, 0.1))


class Suraromu(Puzzle):
    id = "suraromu"
    name = "Suraromu"
    pzpr = "slalom"
    text = """
        Draw one closed loop through the circle, from cell centre to cell centre, across or down,
        that uses no black cell and no cell twice. Each dashed line is a gate, and the circle tells
        how many there are. The loop crosses every gate exactly once, straight and at a right angle.
        A number at the end of a gate gives its place among all gates, counted from the circle in
        one direction of travel. An arrow shows which gate is meant.
    """

    cells = InCells(_Course())
    numbers = InCells(Arrowed(Number(1, 999), WHITE))

    @cached_property
    def along(self) -> Mapping[Cell, Step]:
        """The way that the gate in each gate cell runs."""
        return {cell: _ALONG[sign] for cell, sign in self.cells.items() if sign in _ALONG}

    @cached_property
    def gates(self) -> list[list[Cell]]:
        links = [(c, step(c, by)) for c, by in self.along.items()]
        inside = [(a, b) for a, b in links if self.along.get(b) == self.along[a]]
        return areas(self.along, joined_by(inside, self.along))

    @property
    def start(self) -> Cell:
        return next(cell for cell, sign in self.cells.items() if sign == "start")

    def validate(self) -> None:
        if (starts := list(self.cells.values()).count("start")) != 1:
            raise BadClue("cells", f"needs one start (o), but has {starts}")
        for cell, (_, number) in self.numbers.items():
            if self.cells.get(cell) != "block":
                raise self._bad_number(cell, "is not on a black cell")
            if number > len(self.gates):
                raise self._bad_number(cell, f"is more than the {len(self.gates)} gates")
        self.places()

    def _bad_number(self, cell: Cell, cause: str) -> BadClue:
        return BadClue("numbers", f"{site_name(cell)}: {self.numbers[cell][1]} {cause}", cell[0])

    def places(self) -> dict[int, int]:
        """The number of each numbered gate, by its index."""
        posts = [
            (step(gate[0], self.along[gate[0]], -1), step(gate[-1], self.along[gate[0]]))
            for gate in self.gates
        ]
        meant: dict[int, set[int]] = {}
        where = {number: cell for cell, (_, number) in self.numbers.items()}
        for cell, (direction, number) in self.numbers.items():
            beside = {
                index
                for index, gate in enumerate(self.gates)
                if cell in posts[index]
                and (not direction or step(cell, DIRECTIONS[direction]) in gate)
            }
            meant[number] = meant.get(number, beside) & beside
        for number, gates in meant.items():
            # A number stands at both ends of its gate, unless one is the edge of the grid.
            bearing = {cell for cell, (_, n) in self.numbers.items() if n == number}
            whole = {i for i in gates if all(p in bearing or p not in self.grid for p in posts[i])}
            meant[number] = whole or gates
        places: dict[int, int] = {}
        while meant:
            left = {number: gates - places.keys() for number, gates in meant.items()}
            number = min(left, key=lambda n: len(left[n]))
            if len(left[number]) != 1:
                cause = "needs an arrow" if left[number] else "has no single gate of its own"
                raise self._bad_number(where[number], cause)
            places[min(left[number])] = number
            del meant[number]
        return places

    def draw(self) -> Iterator[Shape]:
        yield from super().draw()
        if "start" in self.cells.values():
            yield from Circled(size=0.5).draw(len(self.gates), self.grid.centre(self.start))

    def make_layers(self) -> Iterator[Layer]:
        black = {cell for cell, sign in self.cells.items() if sign == "block"}
        yield lines(link for link in self.grid.links if black.isdisjoint(link))

    def make_rules(self) -> Iterator[Rule]:
        loop = self.layers["line"]
        lengthwise = {edge(c, step(c, by, n)) for c, by in self.along.items() for n in (-1, 1)}
        yield from single_loop(loop, among=[self.start])
        yield Always(Visited(loop), [self.start]).called("start", "the loop misses the circle")
        yield Never(Marked(loop), sorted(lengthwise.intersection(loop.sites))).called(
            "straight", "the loop runs along a gate"
        )
        yield Counts(Visited(loop), ((gate, 1) for gate in self.gates)).called(
            "gates", "a gate is not crossed exactly once"
        )
        yield InOrder(loop, self.start, self.gates, self.places()).called(
            "order", "a gate is crossed out of its turn"
        )
