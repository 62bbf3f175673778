"""The team final on the floor, as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.puzzles.boards.sites import Cell


class Move(NamedTuple):
    correct: bool
    ms: int
    """From the start of the team's session."""
    cells: tuple[Cell, ...] = ()
    """Where the players stood. Empty for a step taken on a judge's word."""


@dataclass(frozen=True, slots=True)
class Run:
    """One finalist's attempt."""

    session: int
    steps: tuple[Move, ...] = ()
    stopwatch_ms: int | None = None
    """The director's time for a whole correct run, which stands in place of the steps."""

    @property
    def failed(self) -> bool:
        return self.stopwatch_ms is None and not all(step.correct for step in self.steps)


@dataclass(frozen=True, slots=True)
class Floor:
    steps: int = 0
    """How many make a whole run."""
    runs: Mapping[int, Run] = field(default_factory=dict)
    """By team, the quickest qualifier first. Empty until the final is drawn."""
    started_at: Mapping[int, int] = field(default_factory=dict)
    """By session: 1 or 2."""
    closed: frozenset[int] = frozenset()
    """The sessions whose time is up."""

    def time_ms(self, run: Run) -> int | None:
        """None unless the run was completed."""
        if run.stopwatch_ms is not None:
            return run.stopwatch_ms
        return run.steps[-1].ms if len(run.steps) == self.steps and not run.failed else None

    def over(self, run: Run) -> bool:
        return run.failed or self.time_ms(run) is not None or run.session in self.closed

    def session_over(self, session: int) -> bool:
        return all(self.over(run) for run in self.runs.values() if run.session == session)
