"""What a page must know of an item to ask a judge for its parts or its score."""

from typing_extensions import TypedDict

from judge.rounds.booklet import Booklet
from judge.rounds.plan import RoundPlan


class CountedParts(TypedDict):
    of: str
    steps: list[int]
    which: bool
    """Whether to ask which are right, and not how many."""


def parts_view(plan: RoundPlan, item: int) -> CountedParts | None:
    parts = plan.counted.get(item)
    return {"of": parts.of, "steps": [*parts.steps], "which": parts.which} if parts else None


def typed_score(booklet: Booklet) -> str | None:
    return f"{booklet.typed.points:f}" if booklet.typed else None
