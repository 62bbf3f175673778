"""One genre on one of a Doppelganger's two grids."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from judge.puzzles.boards.layers import Answer, Kind, Layer
from judge.puzzles.boards.sites import Site, is_edge
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Program
from judge.puzzles.rules.rule import Cut, Rule


def _moved(site: Any, by: int) -> Site:
    if is_edge(site):
        return (site[0][0], site[0][1] + by), (site[1][0], site[1][1] + by)
    return site[0], site[1] + by


class Half(Rule):
    """The grid, `offset` columns to the right, solves this puzzle."""

    def __init__(self, name: str, puzzle: Puzzle, offset: int) -> None:
        self.name = name
        self.puzzle = puzzle
        self.offset = offset
        self.clued = set(getattr(puzzle, "cells", ()))

    def layers(self, scored: bool) -> Iterator[Layer]:
        """Clue cells are left out: what solvers write there is their copy of the clue."""
        for name, layer in self.puzzle.layers.items():
            sites = tuple(_moved(s, self.offset) for s in layer.sites if s not in self.clued)
            outer = replace(layer, name=f"{self.name}_{name}", sites=sites, givens={})
            yield outer if scored else replace(outer, full=False, notation=True)

    def taken(self, answer: Answer) -> Answer:
        """This half's marks, as its own genre knows them."""
        marks = {name: answer.get(f"{self.name}_{name}", {}) for name in self.puzzle.layers}
        return {k: {_moved(s, -self.offset): v for s, v in m.items()} for k, m in marks.items()}

    def placed(self, answer: Answer) -> Answer:
        return {
            f"{self.name}_{name}": {
                _moved(s, self.offset): v for s, v in marks.items() if s not in self.clued
            }
            for name, marks in answer.items()
        }

    def copies(self, written: Answer) -> Iterator[tuple[str, Site]]:
        """The marks that only repeat a clue."""
        for name, marks in self.taken(written).items():
            layer = self.puzzle.layers[name]
            for site in self.clued & marks.keys():
                if layer.kind is not Kind.SHADE and layer.givens.get(site) == marks[site]:
                    yield f"{self.name}_{name}", _moved(site, self.offset)

    def spoilt(self, understood: Answer) -> Iterator[Fault]:
        """What another notation implies for clue cells, since `placed` leaves those out."""
        for name, marks in understood.items():
            givens = self.puzzle.layers[name].givens
            for cell in sorted(self.clued & marks.keys()):
                if givens.get(cell) != marks[cell]:
                    yield Fault(self.name, "the lines shut out or contradict a clue", (cell,))

    def told(self, fault: Fault) -> Fault:
        sites = tuple(_moved(site, self.offset) for site in fault.sites)
        return Fault(self.name, f"{self.puzzle.name}: {fault.message}", sites, fault.at_points)

    def faults(self, answer: Answer) -> Iterator[Fault]:
        own = self._with_givens(answer)
        return (self.told(fault) for rule in self.puzzle.rules for fault in rule.faults(own))

    def _with_givens(self, answer: Answer) -> Answer:
        layers = self.puzzle.layers
        return {
            name: {**layers[name].givens, **marks} for name, marks in self.taken(answer).items()
        }

    @cached_property
    def _renamed(self) -> Puzzle:
        """The same puzzle with layers of its own, since both halves write one program."""
        twin = copy(self.puzzle)
        vars(twin).pop("rules", None)
        twin.layers = {k: replace(v, name=f"own_{self.name}_{k}") for k, v in twin.layers.items()}
        return twin

    def encode(self, program: Program) -> None:
        for name, layer in self._renamed.layers.items():
            if not layer.notation:
                program.alias(layer, f"{self.name}_{name}", lambda site: _moved(site, -self.offset))
        for rule in self._renamed.rules:
            rule.encode(program)

    def cuts(self, answer: Answer) -> Iterator[Cut]:
        own = {
            self._renamed.layers[k].name: marks for k, marks in self._with_givens(answer).items()
        }
        return (cut for rule in self._renamed.rules for cut in rule.cuts(own))
