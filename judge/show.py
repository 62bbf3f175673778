"""What the director has put on the hall's screens."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum


class Scene(StrEnum):
    AUTO = "auto"
    """Whatever is being played."""
    RACE = "race"
    CLOCK = "clock"
    SCHEDULE = "schedule"
    STANDINGS = "standings"
    TEAMS = "teams"
    LADDER = "ladder"
    PODIUM = "podium"
    DESKS = "desks"
    """Desk cameras, which only a screen with an audience token is sent."""


@dataclass(frozen=True, slots=True)
class Cue:
    scene: Scene = Scene.AUTO
    desks: tuple[int, ...] = ()
    """For the desk cameras. None means all."""
    table: str = ""
    """For the standings and the podium, by its key."""


@dataclass(frozen=True, slots=True)
class Announcement:
    text: str
    at: int
    until: int | None


@dataclass(frozen=True, slots=True)
class Winner:
    entrant: int
    name: str
    country: str
    points: Decimal | None
    """None where a play-off decided the place."""
    was: int | None
    """Their place in the frozen standings."""


@dataclass(frozen=True, slots=True)
class Step:
    """A place as it was revealed. Were it worked out afresh, it would show later marks."""

    place: int
    winners: tuple[Winner, ...]
    at: int


@dataclass(slots=True)
class Show:
    cues: dict[str, Cue] = field(default_factory=dict)
    """By the screen's name. The cue named "" is for every screen that has none."""
    mistakes: bool = False
    """Whether audience screens point out a finalist's first mistake."""
    announcement: Announcement | None = None
    podiums: dict[str, list[Step]] = field(default_factory=dict)
    """By award, in the order of revealing: the lowest place first."""
