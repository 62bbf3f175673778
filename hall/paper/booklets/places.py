"""`places.toml`: where each puzzle's grid is in a booklet. The organiser may correct it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, NoReturn

from pydantic import BaseModel, ConfigDict, Field

from hall.folder.settings_file import SettingsFile
from judge.files.versions import too_new
from judge.puzzles.boards.drawing import Box
from judge.state import State
from scanner.booklets.document import Booklet, Spot
from scanner.booklets.finding import overlap

_Millimetres = Annotated[float, Field(allow_inf_nan=False)]
_HEAD = """\
# Where each puzzle's grid is, without the clues around it. Lengths are in millimetres from the
# page's top left, as the rulers on the previews show them; within a third of a cell is enough.
# After a change, run `hall booklet check`.
format = 1
"""


class _Place(BaseModel):
    model_config = ConfigDict(extra="forbid")

    page: int = Field(ge=1)
    left: _Millimetres
    top: _Millimetres
    right: _Millimetres
    bottom: _Millimetres
    exact: bool = False


class _Places(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1]
    grids: dict[str, _Place] = {}


class Places:
    """The file's grids, by the numbers of their puzzles."""

    def __init__(self, path: Path, state: State, booklet: Booklet) -> None:
        self._file = SettingsFile(path)
        if isinstance(version := self._file.data.get("format"), int) and version > 1:
            raise self._file.refusal(too_new(version, 1), "format")
        self.spots: dict[int, Spot] = {}
        self.exact: set[int] = set()
        self._names: dict[int, str] = {}
        numbers = {puzzle.file: number for number, puzzle in state.puzzles.items()}
        for name, place in self._file.read(_Places).grids.items():
            number = numbers.get(name.replace("\\", "/"))
            if number is None:
                cause = f"the event has no puzzle {name}; if its link or its name has changed, "
                raise self._file.refusal(f"{cause}run `hall booklet add` again", value=name)
            self._names[number] = name
            spot = Spot(place.page - 1, Box(place.left, place.top, place.right, place.bottom))
            self._check(number, spot, booklet)
            self.spots[number] = spot
            if place.exact:
                self.exact.add(number)
        if not self.spots:
            raise self._file.refusal("no grid has a place yet; fill in one for each puzzle")

    def _check(self, number: int, spot: Spot, booklet: Booklet) -> None:
        if spot.page >= len(booklet):
            self.refuse(number, f"the booklet's last page is {len(booklet)}")
        (width, height), box = booklet.sizes[spot.page], spot.box
        if not (0 <= box.left < box.right <= width and 0 <= box.top < box.bottom <= height):
            self.refuse(
                number,
                "left must be less than right, and top less than bottom, "
                f"within the page's {width:.0f} by {height:.0f} mm",
            )
        for other, taken in self.spots.items():
            if overlap(spot, taken):
                self.refuse(number, f"it lies on the grid of {self._names[other]}")

    def refuse(self, number: int, cause: str) -> NoReturn:
        name = self._names[number]
        raise self._file.refusal(f"{name}: {cause}", value=name)


def places_text(spots: Mapping[str, Spot | None]) -> str:
    """A puzzle that was not found gets a table in comments, ready to be filled in."""
    tables = [_HEAD]
    for name, spot in spots.items():
        page, box = (spot.page, spot.box) if spot else (0, Box(0, 0, 0, 0))
        lines = [f"[grids.{json.dumps(name, ensure_ascii=False)}]", f"page = {page + 1}"]
        lines += [f"{side} = {at:.1f}" for side, at in box._asdict().items()]
        if not spot:
            lines = [f"# {line}" for line in ("Not found. If it is in this booklet:", *lines)]
        tables.append("\n".join(lines) + "\n")
    return "\n".join(tables)
