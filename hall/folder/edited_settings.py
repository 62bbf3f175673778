"""The settings that the Setup page may change, and how they are written."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any

import tomlkit
from pydantic import BaseModel, ConfigDict, Field

from hall.folder.fields import Count, Name, Worth
from hall.folder.playoff_layout import Table
from hall.folder.playoff_section import MOST_QUALIFIERS
from judge.playoff.plan import Format, Replacement

_Number = Annotated[int | float, Field(ge=0, le=10**6, allow_inf_nan=False)]


class Given(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Stagger(Given):
    reference_place: Count
    spread_s: Worth


class _Written(Given):
    """Those that are given are written, and None removes one."""

    def write(self, table: Table) -> None:
        for key, value in self.model_dump(exclude_unset=True).items():
            if value is None:
                table.pop(key, None)
            elif isinstance(value, dict) and key in table:
                table[key].update(value)
            elif table.get(key) != value:
                table[key] = inline(value) if isinstance(value, dict) else value


class Settings(_Written):
    name: Name | None = None
    minutes: _Number | None = None
    starts: datetime | None = None
    teams: bool | None = None
    bonus_per_minute: Worth | None = None
    best_seed: Count | None = None
    finishers: Count | None = None
    minute_s: _Number | None = None
    countdown_s: _Number | None = None
    time_limit_s: _Number | None = None
    confirm_correct: bool | None = None
    competitors: list[Count] | None = None
    stagger: _Stagger | None = None


class PlayoffSettings(_Written):
    format: Format = "ladder"
    qualifiers: int = Field(default=2, ge=2, le=MOST_QUALIFIERS)
    rungs: int | None = Field(default=None, ge=1, exclude=True)
    """How many heats a ladder has."""
    spread_s: Worth | None = None
    reference_place: Count | None = None
    best_rounds: Count | None = None
    replacement: Replacement | None = None
    minute_s: _Number | None = None
    countdown_s: _Number | None = None
    confirm_correct: bool | None = None


def inline(fields: Mapping[str, Any]) -> object:
    table = tomlkit.inline_table()
    table.update(fields)
    return table
