"""One person who competes."""

from decimal import Decimal

from pydantic import BaseModel, ConfigDict


class Competitor(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    number: int
    name: str
    country: str = ""
    points: Decimal | None = None
    """From qualifying."""
    position: int | None = None
    team: int | None = None
    desk: int | None = None
    official: bool = True
    categories: tuple[str, ...] = ()
    """Such as "under 18", "over 50" and "newcomer"."""
