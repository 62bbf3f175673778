"""The teams that a roster's rows name."""

import re
from dataclasses import dataclass, field
from typing import Literal

from hall.folder.tables.roster.cells import is_nothing, tidy
from hall.folder.tables.table import Row, heading_key
from judge.refusal import Refusal

Kind = Literal["A", "B", "UN"]
_LETTER = re.compile(r"(?:team\W*)?([A-F])(?:\W*team)?", re.I)
_SUFFIX = re.compile(r".*[\s_(/-]([A-F])(?:\W*team)?\)?", re.I)
_NATIONS = re.compile(r"(?:team\W*)?(?:UN|U\.N|United Nations)(?![a-z]).*", re.I)


@dataclass
class ListedTeam:
    line: int
    name: str
    kind: Kind | None
    """None where neither its name nor a column says."""
    countries: set[str] = field(default_factory=set)
    captain: str = ""
    desk: int | None = None
    size: int = 0

    @property
    def key(self) -> str:
        return heading_key(self.name)

    @property
    def country(self) -> str:
        return min(self.countries) if len(self.countries) == 1 and self.kind != "UN" else ""

    def agree(self, what: Literal["kind", "captain", "desk"], value: str | int | None) -> None:
        """Take up something that a row says of the team, unless another row said otherwise."""
        if value and (said := getattr(self, what)) and said != value:
            raise Refusal(f"{self.name} has the {what} {value} here, and {said} on another row")
        if value:
            setattr(self, what, value)


def named_team(row: Row) -> ListedTeam | None:
    """`Germany B`, `GER-B`, or just `B` beside a country; `UN 2`; or any name with a team type."""
    name, country, stated = (tidy(row.cells.get(it, "")) for it in ("team", "country", "team type"))
    kind = _kind(stated)
    if not (kind or is_nothing(stated)):
        raise Refusal(f"{stated[:40]!r} under team type is not A, B or UN")
    if kind and (is_nothing(name) or name == country):
        name = stated
    if "team" not in row.cells and not kind and row.cells.get("member 1"):
        name = country
    if is_nothing(name):
        return None
    if country and (letter := _LETTER.fullmatch(name)):
        name = f"{country} {letter[1].upper()}"
    elif name.isdecimal():
        name = f"Team {name}"
    return ListedTeam(row.line, name, kind or _kind(name))


def _kind(text: str) -> Kind | None:
    if _NATIONS.fullmatch(text):
        return "UN"
    if letter := _LETTER.fullmatch(text) or _SUFFIX.fullmatch(text):
        return "A" if letter[1].upper() == "A" else "B"
    return None
