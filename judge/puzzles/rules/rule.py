"""What every rule provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Self, TypeAlias

from judge.puzzles.boards.layers import Answer
from judge.puzzles.boards.sites import Site
from judge.puzzles.rules.candidates import Narrowing
from judge.puzzles.rules.fault import Fault
from judge.puzzles.rules.program import Candidates, Program

Cut: TypeAlias = list[tuple[str, bool]]
"""A nogood: atoms with truth values that may not all hold together."""


class Rule(ABC):
    name: str
    message: str
    """What is wrong with an answer that breaks it."""

    @abstractmethod
    def faults(self, answer: Answer) -> Iterator[Fault]:
        """The answer has every layer, holds only allowed values, and may be unfinished."""

    @abstractmethod
    def encode(self, program: Program) -> None:
        """Allow just the answers with no faults, using no other rule's predicates."""

    def rule_out(self, candidates: Candidates) -> None:  # noqa: B027 - It only saves time.
        """Once, before any rule is encoded: strike out what the clues alone forbid."""

    def narrowings(self) -> Iterator[Narrowing]:
        """Deductions from other sites' candidates, run in turn until none strikes out more."""
        return iter(())

    def cuts(self, answer: Answer) -> Iterator[Cut]:
        """Lazy constraints: rule out a wrong answer that is too costly to forbid in `encode`."""
        return iter(())

    def called(self, name: str, message: str) -> Self:
        """The same rule in a genre's own words."""
        self.name = name
        self.message = message
        return self

    def fault(self, sites: Iterable[Site] = (), *, at_points: bool = False) -> Fault:
        return Fault(self.name, self.message, tuple(sites), at_points)
