"""The published standings and ladder."""

from typing import Literal

from display.shapes import Shape
from display.shapes.feed import Changes
from judge.playoff.plan import Format


class Column(Shape):
    """A round that has ended."""

    id: str
    label: str
    """What it is called on paper: usually its id."""
    name: str
    teams: bool
    provisional: bool
    """Whether its marking is not final."""


class Standing(Shape):
    id: int
    name: str
    country: str
    team: str
    """A competitor's team, or a team's kind."""
    categories: list[str]
    total: float
    rounds: list[float | None]
    """Points, in the order of the bulletin's rounds."""
    rank: int | None
    """Among all. Null for the disqualified."""
    official: int | None
    """Among official entrants."""
    final: int | None
    """The official rank once a play-off has reordered the top."""


class Seat(Shape):
    name: str
    country: str
    seed: int
    stagger_ms: int
    place: int | None
    won: bool


class Match(Shape):
    id: str
    name: str
    feeders: list[str]
    """The ids of the heats whose winners join."""
    phase: Literal["undrawn", "bye", "ready", "running", "paused", "ended"]
    """`undrawn` also while a freeze hides the draw."""
    seeds: list[int]
    """Who will join, while it is undrawn."""
    seats: list[Seat]
    awaited: list[str]
    """The names of the heats whose winners have yet to join."""


class Stage(Shape):
    name: str
    heats: list[Match]


class Ladder(Shape):
    format: Format
    stages: list[Stage]


class Bulletin(Shape):
    """The standings as published, and the play-off's ladder."""

    frozen: bool
    """Whether these are the standings as they were at the freeze."""
    tie_breaks: str
    """In words."""
    rounds: list[Column]
    people: list[Standing]
    teams: list[Standing]
    ladder: Ladder | None


class BulletinChanges(Shape):
    since: str
    """The edition to make the changes in."""
    changes: Changes
