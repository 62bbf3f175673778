"""The numbers of a heat. Their values come from a preset or an event's own file."""

from pydantic import BaseModel, ConfigDict, Field


class HeatSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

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


class Entrant(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    competitor: int
    seed: int
    """1 for the best qualifier in this heat."""
    desk: int
    start_ms: int = Field(ge=0)


class Awaited(BaseModel):
    """A desk that is kept for the winner of an earlier heat."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    heat: str
    """Its name."""
    desk: int
    start_ms: int | None
    """None where it depends on who wins."""
