"""A play-off as its hosts set it, before anyone has qualified."""

from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, ConfigDict

from judge.playoff.settings import HeatSettings

Format = Literal["ladder", "heat", "bracket"]
Replacement = Literal["move-up", "none"]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Stage(_Frozen):
    """One heat of a ladder, or one round of a bracket's matches."""

    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...]
    reserves: tuple[int, ...] = ()
    best_seed: int = 1
    """In a ladder, the best of the seeds who join here."""


class Contender(_Frozen):
    """One row of the qualifying table."""

    name: str
    points: Decimal
    rank: int
    """Shared by those whom no tie-break parts."""
    competitor: int | None = None
    """None for someone in a table from elsewhere who is not on the roster."""


class PlayoffPlan(_Frozen):
    format: Format
    qualifiers: int
    spread_s: int = 0
    reference_place: int | None = None
    """The place that starts `spread_s` after first place, whether or not either plays. With
    none, the spread runs from the best seed to the last."""
    replacement: Replacement = "move-up"
    best_rounds: int | None = None
    table: tuple[Contender, ...] | None = None
    """Official results from elsewhere, best first, in place of the event's own standings."""
    stages: tuple[Stage, ...]
    """In the order of play."""
