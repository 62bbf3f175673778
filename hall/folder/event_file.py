"""What `event.toml` may say."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from hall.folder.fields import (
    Count,
    HeatId,
    HeatRules,
    Minutes,
    Name,
    Points,
    PuzzleEntry,
    Seconds,
    Section,
    Worth,
)
from hall.folder.playoff_section import PlayoffSection
from hall.folder.settings_file import SettingsFile
from hall.folder.tables.roster.cells import Ages
from judge.files.versions import too_new
from judge.playoff.settings import HeatSettings
from judge.refusal import Refusal

EVENT_FILE = "event.toml"
FORMAT = 1


class StaggerSection(Section):
    reference_place: Count
    spread_s: int = Field(ge=0, le=86_400, strict=True)
    reference_points: Points | None = None
    first_points: Points | None = None


class HeatSection(HeatRules):
    name: Name
    puzzles: list[PuzzleEntry] = Field(max_length=100)
    reserves: list[PuzzleEntry] = Field(default=[], max_length=20)
    competitors: list[Count] | None = Field(default=None, min_length=1)
    finishers: Count
    time_limit_s: Seconds | None = Field(default=None, gt=0)
    stagger: StaggerSection | None = None

    @property
    def settings(self) -> HeatSettings:
        return self.ending(self.finishers, self.time_limit_s)


class RoundEntry(PuzzleEntry):
    phase: Count | None = None
    """By default, that of the puzzle before."""
    example: Name | None = None


class RoundRules(Section):
    """What is set once for all individual rounds, or all team rounds, and a round may override."""

    bonus_per_minute: Worth = 0
    minor_share: Decimal = Field(default=Decimal(0), ge=0, le=1, decimal_places=6)
    minor_puzzles: Worth = 0
    rounding: Literal["none", "down", "nearest", "up"] = "none"
    leave_minutes: Minutes = Decimal(0)
    query_minutes: Minutes = Decimal(0)
    second_entry: bool = False
    doubt_share: Decimal = Field(default=Decimal("0.4"), ge=0, le=1, decimal_places=6)
    late_tap_s: Seconds = Decimal(60)
    outage_s: Seconds = Decimal(60)


class FloorFinalSection(Section):
    puzzle: PuzzleEntry
    minutes: Minutes = Field(gt=0)
    bonuses: list[Worth] = Field(min_length=1, max_length=100)
    first_session: Worth = 0


class RoundSection(RoundRules):
    name: Name
    starts: datetime | None = None
    minutes: Minutes = Field(gt=0)
    teams: bool = False
    puzzles: list[RoundEntry] = Field(max_length=200)
    total: Worth | None = None
    """Checked against the puzzles' points."""
    floor_final: FloorFinalSection | None = None

    @model_validator(mode="after")
    def _final_fits(self) -> Self:
        if self.floor_final and not self.teams:
            raise ValueError("only a round with teams = true can have a floor_final")
        if self.floor_final and self.floor_final.first_session > len(self.floor_final.bonuses):
            raise ValueError("first_session is more than the number of bonuses")
        return self


class AgesSection(Section):
    """The categories that a roster's ages fall into."""

    under: list[Count] = []
    over: list[Count] = []

    @property
    def limits(self) -> Ages:
        return Ages(self.under, self.over)


class EventFile(Section):
    format: Count
    name: Name
    roster: Name | None = None
    """Without one, the competitors are those that commands have entered."""
    teams: Name | None = None
    ages: AgesSection = AgesSection()
    individual_rounds: RoundRules = RoundRules()
    team_rounds: RoundRules = RoundRules()
    rounds: dict[HeatId, RoundSection] = Field(default={}, max_length=100)
    heats: dict[HeatId, HeatSection] = Field(default={}, max_length=200)
    playoff: PlayoffSection | None = None

    def puzzle_lists(self) -> Iterator[tuple[tuple[str, ...], list[PuzzleEntry]]]:
        """Every list of puzzles, with the keys that lead to it."""
        for key, section in self.rounds.items():
            yield ("rounds", key, "puzzles"), list(section.puzzles)
            if section.floor_final:
                yield ("rounds", key, "floor_final", "puzzle"), [section.floor_final.puzzle]
        for key, heat in self.heats.items():
            yield ("heats", key, "puzzles"), heat.puzzles + heat.reserves
        if self.playoff:
            yield from self.playoff.puzzle_lists()


def read_event_file(folder: Path, draft: str | None = None) -> tuple[EventFile, SettingsFile]:
    if not (folder / EVENT_FILE).exists():
        cause = f"is not an event folder: it has no {EVENT_FILE}; make one with `hall new`"
        raise Refusal(cause, str(folder))
    file = SettingsFile(folder / EVENT_FILE, draft)
    version = file.data.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise file.refusal(too_new(version, FORMAT), "format")
    event = file.read(EventFile)
    if event.teams and not event.roster:
        raise file.refusal("teams needs a roster", "teams")
    return event, file
