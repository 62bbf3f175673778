"""Rules about the order in which a line passes things, on any set of links."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from judge.puzzles.boards.areas import joined_by, walk
from judge.puzzles.boards.layers import Answer, Layer
from judge.puzzles.boards.sites import Cell
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Rule


def headings(program: Program, layer: Layer) -> str:
    """A predicate (A, B) that gives unbranched lines a direction: they go from A on to B."""

    def define(go: str) -> None:
        site = program.members("site", layer.sites)
        program.add(
            f"{{ {go}(A,B); {go}(B,A) }} = 1 :- {site}((A,B)), {layer.name}((A,B)).",
            f":- {go}(A,B), {go}(A,C), B < C.",
            f":- {go}(B,A), {go}(C,A), B < C.",
        )

    return program.once(("headings", layer.name), "go", define)


class InOrder(Rule):
    """Followed from `start`, one way or the other, the line meets stations at their places.

    A station is a group of cells. `places` gives some stations, by index, their place from 1.
    A line that branches is for other rules to fault, and the solver allows none.
    """

    name = "order"
    message = "these are not passed in their order"

    def __init__(
        self,
        layer: Layer,
        start: Cell,
        stations: Sequence[Collection[Cell]],
        places: Mapping[int, int],
    ) -> None:
        self.layer = layer
        self.start = start
        self.stations = stations
        self.places = places
        self.home = {cell: index for index, cells in enumerate(stations) for cell in cells}

    def faults(self, answer: Answer) -> Iterator[Fault]:
        neighbours = joined_by(answer[self.layer.name], [self.start])
        route = walk(neighbours, self.start)
        closed = len(route) > 2 and route[-1] in neighbours[self.start]
        if any(len(neighbours[cell]) > 2 for cell in route) or (
            len(neighbours[self.start]) == 2 and not closed
        ):
            return
        met = [self.home[cell] for cell in route[1:] if cell in self.home]
        misplaced = [
            [index for place, index in enumerate(way, 1) if self.places.get(index, place) != place]
            for way in ([met, met[::-1]] if closed else [met])
        ]
        fewest = min(misplaced, key=len)
        for index in dict.fromkeys(fewest):
            yield self.fault(self.stations[index], at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        if not self.places:
            return
        go, passed, start = headings(program, self.layer), program.fresh("passed"), self.start
        station = program.members("station", self.home)
        place = program.facts(
            "place", ((cell, n) for i, n in self.places.items() for cell in self.stations[i])
        )
        last = max(self.places.values())
        program.add(
            f":- {go}(_,{start}), not {go}({start},_).",
            f"{passed}({start},0).",
            f"{passed}(B,N) :- {passed}(A,N), {go}(A,B), not {station}(B), B != {start}.",
            # Beyond the last place that is asked for, the count need not go on.
            f"{passed}(B,N+1) :- {passed}(A,N), {go}(A,B), {station}(B), N <= {last}.",
            f"{passed}(B,{last + 1}) :- {passed}(A,{last + 1}), {go}(A,B), {station}(B).",
            f":- {place}(A,N), {passed}(A,M), M != N.",
        )
