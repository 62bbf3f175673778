"""Who acts. Each command says which roles may give it."""

import sys
from dataclasses import dataclass
from enum import StrEnum

from judge.refusal import Refusal


class Role(StrEnum):
    PUBLIC = "public"
    AUDIENCE = "audience"
    COMMENTATOR = "commentator"
    STATION = "station"
    PROCTOR = "proctor"
    COMPETITOR = "competitor"
    CAPTAIN = "captain"
    JUDGE = "judge"
    DIRECTOR = "director"
    SERVER = "server"
    """The program itself: its clock, its scanner and its command line. No token has this role."""


DIRECTORS = frozenset({Role.DIRECTOR})
JUDGES = DIRECTORS | {Role.JUDGE}
PROCTORS = DIRECTORS | {Role.PROCTOR}
SERVERS = frozenset({Role.SERVER})
ENTRANTS = frozenset({Role.COMPETITOR, Role.CAPTAIN})
"""Those to whom booklets go back. They see only their own."""


class Forbidden(Refusal):
    """A command that this actor may not give, whatever the state."""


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
        return self.label or sys.intern(f"the {self.role}")  # Every scan keeps it.

    def covers(self, desk: int | None) -> bool:
        """Someone with no desk is only for staff who cover them all."""
        return not self.desks or desk in self.desks

    def check_covers(self, desk: int | None) -> None:
        if not self.covers(desk):
            raise Forbidden(f"desk {desk or 0} is not one of yours")


SERVER = Actor(Role.SERVER)
PUBLIC = Actor(Role.PUBLIC)
