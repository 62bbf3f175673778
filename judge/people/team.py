"""A team. Its members are the competitors who name it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

FIRST_TEAM = 60_001
"""Teams are numbered from here and people below, so that one number on a sheet can name either."""


class Team(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    number: int
    name: str
    country: str = ""
    kind: Literal["A", "B", "UN"] = "A"
    """Only A-teams are official."""
    captain: str = ""
    desk: int | None = None
