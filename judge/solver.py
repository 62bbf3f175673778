"""Solves a puzzle from its rules, and proves that it has no second solution."""

import time
from dataclasses import dataclass

import clingo

from judge.boards.layers import Answer, Layer
from judge.boards.sites import Site, Value
from judge.puzzle import Puzzle
from judge.rules.program import Program, atom
from judge.rules.rule import Rule


@dataclass(frozen=True)
class Proof:
    count: int | None
    """0, 1, or 2 for two or more; None if time ran out."""
    solutions: tuple[Answer, ...]
    ms: float


def solve(puzzle: Puzzle, timeout: float | None = None) -> Proof:
    """The time limit stops the search, but not grounding: for a hard stop, use a process."""
    start = time.perf_counter()
    found, finished = search(puzzle, puzzle.rules, 2, None if timeout is None else start + timeout)
    return Proof(len(found) if finished else None, found, (time.perf_counter() - start) * 1000)


def search(
    puzzle: Puzzle, rules: tuple[Rule, ...], most: int, deadline: float | None = None
) -> tuple[tuple[Answer, ...], bool]:
    """Up to `most` answers that keep these rules, and whether the search came to its end."""
    layers = [layer for layer in puzzle.layers.values() if not layer.notation]
    program = Program()
    for layer in layers:
        _offer(program, layer)
    for rule in rules:
        rule.encode(program)
    control = clingo.Control(["0", "--project=show", "--warn=none"])
    control.add(str(program))
    control.ground()

    meanings = _meanings(layers)
    found: list[Answer] = []

    def on_model(model: clingo.Model) -> bool:
        answer: Answer = {name: dict(layer.givens) for name, layer in puzzle.layers.items()}
        for text in str(model).split():  # Far quicker than asking each symbol for its parts.
            name, site, value = meanings[text]
            answer[name][site] = value
        cuts = [cut for rule in rules for cut in rule.cuts(answer)]
        for cut in cuts:
            model.context.add_nogood([(clingo.parse_term(text), truth) for text, truth in cut])
        if not cuts:
            found.append({layer.name: answer[layer.name] for layer in layers})
        return len(found) < most

    with control.solve(on_model=on_model, async_=True) as handle:
        while not handle.wait(0.05):  # Short waits let Ctrl-C through.
            if deadline is not None and time.perf_counter() > deadline:
                handle.cancel()
                return tuple(found), False
        handle.get()
    return tuple(found), True


def _offer(program: Program, layer: Layer) -> None:
    """Let the solver choose this layer's marks."""
    free = program.members("site", (site for site in layer.sites if site not in layer.givens))
    program.add(*(f"{atom(layer, site, value)}." for site, value in layer.givens.items()))
    if layer.plain:
        program.add(f"{{ {layer.name}(S) }} :- {free}(S).", f"#show {layer.name}/1.")
    else:
        value = program.members("value", layer.values)
        program.add(
            f"{int(layer.full)} {{ {layer.name}(S,V) : {value}(V) }} 1 :- {free}(S).",
            f"#show {layer.name}/2.",
        )


def _meanings(layers: list[Layer]) -> dict[str, tuple[str, Site, Value]]:
    """What each atom says, by its text as clingo prints it."""
    return {
        atom(layer, site, value).replace(" ", ""): (layer.name, site, value)
        for layer in layers
        for site in layer.sites
        for value in ([layer.givens[site]] if site in layer.givens else layer.values)
    }
