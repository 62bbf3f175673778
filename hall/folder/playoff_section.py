"""What the `[playoff]` table of `event.toml` may say."""

from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from hall.folder.fields import Count, HeatRules, Name, PuzzleEntry, Seconds, Section
from judge.playoff.plan import Format, Replacement

StageId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,36}$")]
MOST_QUALIFIERS = 64


class StageSection(Section):
    name: Name
    puzzles: list[PuzzleEntry] = Field(max_length=100)
    reserves: list[PuzzleEntry] = Field(default=[], max_length=20)
    best_seed: Count = 1
    finishers: Count = 1
    time_limit_s: Seconds | None = Field(default=None, gt=0)


class PlayoffSection(HeatRules):
    format: Format
    qualifiers: int = Field(ge=2, le=MOST_QUALIFIERS, strict=True)
    spread_s: int = Field(default=0, ge=0, le=86_400, strict=True)
    reference_place: Count | None = None
    replacement: Replacement = "move-up"
    best_rounds: Count | None = None
    table: Name | None = None
    heats: dict[StageId, StageSection] = Field(min_length=1, max_length=MOST_QUALIFIERS)

    @model_validator(mode="after")
    def _fits_its_format(self) -> Self:
        best = [stage.best_seed for stage in self.heats.values()]
        if self.format == "ladder":
            if best[-1] != 1 or any(a <= b for a, b in pairwise([self.qualifiers + 1, *best])):
                raise ValueError(
                    "a ladder's heats go in the order of play, each with a smaller best_seed "
                    f"than the last: from {self.qualifiers} at most, down to 1"
                )
            return self
        if set(best) != {1}:
            raise ValueError("only a ladder's heats have a best_seed")
        needed = (self.qualifiers - 1).bit_length() if self.format == "bracket" else 1
        if len(best) != needed:
            raise ValueError(
                f"a {self.format} of {self.qualifiers} needs {needed} of [playoff.heats.ID], "
                f"and there are {len(best)}"
            )
        return self

    def puzzle_lists(self) -> list[tuple[tuple[str, ...], list[PuzzleEntry]]]:
        """Each heat's puzzles and reserves, with the keys that lead to them in the file."""
        return [
            (("playoff", "heats", key, "puzzles"), [*stage.puzzles, *stage.reserves])
            for key, stage in self.heats.items()
        ]
