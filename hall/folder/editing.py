"""Edits to the text of `event.toml`, which keep its comments. Whether one is sound is not ours."""

import re
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter
from tomlkit.items import AoT, Array

from hall.folder.fields import Count, Name, PuzzleEntry, Worth
from hall.folder.puzzles import puzzle_name
from judge.refusal import Refusal

Kind = Literal["rounds", "heats"]
Address = Annotated[
    str, StringConstraints(pattern=r"^(rounds|heats|playoff\.heats)\.[A-Za-z0-9_-]{1,40}$")
]
"""The name of a round's or heat's table."""
Table = MutableMapping[str, Any]
_Number = Annotated[int | float, Field(ge=0, le=10**6, allow_inf_nan=False)]
_NEW_HEAT = {"finishers": 1, "minute_s": 60, "countdown_s": 10, "late_tap_s": 5, "outage_s": 60}


class _Given(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Stagger(_Given):
    reference_place: Count
    spread_s: Worth


class Settings(_Given):
    """Those that are given are written, and None removes one."""

    name: Name | None = None
    minutes: _Number | None = None
    starts: datetime | None = None
    teams: bool | None = None
    bonus_per_minute: Worth | None = None
    finishers: Count | None = None
    minute_s: _Number | None = None
    countdown_s: _Number | None = None
    time_limit_s: _Number | None = None
    confirm_correct: bool | None = None
    competitors: list[Count] | None = None
    stagger: _Stagger | None = None

    def write(self, table: Table) -> None:
        for key, value in self.model_dump(exclude_unset=True).items():
            if value is None:
                table.pop(key, None)
            elif isinstance(value, dict) and key in table:
                table[key].update(value)
            elif table.get(key) != value:
                table[key] = _inline(value) if isinstance(value, dict) else value


class NameEvent(_Given):
    do: Literal["name"]
    name: Name

    def apply(self, document: Table) -> None:
        document["name"] = self.name


class Add(_Given):
    do: Literal["add"]
    kind: Kind
    settings: Settings

    def apply(self, document: Table) -> None:
        tables = document.setdefault(self.kind, tomlkit.table(is_super_table=True))
        prefix = "heat-" * (self.kind == "heats")
        key = next(key for n in count(1) if (key := f"{prefix}{n}") not in tables)
        table = tomlkit.table()
        self.settings.write(table)
        for name, value in _NEW_HEAT.items() if self.kind == "heats" else ():
            table.setdefault(name, value)
        table["puzzles"] = []
        tables[key] = table


class Change(_Given):
    do: Literal["change"]
    at: Address
    settings: Settings

    def apply(self, document: Table) -> None:
        self.settings.write(_table(document, self.at))


class Move(_Given):
    """A round, a heat or one of its puzzles moves one place. With no step, it is removed."""

    do: Literal["move"]
    at: Address
    puzzle: str | None = None
    step: Literal[-1, 1] | None = None

    def apply(self, document: Table) -> None:
        table = _table(document, self.at)
        if self.puzzle is None:
            self._move_table(document)
            return
        entries, place = table["puzzles"], _place(table, self.puzzle)
        if self.step is None:
            del entries[place]
            table.pop("total", None)
        elif 0 <= (other := place + self.step) < len(entries):
            entries[place], entries[other] = entries[other], entries[place]

    def _move_table(self, document: Table) -> None:
        parent, _, key = self.at.rpartition(".")
        tables = _table(document, parent)
        keys = list(tables)
        if self.step is None:
            del tables[key]
        elif 0 <= (other := keys.index(key) + self.step) < len(keys):
            keys.remove(key)
            keys.insert(other, key)
            for each in keys:
                moved = tables[each]
                del tables[each]
                tables[each] = moved


class Describe(_Given):
    do: Literal["describe"]
    at: Address
    puzzle: str
    title: Name | None
    author: Name | None
    points: list[Worth]

    def apply(self, document: Table) -> None:
        table = _table(document, self.at)
        entries, place = table["puzzles"], _place(table, self.puzzle)
        old = entries[place].unwrap()
        entry = old if isinstance(old, dict) else {"source": old}
        entry |= {"title": self.title, "author": self.author, "points": self.points}
        entries[place] = _entry(entry, entries)
        table.pop("total", None)


class Append(BaseModel):
    at: Address
    entry: dict[str, Any]

    def apply(self, document: Table) -> None:
        table = _table(document, self.at)
        entries = table["puzzles"]
        entries.append(_entry(self.entry, entries))
        if isinstance(entries, Array):
            entries.multiline(True)
        table.pop("total", None)  # It guards against slips in typing, and is now out of date.


_Asked = NameEvent | Add | Change | Move | Describe
Edit = _Asked | Append
EDITS: TypeAdapter[_Asked] = TypeAdapter(Annotated[_Asked, Field(discriminator="do")])


def edited(text: str, edit: Edit) -> str:
    document = tomlkit.parse(text)
    edit.apply(document)
    return document.as_string()


def free_name(folder: Path, uploaded: str) -> str:
    """A new file in `puzzles/`, with a name that every system can store."""
    given = Path(re.sub(r"[^\w.-]+", "-", uploaded)[-60:].strip(".-") or "puzzle")
    stem = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)\b", r"\1_", given.stem)
    names = (f"puzzles/{stem}{f'-{n}' * (n > 1)}{given.suffix}" for n in count(1))
    return next(name for name in names if not (folder / name).exists())


def _table(document: Table, address: str) -> Table:
    table = document
    for key in address.split("."):
        if key not in table:
            raise Refusal("that round or heat is no longer in the event")
        table = table[key]
    return table


def _place(table: Table, name: str) -> int:
    for place, entry in enumerate(table["puzzles"].unwrap()):
        with suppress(ValueError):
            if puzzle_name(PuzzleEntry.model_validate(entry)) == name:
                return place
    raise Refusal("that puzzle is no longer in the list")


def _entry(fields: Mapping[str, Any], among: Array | AoT) -> object:
    given = {key: value for key, value in fields.items() if value not in (None, [])}
    if isinstance(points := given.get("points"), list) and len(points) == 1:
        given["points"] = points[0]
    if isinstance(among, AoT):
        return given
    return given["source"] if len(given) == 1 else _inline(given)


def _inline(fields: Mapping[str, Any]) -> object:
    table = tomlkit.inline_table()
    table.update(fields)
    return table
