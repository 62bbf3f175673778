"""Heats and play-offs as their hosts set them, and the matches that each format gives."""

from decimal import Decimal
from typing import Literal, NamedTuple

from pydantic import Field

from judge.engine.messages import Model


class HeatSettings(Model):
    finishers: int = Field(ge=1)
    """The heat ends when this many have solved every puzzle."""
    minute_ms: int = Field(ge=1)
    """From a raised hand to its verdict."""
    countdown_ms: int = Field(ge=0)
    """From the director's command to the first start."""
    late_tap_ms: int = Field(ge=0)
    """How late a tap may reach the server and still count from when it was made."""
    outage_ms: int = Field(ge=0)
    """After longer than this with no server, the director is asked whether the hall played on."""
    time_limit_ms: int | None = Field(default=None, ge=1)
    confirm_correct: bool = False
    """Whether the scanner's `correct` needs a judge too, as its `incorrect` always does."""


class Entrant(Model):
    competitor: int
    seed: int
    """1 for the best qualifier in this heat."""
    desk: int
    start_ms: int = Field(ge=0)


class Awaited(Model):
    """A desk that is kept for the winner of an earlier heat."""

    heat: str
    """Its name."""
    desk: int
    start_ms: int | None
    """None where it depends on who wins."""


Format = Literal["ladder", "heat", "bracket"]
Replacement = Literal["move-up", "none"]


class Stage(Model):
    """One heat of a ladder, or one round of a bracket's matches."""

    id: str
    name: str
    settings: HeatSettings
    puzzles: tuple[int, ...]
    reserves: tuple[int, ...] = ()
    best_seed: int = 1
    """In a ladder, the best of the seeds who join here."""


class Contender(Model):
    """One row of the qualifying table."""

    name: str
    points: Decimal
    rank: int
    """Shared by those whom no tie-break parts."""
    competitor: int | None = None
    """None for someone in a table from elsewhere who is not on the roster."""


class PlayoffPlan(Model):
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


class Match(NamedTuple):
    id: str
    name: str
    stage: Stage
    seeds: tuple[int, ...]
    feeders: tuple[str, ...]


def matches(plan: PlayoffPlan) -> list[Match]:
    """In the order of play. A single heat is a ladder with one rung."""
    return _bracket(plan) if plan.format == "bracket" else _ladder(plan)


def _ladder(plan: PlayoffPlan) -> list[Match]:
    found: list[Match] = []
    below = plan.qualifiers + 1
    for stage in plan.stages:
        feeders = (found[-1].id,) if found else ()
        found.append(Match(stage.id, stage.name, stage, (*range(stage.best_seed, below),), feeders))
        below = stage.best_seed
    return found


def _bracket(plan: PlayoffPlan) -> list[Match]:
    """The best seeds meet as late as they can, and take the byes."""
    order = [1]
    for _ in plan.stages:
        order = [seed for it in order for seed in (it, 2 * len(order) + 1 - it)]
    found: list[Match] = []
    earlier: list[str] = []
    for depth, stage in enumerate(plan.stages, 1):
        count = len(order) >> depth
        for index in range(count):
            key, name = stage.id, stage.name
            if count > 1:
                key, name = f"{key}-{index + 1}", f"{name} {index + 1}"
            pair = slice(2 * index, 2 * index + 2)
            seeds = () if earlier else tuple(order[pair])
            found.append(Match(key, name, stage, seeds, tuple(earlier[pair])))
        earlier = [it.id for it in found[-count:]]
    return found
