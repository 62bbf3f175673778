"""Loading, checking and solving."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import TYPE_CHECKING, TypeAlias

from judge.refusal import Refusal

if TYPE_CHECKING:
    from judge.puzzles.boards import layers
    from judge.puzzles.puzzle import Board

Answer: TypeAlias = Mapping[str, Mapping[str, int | str]]
"""Marks by layer, and then by site, such as `r3c4` or `r3c4-r3c5`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Puzzle:
    """Made by `load`."""

    genre: str
    title: str
    rows: int
    columns: int
    answer: Answer = field(repr=False)
    """The marks that came with it, if any."""
    _board: "Board" = field(repr=False)
    _source: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Check:
    correct: bool
    faults: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Proof:
    solutions: int | None
    """0, 1, or 2 for two or more; None if time ran out."""
    answers: tuple[Answer, ...]


def load(
    source: str | PathLike[str],
    *,
    genre: str | None = None,
    options: Mapping[str, str | int | bool] | None = None,
) -> Puzzle:
    """A puzzle from one of our TOML files, a pzprv3 file, or a puzz.link or Penpa+ URL."""
    from judge.puzzles import formats

    board = formats.load(fspath(source), genre, options)
    return Puzzle(
        genre=board.puzzle.id,
        title=board.puzzle.title,
        rows=board.puzzle.rows,
        columns=board.puzzle.columns,
        answer=named(board.answer),
        _board=board,
        _source=fspath(source),
    )


def check(puzzle: Puzzle, answer: Answer | None = None) -> Check:
    """Put an answer to the rules, as `hall check` does. By default, the one that came with it."""
    board = _by_rules(puzzle, "checked")
    marks = _placed(puzzle.answer if answer is None else answer, board)
    faults = tuple(map(str, board.puzzle.check(marks)))
    return Check(correct=not faults, faults=faults)


def solve(puzzle: Puzzle, *, timeout: float = 60) -> Proof:
    """Solve from the clues and look for a second solution, as `hall solve` does."""
    from judge.puzzles import solver

    if not timeout > 0:
        raise Refusal("the timeout must be more than 0 seconds")
    proof = solver.solve(_by_rules(puzzle, "solved").puzzle, timeout)
    return Proof(solutions=proof.count, answers=tuple(map(named, proof.solutions)))


def named(answer: "layers.Answer") -> Answer:
    from judge.puzzles.boards.sites import site_name

    return {
        layer: {site_name(site): value for site, value in marks.items()}
        for layer, marks in answer.items()
    }


def _placed(answer: Answer, board: "Board") -> "layers.Answer":
    from judge.puzzles.boards.sites import edge, parse_cell

    known = board.puzzle.layers
    placed: layers.Answer = {}
    for layer, marks in answer.items():
        if layer not in known:
            raise Refusal(f"{layer!r} is not a layer of this puzzle; it has {', '.join(known)}")
        placed[layer] = {}
        for name, value in marks.items():
            try:
                first, dash, second = str(name).partition("-")
                site = edge(parse_cell(first), parse_cell(second)) if dash else parse_cell(first)
            except ValueError:
                raise Refusal(f"{name!r} is not a site such as r3c4 or r3c4-r3c5") from None
            placed[layer][site] = value
    return placed


def _by_rules(puzzle: Puzzle, done: str) -> "Board":
    if puzzle._board.puzzle.solution_picture():
        raise Refusal(f"is marked by eye, so it cannot be {done}", puzzle._source)
    return puzzle._board
