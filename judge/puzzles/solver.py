"""Solves a puzzle from its rules, and proves that it has no second solution."""

import time
from dataclasses import dataclass
from typing import Any

import clingo

from judge.puzzles.boards.layers import Answer
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.rules.candidates import narrowed
from judge.puzzles.rules.ground import TRUE
from judge.puzzles.rules.program import Candidates, Program
from judge.puzzles.rules.rule import Rule

OPTIONS = {"models": "0", "project": "project", "warn": "none", "eq": "0", "trans-ext": "no"}
"""Simplifying a puzzle's program first (eq, trans-ext) costs more than it saves."""
QUICK_CONFLICTS = 1000
"""Most puzzles end within this, and so never pay for the thread that a time limit needs."""


@dataclass(frozen=True)
class Proof:
    count: int | None
    """0, 1, or 2 for two or more; None if time ran out."""
    solutions: tuple[Answer, ...]
    ms: float


def solve(puzzle: Puzzle, timeout: float | None = None) -> Proof:
    """The time limit stops the search, but not grounding: for a hard stop, use a process."""
    start = time.perf_counter()
    deadline = None if timeout is None else start + timeout
    found, finished = puzzle.two_solutions(
        lambda rules, most, of=None: search(of or puzzle, rules, most, deadline)
    )
    return Proof(len(found) if finished else None, found, (time.perf_counter() - start) * 1000)


def search(
    puzzle: Puzzle, rules: tuple[Rule, ...], most: int, deadline: float | None = None
) -> tuple[tuple[Answer, ...], bool]:
    """Up to `most` answers that keep these rules, and whether the search came to its end."""
    program = _encode(puzzle, rules)
    control = clingo.Control([f"--{k}={v}" for k, v in (OPTIONS | program.options).items()])
    for source in program.sources():
        control.add(source)
    control.ground()
    found: list[Answer] = []

    def late() -> bool:
        return deadline is not None and time.perf_counter() > deadline

    def on_model(model: clingo.Model) -> bool:
        chosen = _marks(program, model)
        answer = {name: dict(layer.givens) for name, layer in puzzle.layers.items()} | chosen
        cuts = [cut for rule in rules for cut in rule.cuts(answer)]
        for cut in cuts:
            model.context.add_nogood([_literal(program, text, truth) for text, truth in cut])
        if not cuts and chosen not in found:
            found.append(chosen)
        return len(found) < most and not late()

    if late():
        return (), False
    limits: Any = control.configuration.solve
    limits.solve_limit = str(QUICK_CONFLICTS)
    ended = control.solve(on_model=on_model).exhausted
    if not ended and len(found) < most and not late():
        limits.solve_limit = "umax"
        with control.solve(on_model=on_model, async_=True) as handle:
            while not handle.wait(0.05):  # Short waits let Ctrl-C through.
                if late():
                    handle.cancel()
            ended = handle.get().exhausted
    return tuple(found), ended or len(found) == most


def _encode(puzzle: Puzzle, rules: tuple[Rule, ...]) -> Program:
    layers = [layer for layer in puzzle.layers.values() if not layer.notation]
    candidates: Candidates = {
        layer.name: dict.fromkeys(layer.sites, layer.values)
        | {site: (value,) for site, value in layer.givens.items()}
        for layer in layers
    }
    for name, left in narrowed(n for rule in rules for n in rule.narrowings()).items():
        candidates[name].update(left)
    for rule in rules:
        rule.rule_out(candidates)
    program = Program()
    for layer in layers:
        program.offer(layer, candidates[layer.name])
    for rule in rules:
        rule.encode(program)
    return program


def _marks(program: Program, model: clingo.Model) -> Answer:
    holds = model.is_true
    answer: Answer = {}
    for name, values in program.offered.items():
        if name in program.aliases:
            continue
        answer[name] = marks = {}
        for value, literals in values.items():
            for site, literal in literals.items():
                if literal == TRUE or (site not in marks and holds(literal)):
                    marks[site] = value
    return answer


def _literal(program: Program, text: str, truth: bool) -> int | tuple[clingo.Symbol, bool]:
    if literal := program.spellings.get(text.replace(" ", "")):
        return literal if truth else -literal
    return clingo.parse_term(text), truth
