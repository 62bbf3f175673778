"""What `event.toml` may say."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import Field, StringConstraints, model_validator

from hall.folder.settings_file import SettingsFile
from hall.folder.tables.roster.cells import Ages
from judge.engine.messages import Model
from judge.files.versions import too_new
from judge.puzzles.formats.saved_links import is_link
from judge.refusal import Refusal
from judge.rounds.scoring import Parts
from judge.setup.lists import MOST_HEATS, MOST_ROUNDS
from judge.setup.puzzles import MOST_IN_A_HEAT, MOST_IN_A_ROUND, MOST_RESERVES
from judge.setup.settings import (
    MOST_QUALIFIERS,
    Count,
    FinalSettings,
    Id,
    ListedHeatSettings,
    Name,
    PlayoffRules,
    RoundRules,
    RoundSettings,
    StageId,
    StageSettings,
    Worth,
)
from judge.setup.totals import TotalSettings

EVENT_FILE = "event.toml"
FORMAT = 1

Keys = tuple[str, ...]
"""The way to a value in the file."""


class PuzzleEntry(Model):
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
        return is_link(self.source)


class RoundEntry(PuzzleEntry):
    phase: Count | None = None
    """By default, that of the puzzle before."""
    example: Name | None = None
    parts: Parts | None = None


class FinalSection(FinalSettings):
    puzzle: PuzzleEntry


class RoundSection(RoundSettings):
    puzzles: list[RoundEntry] = Field(default=[], max_length=MOST_IN_A_ROUND)
    total: Worth | None = None
    """Checked against the puzzles' points."""
    floor_final: FinalSection | None = None


class HeatPuzzles(Model):
    puzzles: list[PuzzleEntry] = Field(default=[], max_length=MOST_IN_A_HEAT)
    reserves: list[PuzzleEntry] = Field(default=[], max_length=MOST_RESERVES)


class HeatSection(ListedHeatSettings, HeatPuzzles):
    pass


class StageSection(StageSettings, HeatPuzzles):
    pass


class PlayoffSection(PlayoffRules):
    table: Name | None = None
    heats: dict[StageId, StageSection] = Field(default={}, max_length=MOST_QUALIFIERS)


class AgesSection(Model):
    """The categories that a roster's ages fall into."""

    under: list[Count] = []
    over: list[Count] = []

    @property
    def limits(self) -> Ages:
        return Ages(self.under, self.over)


class EventFile(Model):
    format: Count
    name: Name
    roster: Name | None = None
    """Without one, the competitors are those that commands have entered."""
    teams: Name | None = None
    ages: AgesSection = AgesSection()
    individual_rounds: RoundRules = RoundRules()
    team_rounds: RoundRules = RoundRules()
    rounds: dict[Id, RoundSection] = Field(default={}, max_length=MOST_ROUNDS)
    heats: dict[Id, HeatSection] = Field(default={}, max_length=MOST_HEATS)
    playoff: PlayoffSection | None = None
    totals: TotalSettings = TotalSettings()

    def sections(self) -> Iterator[tuple[Keys, RoundSection | HeatPuzzles]]:
        yield from ((("rounds", key), it) for key, it in self.rounds.items())
        yield from ((("heats", key), it) for key, it in self.heats.items())
        stages = self.playoff.heats if self.playoff else {}
        yield from ((("playoff", "heats", key), it) for key, it in stages.items())

    def puzzle_lists(self) -> Iterator[tuple[Keys, list[PuzzleEntry]]]:
        for keys, section in self.sections():
            reserves = section.reserves if isinstance(section, HeatPuzzles) else []
            yield (*keys, "puzzles"), [*section.puzzles, *reserves]
            if isinstance(section, RoundSection) and section.floor_final:
                yield (*keys, "floor_final", "puzzle"), [section.floor_final.puzzle]


def read_event_file(folder: Path) -> tuple[EventFile, SettingsFile]:
    if not (folder / EVENT_FILE).exists():
        cause = f"is not an event folder: it has no {EVENT_FILE}; make one with `hall new`"
        raise Refusal(cause, str(folder))
    file = SettingsFile(folder / EVENT_FILE)
    version = file.data.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise file.refusal(too_new(version, FORMAT), "format")
    event = file.read(EventFile)
    if event.teams and not event.roster:
        raise file.refusal("teams needs a roster", "teams")
    return event, file
