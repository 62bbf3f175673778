"""The kinds of value that the tables of `event.toml` share."""

from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from judge.playoff.settings import HeatSettings

Name = Annotated[str, StringConstraints(min_length=1, max_length=200, strip_whitespace=True)]
HeatId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
Count = Annotated[int, Field(ge=1, le=65_535, strict=True)]
Seconds = Annotated[Decimal, Field(ge=0, le=86_400, decimal_places=3)]
Points = Annotated[Decimal, Field(max_digits=20)]
Worth = Annotated[int, Field(ge=0, le=999_999, strict=True)]
Minutes = Annotated[Decimal, Field(ge=0, le=10_080, decimal_places=3)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class HeatRules(Section):
    """What a listed heat sets for itself, and a play-off for all of its heats."""

    minute_s: Seconds = Field(default=Decimal(60), gt=0)
    countdown_s: Seconds = Decimal(10)
    late_tap_s: Seconds = Decimal(5)
    outage_s: Seconds = Decimal(60)
    confirm_correct: bool = False

    def ending(self, finishers: int, time_limit_s: Decimal | None) -> HeatSettings:
        return HeatSettings(
            finishers=finishers,
            minute_ms=int(self.minute_s * 1000),
            countdown_ms=int(self.countdown_s * 1000),
            late_tap_ms=int(self.late_tap_s * 1000),
            outage_ms=int(self.outage_s * 1000),
            time_limit_ms=int(time_limit_s * 1000) if time_limit_s else None,
            confirm_correct=self.confirm_correct,
        )


class PuzzleEntry(Section):
    """A file or a link, with what it does not say itself."""

    source: Annotated[str, StringConstraints(min_length=1, strip_whitespace=True)]
    genre: Name | None = None
    options: dict[str, bool | int | str] = {}
    title: Name | None = None
    author: Name | None = None
    points: list[Worth] | None = Field(default=None, min_length=1, max_length=10)
    """One number for each part that scores alone."""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, entry: object) -> object:
        if isinstance(entry, dict) and not isinstance(entry.get("points", []), list):
            return entry | {"points": [entry["points"]]}
        return {"source": entry} if isinstance(entry, str) else entry

    @property
    def is_link(self) -> bool:
        return self.source.lower().startswith(("http://", "https://"))
