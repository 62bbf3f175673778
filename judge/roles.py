"""Who acts. What each role may do is the table in `judge.championship.permissions`."""

from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    PUBLIC = "public"
    AUDIENCE = "audience"
    COMMENTATOR = "commentator"
    STATION = "station"
    PROCTOR = "proctor"
    CAPTAIN = "captain"
    JUDGE = "judge"
    DIRECTOR = "director"
    SERVER = "server"
    """The program itself: its clock, its scanner and its command line. No token has this role."""


@dataclass(frozen=True)
class Actor:
    role: Role
    label: str = ""
    desks: tuple[int, ...] = ()
    """The desks that this actor is limited to. Empty means every desk."""
    grant: int = 0
    """The number of the access grant that it acts under, if any."""

    @property
    def name(self) -> str:
        return self.label or f"the {self.role}"

    def covers(self, desk: int) -> bool:
        return not self.desks or desk in self.desks


SERVER = Actor(Role.SERVER)
PUBLIC = Actor(Role.PUBLIC)
