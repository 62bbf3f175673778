"""What is said of a sheet."""

from dataclasses import dataclass, field
from enum import StrEnum

from judge.boards.layers import Answer
from judge.boards.sites import Site, site_name
from judge.reading import Place


class Verdict(StrEnum):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    REVIEW = "review"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Fault:
    """One way in which an answer breaks one rule."""

    rule: str
    message: str
    sites: tuple[Site, ...] = ()
    at_points: bool = False
    """Whether the sites are grid points and borders rather than cells and lines."""

    def __str__(self) -> str:
        names = [site_name(site) for site in self.sites[:6]] + ["..."] * (len(self.sites) > 6)
        return f"{self.message} ({', '.join(names)})" if names else self.message


@dataclass(frozen=True)
class Marking:
    """The verdict on one reading, with what a judge needs to check it."""

    verdict: Verdict
    answer: Answer = field(default_factory=dict)
    """The likeliest reading."""
    doubts: tuple[Place, ...] = ()
    faults: tuple[Fault, ...] = ()
    reason: str = ""
    notation: str = ""
    """How the marks were taken, such as "crosses are shaded". Empty for the usual way."""
