"""One person who competes."""

from decimal import Decimal

from pydantic import BaseModel, ConfigDict, Field

from judge.people.fields import Desk, Label, Name
from judge.people.team import FIRST_TEAM


class Competitor(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    number: int = Field(ge=1, lt=FIRST_TEAM, strict=True)
    name: Name
    country: Label = ""
    points: Decimal | None = None
    """From qualifying."""
    position: int | None = None
    team: int | None = None
    desk: Desk | None = None
    official: bool = True
    categories: tuple[Name, ...] = Field(default=(), max_length=20)
    """Such as "under 18", "over 50" and "newcomer"."""
