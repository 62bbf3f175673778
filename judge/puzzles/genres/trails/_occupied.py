"""Trails that go round things which the solver places."""

from collections.abc import Iterator
from typing import ClassVar

from judge.puzzles.boards.layers import Answer, Layer, one_symbol
from judge.puzzles.clues.clue import Option
from judge.puzzles.genres.trails.woodland_trail import START, WoodlandTrail
from judge.puzzles.rules.counts import Never, OneOrOther
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.rule import Rule
from judge.puzzles.rules.where import Marked, Unvisited, Visited


class OccupiedTrail(WoodlandTrail):
    occupant: ClassVar[str]
    symbol: ClassVar[str]

    trail_alone = Option(False, "the trail earns credit by itself")

    @property
    def credit(self) -> str:
        things = f"{self.occupant}s"
        wanted = "The trail alone earns credit" if self.trail_alone else f"Show trail and {things}"
        return f"Draw {things} as {self.symbol}s. {wanted}."

    @property
    def occupied(self) -> Marked:
        return Marked(self.layers["symbol"])

    def make_layers(self) -> Iterator[Layer]:
        yield from super().make_layers()
        yield one_symbol(self.grid.cells, self.symbol)

    def coverage(self) -> Iterator[Rule]:
        yield OneOrOther(Visited(self.layers["line"]), self.occupied, self.clearing).called(
            "visits-all", f"a cell must have either the trail or one {self.occupant}"
        )
        yield Never(self.occupied, [START, *self.cells]).called(
            "taken", f"no {self.occupant} can be on a tree or the flag"
        )

    def interpret(self, written: Answer) -> tuple[Answer, list[Fault]]:
        if not self.trail_alone:
            return written, []
        missed = Unvisited(self.layers["line"], self.clearing).sites(written)
        return {**written, "symbol": dict.fromkeys(missed, self.symbol) | written["symbol"]}, []

    def notations(self, solution: Answer) -> list[Answer]:
        return [solution, {"line": solution["line"]}] if self.trail_alone else [solution]
