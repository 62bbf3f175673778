"""All that the log says so far. Only events change it; standings are derived from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from judge.engine.clock import Timed
from judge.engine.fold import apply
from judge.engine.journal import Journal
from judge.engine.messages import Event, Record
from judge.engine.referrals import Referral, referrals_due
from judge.marking.corrections import Correction
from judge.marking.finalising import unknown
from judge.marking.queries import Query, open_queries
from judge.people.access import Grant
from judge.people.entrants import Competitor, Team
from judge.people.servers import Serving
from judge.playoff import deadlines, qualifying
from judge.playoff.heat import Attempt, Heat, Lane
from judge.playoff.lineups import Playoff
from judge.puzzles.reading import SheetCode
from judge.refusal import Refusal
from judge.results.adjusting import AdjustTotals
from judge.results.cuts import check_made
from judge.results.field import PlayingOn, cuts_over
from judge.results.ranks import Results
from judge.results.show import Show
from judge.results.silence import awaited
from judge.rounds.round import Round, rounds_due
from judge.rounds.team_final import session_deadlines, sessions_due
from judge.setup.lining_up import heats_due
from judge.setup.pieces import OwnBooklet
from judge.setup.printing import RecordPrinting
from judge.setup.programme import Programme, SetPuzzle
from judge.setup.trial import RecordTrial
from judge.verdicts.scan import Scan


@dataclass(frozen=True, slots=True)
class State:
    seq: int = 0
    at: int = 0
    """The time of the last event."""
    journal: Journal = field(default_factory=Journal, compare=False, repr=False)
    code: int = 0
    """The event's number in the codes on its sheets."""
    programme: Programme = field(default_factory=Programme)
    files: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """What the event's files last said of each subject. Only edits to them are taken up."""
    listed: Mapping[int, Competitor | Team] = field(default_factory=dict)
    """The same for the roster file."""
    puzzles: Mapping[int, SetPuzzle] = field(default_factory=dict)
    revisions: Mapping[int, int] = field(default_factory=dict)
    """The highest that each puzzle has had. It may be on paper, so it is never given out again."""
    booklets: Mapping[str, OwnBooklet] = field(default_factory=dict)
    """The organiser's own, whose puzzles were found in them, by name."""
    printed: Mapping[str, tuple[RecordPrinting, ...]] = field(default_factory=dict)
    trials: tuple[RecordTrial, ...] = ()
    competitors: Mapping[int, Competitor] = field(default_factory=dict)
    teams: Mapping[int, Team] = field(default_factory=dict)
    people_changed: int = 0
    """The number of the last event that changed either."""
    disqualified: Mapping[int, str] = field(default_factory=dict)
    """Competitors and teams, with the reason."""
    rounds: Mapping[str, Round] = field(default_factory=dict)
    """Those that have puzzles, in the order of the schedule."""
    all_rounds: Mapping[str, Round] = field(default_factory=dict)
    """With those that were emptied or removed, which an undo may bring back."""
    adjustments: Mapping[int, AdjustTotals] = field(default_factory=dict)
    cuts: Mapping[str, frozenset[int]] = field(default_factory=dict)
    """Those that have been made: by the first round that only some play, who they are."""
    tie_breaks: tuple[str, ...] = ()
    frozen: Results | None = None
    """The standings as they were at the freeze, until the reveal."""
    show: Show = field(default_factory=Show)
    serving: Serving = field(default_factory=Serving)
    queries: Mapping[int, Query] = field(default_factory=dict)
    corrections: Mapping[int, Correction] = field(default_factory=dict)
    heats: Mapping[str, Heat] = field(default_factory=dict)
    dropped_heats: Mapping[str, Heat] = field(default_factory=dict)
    """With the rulings on them, which an undo may bring back."""
    playoff: Playoff = field(default_factory=Playoff)
    attempts: Mapping[int, Attempt] = field(default_factory=dict)
    scans: Mapping[int, Scan] = field(default_factory=dict)
    """Of play-offs and rounds alike."""
    unread: Mapping[int, Scan] = field(default_factory=dict)
    """The scans that wait for the scanner, oldest first."""
    pictures: Mapping[str, tuple[Scan, ...]] = field(default_factory=dict)
    """The scans in each picture, by its hash."""
    copies: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """The newest clean copy, by competitor and puzzle. The sheet first printed is copy 1."""
    spares: Mapping[int, int] = field(default_factory=dict)
    """The competitor who was given each spare booklet."""
    strays: Mapping[int, Scan] = field(default_factory=dict)
    """The scans of booklets' pages that are in nobody's booklet."""
    referrals: Mapping[int, Referral] = field(default_factory=dict)
    """Those that wait for the director."""
    grants: Mapping[int, Grant] = field(default_factory=dict)
    tokens: Mapping[str, Grant] = field(default_factory=dict)
    """The grants in force, by the hash of their token."""

    @property
    def name(self) -> str:
        return self.programme.name

    def due(self, now: int) -> list[Event]:
        """What happens with nobody asking. Apply it and ask again until there is nothing."""
        of_heats = referrals_due(self, now) or deadlines.due(self, now) or heats_due(self)
        return of_heats + rounds_due(self, now) + sessions_due(self, now)

    def next_due(self) -> int | None:
        """The next deadline, once all that is due has been applied."""
        times = [it.deadline for it in self.rounds.values()]
        times += [*deadlines.coming(self), *(at for at, _, _ in session_deadlines(self))]
        return min((at for at in times if at is not None), default=None)

    def clocks(self) -> list[Timed]:
        return [*self.heats.values(), *self.rounds.values()]

    def draw_is_outdated(self) -> bool:
        return qualifying.outdated(self)

    def phones_awaited(self, round_: Round) -> list[str]:
        return [self.grants[grant].actor.name for grant, _, _ in awaited(self, round_)]

    def is_final(self, round_: Round) -> bool:
        """Whether it is finalised, and nothing has come since that could change it."""
        return round_.finalised and not (
            round_.referrals
            or unknown(self, round_)
            or self.phones_awaited(round_)
            or any(it.round == round_.plan.id for it in open_queries(self))
            or any(it.doubted for it in round_.booklets.values())
        )

    def round(self, key: str) -> Round:
        if key not in self.rounds:
            raise Refusal(f"there is no round called {key!r}")
        return self.rounds[key]

    def round_of(self, puzzle: int) -> Round | None:
        for round_ in self.rounds.values():
            if puzzle in round_.plan.places:
                return round_
        return None

    def entrants(self, round_: Round) -> Mapping[int, Competitor | Team]:
        everyone: Mapping[int, Competitor | Team]
        everyone = self.teams if round_.plan.teams else self.competitors
        if self.cuts and (cuts := cuts_over(self.programme.rounds, self.cuts, round_.plan.id)):
            return PlayingOn(everyone, self.cuts[cuts[-1]])
        return everyone

    def check_cuts_made(self, round_: Round) -> None:
        check_made(self, round_)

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

    def filed(self, picture: str) -> list[Scan]:
        """The scans that a booklet's page gave."""
        return [
            scan for scan in self.pictures.get(picture, ()) if not (scan.attempt or scan.undone)
        ]

    def lane_of(self, attempt: Attempt) -> Lane:
        return self.lane(attempt.heat, attempt.competitor)

    def entrant(self, number: int) -> Competitor | Team | None:
        return self.competitors.get(number) or self.teams.get(number)

    def name_of(self, number: int) -> str:
        known = self.entrant(number)
        return known.name if known else f"competitor {number}"

    def desk_of(self, number: int) -> int | None:
        known = self.entrant(number)
        return known.desk if known else None

    def owner_of(self, code: SheetCode) -> int | None:
        """Whose sheet has this code. None for a spare that has not been given to anyone."""
        return self.spares.get(code.spare) if code.spare else code.competitor or None

    def sheet_code(self, competitor: int, puzzle: int, copy: int = 1) -> SheetCode:
        return SheetCode(self.code, competitor, puzzle, self.puzzles[puzzle].revision, copy)


def fold(records: Iterable[Record]) -> State:
    state = State()
    for record in records:
        apply(state, record)
    return state
