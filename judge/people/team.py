"""A team. Its members are the competitors who name it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from judge.people.fields import HIGHEST_NUMBER, Desk, Label, Name

FIRST_TEAM = 60_001
"""Teams are numbered from here and people below, so that one number on a sheet can name either."""


class Team(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    number: int = Field(ge=FIRST_TEAM, le=HIGHEST_NUMBER, strict=True)
    name: Name
    country: Label = ""
    kind: Literal["A", "B", "UN"] = "A"
    """Only A-teams are official."""
    captain: Label = ""
    desk: Desk | None = None
