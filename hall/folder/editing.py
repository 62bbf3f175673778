"""Edits to the text of `event.toml`, which keep its comments. Whether one is sound is not ours."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import tomlkit
from pydantic import BaseModel, Field, StringConstraints, TypeAdapter
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Item

from hall.folder.edited_settings import Given, PlayoffSettings, Settings, inline
from hall.folder.fields import Name, PuzzleEntry, Worth
from hall.folder.playoff_layout import Table, lay_out, wanted_heats
from hall.folder.puzzles import puzzle_name
from judge.puzzles.formats import LARGEST_FILE
from judge.puzzles.formats.saved_links import is_link
from judge.refusal import Refusal

Kind = Literal["rounds", "heats"]
Address = Annotated[
    str, StringConstraints(pattern=r"^(rounds|heats|playoff\.heats)\.[A-Za-z0-9_-]{1,40}$")
]
"""The name of a round's or heat's table."""


class SetPlayoff(Given):
    """A new format or size lays its heats out again. With no settings, it is removed."""

    do: Literal["playoff"]
    settings: PlayoffSettings | None

    def apply(self, document: Table) -> None:
        if self.settings is None:
            document.pop("playoff", None)
            return
        if "playoff" not in document:
            if not {"format", "qualifiers"} <= self.settings.model_fields_set:
                raise Refusal("the play-off is no longer in the event")
            document["playoff"] = tomlkit.table()
        playoff = document["playoff"]
        heats = len(playoff.get("heats", ()))
        before = playoff.get("format"), playoff.get("qualifiers"), heats
        self.settings.write(playoff)
        shape = playoff["format"], playoff["qualifiers"], self.settings.rungs or heats or 1
        if shape != before:
            lay_out(playoff, wanted_heats(*shape), document.get("heats", ()))


class NameEvent(Given):
    do: Literal["name"]
    name: Name

    def apply(self, document: Table) -> None:
        document["name"] = self.name


class Add(Given):
    do: Literal["add"]
    kind: Kind
    settings: Settings

    def apply(self, document: Table) -> None:
        tables = document.setdefault(self.kind, tomlkit.table(is_super_table=True))
        prefix = "heat-" * (self.kind == "heats")
        key = next(key for n in count(len(tables) + 1) if (key := f"{prefix}{n}") not in tables)
        table = tomlkit.table()
        self.settings.write(table)
        if self.kind == "heats":
            table.setdefault("finishers", 1)
        table["puzzles"] = []
        keys = [*tables, key]
        tables[key] = table
        if list(document[self.kind]) != keys:  # Other tables lie between these.
            _relist(document, self.kind, {each: each for each in keys})


class Change(Given):
    do: Literal["change"]
    at: Address
    settings: Settings

    def apply(self, document: Table) -> None:
        self.settings.write(_table(document, self.at))


class Move(Given):
    """A round, a heat or one of its puzzles moves one place. With no step, it is removed."""

    do: Literal["move"]
    at: Address
    puzzle: str | None = None
    step: Literal[-1, 1] | None = None

    def apply(self, document: Table) -> None:
        table = _table(document, self.at)
        if self.puzzle is None:
            if self.at.startswith("playoff."):
                raise Refusal("the play-off's settings decide which heats it has")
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
            _relist(document, parent, {each: each for each in keys})


class Describe(Given):
    do: Literal["describe"]
    at: Address
    puzzle: str
    title: Name | None
    author: Name | None
    points: list[Worth]
    link: str | None = Field(default=None, max_length=LARGEST_FILE)
    """A corrected one, in place of its link."""

    def apply(self, document: Table) -> None:
        table = _table(document, self.at)
        entries, place = table["puzzles"], _place(table, self.puzzle)
        old = _plain(entries[place])
        entry = old if isinstance(old, dict) else {"source": old}
        entry |= {"title": self.title, "author": self.author, "points": self.points}
        if self.link:
            entry["source"] = pasted_link(self.link)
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


_Asked = NameEvent | SetPlayoff | Add | Change | Move | Describe
Edit = _Asked | Append
EDITS: TypeAdapter[_Asked] = TypeAdapter(Annotated[_Asked, Field(discriminator="do")])


def edited(text: str, edit: Edit, renumber: bool = False) -> str:
    """tomlkit can lose keys in an unusual layout, so the same edit to plain data must agree."""
    meant = tomllib.loads(text)
    _apply(meant, edit, renumber)
    with suppress(TOMLKitError, ValueError, LookupError):
        document = tomlkit.parse(text)
        _apply(document, edit, renumber)
        made = tomllib.loads(new := document.as_string())
        if made == meant and _order(made) == _order(meant):
            return new
    raise Refusal(
        "this cannot be done here, because of how event.toml is laid out; "
        "give each round and heat a [table] of its own there"
    )


def _order(data: Table) -> list[list[str]]:
    stages = data.get("playoff", {}).get("heats", ())
    return [*(list(data.get(kind, ())) for kind in get_args(Kind)), list(stages)]


def _apply(document: Table, edit: Edit, renumber: bool) -> None:
    """A round's number is on its booklets, so until play begins it follows the schedule."""
    numbered = _in_order(document.get("rounds", {}))
    edit.apply(document)
    if renumber and numbered and not _in_order(rounds := document.get("rounds", {})):
        _relist(document, "rounds", {str(number): key for number, key in enumerate(rounds, 1)})


def _in_order(tables: Table) -> bool:
    return list(tables) == [str(number + 1) for number in range(len(tables))]


def _relist(document: Table, parent: str, keys: Mapping[str, str]) -> None:
    """`keys` gives each table's new key and its old, in the new order."""
    moved = {new: _table(document, parent)[old] for new, old in keys.items()}
    for old in keys.values():  # Where other tables lie between, a deletion spoils the parent.
        del _table(document, parent)[old]
    for new, table in moved.items():
        document.setdefault(parent, tomlkit.table(is_super_table=True))[new] = table


def pasted_link(text: str) -> str:
    link = text.strip().strip("<>\"'")
    if not is_link(link) or len(link.split()) > 1:
        raise Refusal("is not a puzz.link or Penpa+ link")
    if link.lower().startswith("m="):  # Only the part after the address was copied.
        return f"https://swaroopg92.github.io/penpa-edit/#{link}"
    return link if re.match("(?i)https?://", link) else f"https://{link}"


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
    for place, entry in enumerate(_plain(table["puzzles"])):
        with suppress(ValueError):
            if puzzle_name(PuzzleEntry.model_validate(entry)) == name:
                return place
    raise Refusal("that puzzle is no longer in the list")


def _plain(value: Any) -> Any:
    return value.unwrap() if isinstance(value, Item) else value


def _entry(fields: Mapping[str, Any], among: object) -> object:
    given = {key: value for key, value in fields.items() if value not in (None, [])}
    if isinstance(points := given.get("points"), list) and len(points) == 1:
        given["points"] = points[0]
    return given if isinstance(among, AoT) else inline(given)
