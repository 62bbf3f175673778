"""The public view: the race, the hall clock and the show."""

from typing import Literal

from display.shapes import Shape
from judge.engine.clock import Phase
from judge.results.show import Scene


class Released(Shape):
    """A verdict that the solver has been told."""

    submission: int
    """The hand's number, unique in the event."""
    puzzle: int
    """An index into the heat's puzzles."""
    verdict: Literal["correct", "incorrect"]
    at: int


class Lane(Shape):
    """One competitor's race."""

    competitor: int
    name: str
    country: str
    seed: int
    desk: int
    stagger_ms: int
    """How long after the heat's start this lane starts."""
    starts_at: int | None
    """Null until the heat is started."""
    status: Literal["ready", "solving", "judging", "finished", "withdrawn", "stopped"]
    """`solving` from the heat's start, so count down while `starts_at` is ahead.
    `stopped` is unfinished when the heat ended."""
    solved: int
    on: int
    """The index of the current puzzle, or the number of puzzles once all are solved."""
    returns: list[int]
    """Sheets handed back, for each puzzle."""
    splits: list[int | None]
    """When each solved puzzle's minute ended. Null for one that must be solved again."""
    hand_at: int | None
    """Null unless a sheet is being judged."""
    release_at: int | None
    """When its verdict is due. Once this is past, the judges are late."""
    last: Released | None
    penalty_ms: int
    """Added to the finish time."""
    finished_at: int | None
    rank: int
    """The order of the race now. Ties share it."""
    place: int | None
    """Set on finishing, and for all at the end."""
    provisional: bool
    """Whether the place may still change."""
    tied: bool


class HeatPuzzle(Shape):
    title: str


class Heat(Shape):
    """A play-off race. Resuming moves all its times, so any less `started_at` is race time."""

    id: str
    name: str
    phase: Phase
    settled: bool
    """Whether it is over and every place is final."""
    started_at: int | None
    """When the countdown reaches zero."""
    paused_at: int | None
    """While this is set, use it in place of the time."""
    ends_at: int | None
    """The time limit."""
    ended_at: int | None
    judging_ms: int
    """From a raised hand to its verdict."""
    finishers: int
    """So many finishers end the heat."""
    puzzles: list[HeatPuzzle]
    lanes: list[Lane]
    """In order of seed."""


class RoundClock(Shape):
    id: str
    name: str
    phase: Phase
    length_ms: int
    """With the extra time."""
    extra_ms: int
    leave_ms: int
    """Those who finish may leave only with more than this left."""
    ends_at: int | None
    paused_at: int | None
    """While this is set, use it in place of the time."""


class NextRound(Shape):
    name: str
    starts: str
    """Local time, as `2014-08-14 09:10`, or empty."""


class Scheduled(NextRound):
    id: str
    length_ms: int
    teams: bool
    phase: Phase


class Cue(Shape):
    """What the director has put on a screen."""

    screen: str
    """Its name. Empty for every screen that has no cue of its own."""
    scene: Scene
    desks: list[int]
    table: str


class Announcement(Shape):
    text: str
    at: int
    until: int | None


class Winner(Shape):
    id: int
    name: str
    country: str
    points: float | None
    """Null where a play-off decided the place."""
    was: int | None
    """Their place in the frozen standings."""


class Revealed(Shape):
    place: int
    at: int
    winners: list[Winner]


class Award(Shape):
    key: str
    title: str
    steps: list[Revealed]
    """The places that the ceremony has revealed, the lowest first."""


class Show(Shape):
    cues: list[Cue]
    mistakes: bool
    """Whether audience screens are told of a finalist's first mistake."""
    announcement: Announcement | None
    edition: str
    """Of the bulletin. Fetch that again when this changes."""
    frozen: bool
    playoff: bool
    """Whether the bulletin has a ladder."""
    tables: list[Award]
    schedule: list[Scheduled]


class Named(Shape):
    name: str


class PublicView(Shape):
    """All that anyone may know of the event now."""

    role: Literal["public"]
    event: Named
    heat: Heat | None
    """The one in play; else the one about to be; else the last played."""
    round: RoundClock | None = None
    """Null when a heat has the stage. Absent from an event without rounds."""
    next_round: NextRound | None = None
    """Absent from an event without rounds."""
    show: Show
