"""What the director has put on the hall's screens."""

from dataclasses import dataclass, field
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


@dataclass(slots=True)
class Show:
    cues: dict[str, Cue] = field(default_factory=dict)
    """By the screen's name. The cue named "" is for every screen that has none."""
    mistakes: bool = False
    """Whether audience screens point out a finalist's first mistake."""
