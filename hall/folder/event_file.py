"""What `event.toml` may say."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from hall.folder.settings_file import SettingsFile
from judge.playoff.settings import HeatSettings
from judge.refusal import Refusal

EVENT_FILE = "event.toml"
FORMAT = 1

Name = Annotated[str, StringConstraints(min_length=1, max_length=200, strip_whitespace=True)]
HeatId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
Count = Annotated[int, Field(ge=1, le=65_535, strict=True)]
Seconds = Annotated[Decimal, Field(ge=0, le=86_400, decimal_places=3)]
Points = Annotated[Decimal, Field(max_digits=20)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class StaggerSection(_Section):
    reference_place: Count
    spread_s: int = Field(ge=0, le=86_400, strict=True)
    reference_points: Points | None = None
    first_points: Points | None = None


class PuzzleEntry(_Section):
    """A file or a link, with what it does not say itself."""

    source: Annotated[str, StringConstraints(min_length=1, strip_whitespace=True)]
    genre: Name | None = None
    options: dict[str, bool | int | str] = {}
    title: Name | None = None
    author: Name | None = None
    points: int | None = Field(default=None, ge=0, le=999_999, strict=True)

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, entry: object) -> object:
        return {"source": entry} if isinstance(entry, str) else entry

    @property
    def is_link(self) -> bool:
        return self.source.lower().startswith(("http://", "https://"))


class HeatSection(_Section):
    name: Name
    puzzles: list[PuzzleEntry] = Field(min_length=1, max_length=100)
    competitors: list[Count] | None = Field(default=None, min_length=1)
    finishers: Count
    minute_s: Seconds = Field(gt=0)
    countdown_s: Seconds
    late_tap_s: Seconds
    outage_s: Seconds
    time_limit_s: Seconds | None = Field(default=None, gt=0)
    confirm_correct: bool = False
    stagger: StaggerSection | None = None

    @property
    def settings(self) -> HeatSettings:
        return HeatSettings(
            finishers=self.finishers,
            minute_ms=int(self.minute_s * 1000),
            countdown_ms=int(self.countdown_s * 1000),
            late_tap_ms=int(self.late_tap_s * 1000),
            outage_ms=int(self.outage_s * 1000),
            time_limit_ms=int(self.time_limit_s * 1000) if self.time_limit_s else None,
            confirm_correct=self.confirm_correct,
        )


class EventFile(_Section):
    format: Count
    name: Name
    roster: Name
    heats: dict[HeatId, HeatSection] = Field(min_length=1, max_length=200)


def read_event_file(folder: Path) -> tuple[EventFile, SettingsFile]:
    if not (folder / EVENT_FILE).exists():
        cause = f"is not an event folder: it has no {EVENT_FILE}; make one with `hall new`"
        raise Refusal(cause, str(folder))
    file = SettingsFile(folder / EVENT_FILE)
    version = file.data.get("format")
    if isinstance(version, int) and version > FORMAT:
        cause = f"has format {version}, and this version reads up to {FORMAT}; upgrade Puzzle Hall"
        raise file.refusal(cause, "format")
    return file.read(EventFile), file
