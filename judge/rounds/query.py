"""A captain's query about a marked booklet, and what was said in answer."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from judge.rounds.evidence import Mark
from judge.rounds.round import Ruling


class Stage(StrEnum):
    RAISED = "raised"  # It waits for a judge.
    REJECTED = "rejected"  # By a judge. The captain may appeal.
    SUPPORTED = "supported"  # By a judge. Only the director can change a score.
    APPEALED = "appealed"
    UPHELD = "upheld"
    DISMISSED = "dismissed"
    WITHDRAWN = "withdrawn"


OPEN = frozenset({Stage.RAISED, Stage.SUPPORTED, Stage.APPEALED})
FINAL = frozenset({Stage.UPHELD, Stage.DISMISSED})


class Step(NamedTuple):
    stage: Stage
    text: str
    by: str
    at: int


@dataclass(slots=True)
class Query:
    number: int
    round: str
    entrant: int
    item: int | None
    """None if it is about the whole booklet, such as its finish time."""
    disputed: tuple[Mark | None, Ruling | None]
    """How that item stood when the query was raised."""
    steps: list[Step] = field(default_factory=list)

    @property
    def stage(self) -> Stage:
        return self.steps[-1].stage
