"""Rules about paths that have ends, on any set of links."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from judge.boards.areas import areas, joined_by
from judge.boards.layers import Answer, Layer
from judge.boards.sites import Cell, Value
from judge.rules.program import Program
from judge.rules.rule import Rule
from judge.verdict import Fault


def _steps(program: Program, layer: Layer) -> str:
    """A predicate (Link, A, B) of each link and its cells, either way round."""
    site = program.members("site", layer.sites)
    return program.once(
        ("steps", layer.name),
        "steps",
        lambda n: program.add(f"{n}((A,B),A,B) :- {site}((A,B)). {n}((A,B),B,A) :- {site}((A,B))."),
    )


class EndAt(Rule):
    """One line leaves each of the ends. Anywhere else, a line goes on in exactly one way."""

    name = "ends"
    message = "a line is missing, stops short, branches or runs through an end"

    def __init__(self, layer: Layer, ends: Collection[Cell]) -> None:
        self.layer = layer
        self.ends = ends

    def faults(self, answer: Answer) -> Iterator[Fault]:
        for node, others in joined_by(answer[self.layer.name], self.ends).items():
            if len(others) != (1 if node in self.ends else 2):
                yield self.fault([node], at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        step, line = _steps(program, self.layer), self.layer.name
        end = program.members("end", self.ends)
        program.add(
            f":- {end}(A), not {line}(E) : {step}(E,A,_).",
            f":- {end}(A), {step}(E,A,_), {step}(F,A,_), E < F, {line}(E), {line}(F).",
            f":- {step}(E,A,_), not {end}(A), {line}(E), not {line}(F) : {step}(F,A,_), F != E.",
            f":- {step}(E,A,_), {step}(F,A,_), E < F, {step}(G,A,_), F < G,"
            f" {line}(E), {line}(F), {line}(G).",
        )


class Anchored(Rule):
    """Every line leads to one of the ends, so that there is no loop on its own."""

    name = "anchored"
    message = "this line leads to no end"

    def __init__(self, layer: Layer, ends: Collection[Cell]) -> None:
        self.layer = layer
        self.ends = ends

    def faults(self, answer: Answer) -> Iterator[Fault]:
        neighbours = joined_by(answer[self.layer.name])
        for part in areas(neighbours, neighbours):
            if not any(node in self.ends for node in part):
                yield self.fault(part, at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        step, line = _steps(program, self.layer), self.layer.name
        reached = program.fresh("reached")
        program.add(
            f"{reached}(A) :- {program.members('end', self.ends)}(A).",
            f"{reached}(B) :- {reached}(A), {step}(E,A,B), {line}(E).",
            f":- {step}(E,A,_), {line}(E), not {reached}(A).",
        )


class LikeToLike(Rule):
    """No line joins two different labels."""

    name = "like-to-like"
    message = "a line joins two different numbers"

    def __init__(self, layer: Layer, labels: Mapping[Cell, Value]) -> None:
        self.layer = layer
        self.labels = labels

    def faults(self, answer: Answer) -> Iterator[Fault]:
        neighbours = joined_by(answer[self.layer.name])
        for part in areas(neighbours, neighbours):
            if len({self.labels[node] for node in part if node in self.labels}) > 1:
                yield self.fault(part, at_points=self.layer.at_points)

    def encode(self, program: Program) -> None:
        codes: dict[Any, int] = {v: n for n, v in enumerate(dict.fromkeys(self.labels.values()))}
        step, line = _steps(program, self.layer), self.layer.name
        given = program.facts("given", ((c, codes[v]) for c, v in self.labels.items()))
        has = program.fresh("has")
        program.add(
            f"{has}(A,N) :- {given}(A,N).",
            f"{{ {has}(A,0..{max(len(codes) - 1, 0)}) }} = 1 :- {step}(_,A,_), not {given}(A,_).",
            f":- {step}(E,A,B), {line}(E), {has}(A,N), not {has}(B,N).",
        )
