"""What is said of a sheet."""

from dataclasses import dataclass, field
from enum import StrEnum

from judge.puzzles.boards.layers import Answer
from judge.puzzles.reading import Place
from judge.puzzles.rules.fault import Fault
from judge.verdicts.triage import Question


class Verdict(StrEnum):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    REVIEW = "review"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Judgement:
    """The verdict on one reading, with what a judge needs to check it."""

    verdict: Verdict
    answer: Answer = field(default_factory=dict)
    """The likeliest reading."""
    doubts: tuple[Place, ...] = ()
    faults: tuple[Fault, ...] = ()
    reason: str = ""
    notation: str = ""
    """How the marks were taken, such as "crosses are shaded". Empty for the usual way."""
    questions: tuple[Question, ...] = ()
    """Those that would settle a review. For a correct sheet, some whose answers are known."""
    glance: bool = False
    """Whether a thumbnail should settle a review: it is far from right, or is marked by eye."""
