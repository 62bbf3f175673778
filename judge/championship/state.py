"""All that the log says so far. Only events change it; standings are derived from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

from judge.people.competitor import Competitor as Competitor
from judge.people.team import Team
from judge.playoff.attempt import Attempt
from judge.playoff.draw import Playoff
from judge.playoff.heat import Heat, Lane
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from judge.roles import Actor, Role
from judge.rounds.correction import Correction
from judge.rounds.query import Query
from judge.rounds.round import Round
from judge.scoring.ranks import Results
from judge.show import Show
from judge.verdicts.scan import Scan


class SetPuzzle(BaseModel):
    """A puzzle as it was set for the event, proved to have one solution."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    number: int
    revision: int = 1
    file: str
    genre: str
    title: str
    fingerprint: str
    text: str
    """A puzzle file, for `judge.puzzles.formats.parse`. It may hold the solution."""
    waived: bool = False
    """Whether the director took it although its proof ran out of time."""
    points: tuple[int | None, ...] = ()
    """Of each of its parts."""
    digest: str = ""
    """Of what it was read from, so that an unchanged file need not be read again."""


@dataclass(slots=True)
class Grant:
    number: int
    role: Role
    label: str
    desks: tuple[int, ...]
    token_hash: str
    revoked: bool = False
    team: int | None = None
    """The one team that a captain acts for."""

    @property
    def actor(self) -> Actor:
        return Actor(self.role, self.label, self.desks, self.number)


@dataclass(slots=True)
class State:
    seq: int = 0
    at: int = 0
    """The time of the last event."""
    name: str = ""
    code: int = 0
    """The event's number in the codes on its sheets."""
    competitors: dict[int, Competitor] = field(default_factory=dict)
    teams: dict[int, Team] = field(default_factory=dict)
    listed: dict[int, Competitor | Team] = field(default_factory=dict)
    """What the roster file last said. Only edits to it are taken up, so late changes last."""
    listed_heats: set[str] = field(default_factory=set)
    """The heats that the files set up. They leave alone those that a command seeded."""
    disqualified: set[int] = field(default_factory=set)
    """Competitors and teams."""
    rounds: dict[str, Round] = field(default_factory=dict)
    """In the order of the schedule."""
    tie_breaks: tuple[str, ...] = ()
    frozen: Results | None = None
    """The standings as they were at the freeze, until the reveal."""
    show: Show = field(default_factory=Show)
    queries: dict[int, Query] = field(default_factory=dict)
    corrections: dict[int, Correction] = field(default_factory=dict)
    puzzles: dict[int, SetPuzzle] = field(default_factory=dict)
    heats: dict[str, Heat] = field(default_factory=dict)
    playoff: Playoff = field(default_factory=Playoff)
    attempts: dict[int, Attempt] = field(default_factory=dict)
    scans: dict[int, Scan] = field(default_factory=dict)
    """Of play-offs and rounds alike."""
    unread: dict[int, Scan] = field(default_factory=dict)
    """The scans that wait for the scanner, oldest first."""
    pictures: dict[str, list[Scan]] = field(default_factory=dict)
    """The scans in each picture, by its hash."""
    copies: dict[tuple[int, int], int] = field(default_factory=dict)
    """The newest clean copy, by competitor and puzzle. The sheet first printed is copy 1."""
    spares: dict[int, int] = field(default_factory=dict)
    """The competitor who was given each spare booklet."""
    strays: dict[int, Scan] = field(default_factory=dict)
    """The scans of booklets' pages that are in nobody's script."""
    grants: dict[int, Grant] = field(default_factory=dict)
    tokens: dict[str, Grant] = field(default_factory=dict)
    """The grants in force, by the hash of their token."""

    def round(self, key: str) -> Round:
        if key not in self.rounds:
            raise Refusal(f"there is no round called {key!r}")
        return self.rounds[key]

    def entrants(self, round_: Round) -> Mapping[int, Competitor | Team]:
        return self.teams if round_.plan.teams else self.competitors

    def heat(self, heat: str) -> Heat:
        if heat not in self.heats:
            plan = self.playoff.plan
            if plan and not self.playoff.draw and any(it.id == heat for it in plan.stages):
                raise Refusal(f"{heat!r} has no players until the play-off is drawn")
            raise Refusal(f"there is no heat called {heat!r}")
        return self.heats[heat]

    def lane(self, heat: str, competitor: int) -> Lane:
        lanes = self.heat(heat).lanes
        if competitor not in lanes:
            raise Refusal(f"competitor {competitor} is not in this heat")
        return lanes[competitor]

    def attempt(self, number: int) -> Attempt:
        if number not in self.attempts:
            raise Refusal(f"there is no attempt {number}")
        return self.attempts[number]

    def add_scan(self, scan: Scan) -> None:
        self.scans[scan.number] = scan
        self.pictures.setdefault(scan.picture, []).append(scan)

    def filed(self, picture: str) -> list[Scan]:
        """The scans that a booklet's page gave."""
        return [scan for scan in self.pictures.get(picture, ()) if not scan.attempt]

    def lane_of(self, attempt: Attempt) -> Lane:
        return self.heats[attempt.heat].lanes[attempt.competitor]

    def name_of(self, competitor: int) -> str:
        known = self.competitors.get(competitor) or self.teams.get(competitor)
        return known.name if known else f"competitor {competitor}"

    def owner_of(self, code: SheetCode) -> int | None:
        """Whose sheet has this code. None for a spare that has not been given to anyone."""
        return self.spares.get(code.spare) if code.spare else code.competitor or None

    def sheet_code(self, competitor: int, puzzle: int, copy: int = 1) -> SheetCode:
        return SheetCode(self.code, competitor, puzzle, self.puzzles[puzzle].revision, copy)
