"""What each screen is to show, as anyone may know it."""

from typing_extensions import TypedDict

from display.views.bulletin import paced_bulletin
from display.views.hall_clock import NextRound
from judge.engine.clock import Phase
from judge.results.ceremony import Revealed
from judge.results.show import Scene
from judge.state import State


class Scheduled(NextRound):
    id: str
    length_ms: int
    teams: bool
    phase: Phase


class CueJson(TypedDict):
    """What the director has put on a screen."""

    screen: str
    """Its name. Empty for every screen that has no cue of its own."""
    scene: Scene
    desks: list[int]
    table: str


class AnnouncementJson(TypedDict):
    text: str
    at: int
    until: int | None


class WinnerJson(TypedDict):
    id: int
    name: str
    country: str
    points: float | None
    """Null where a play-off decided the place."""
    was: int | None
    """Their place in the frozen standings."""


class RevealedJson(TypedDict):
    place: int
    at: int
    winners: list[WinnerJson]


class Award(TypedDict):
    key: str
    title: str
    steps: list[RevealedJson]
    """The places that the ceremony has revealed, the lowest first."""


class ShowJson(TypedDict):
    cues: list[CueJson]
    mistakes: bool
    """Whether audience screens are told of a finalist's first mistake."""
    announcement: AnnouncementJson | None
    edition: str
    """Of the bulletin. Fetch that again when this changes."""
    frozen: bool
    playoff: bool
    """Whether the bulletin has a ladder."""
    tables: list[Award]
    schedule: list[Scheduled]


def show_view(state: State, now: int | None = None) -> ShowJson:
    show, said, bulletin = state.show, state.show.announcement, paced_bulletin(state, now)
    return {
        "cues": [
            {"screen": name, "scene": cue.scene, "desks": list(cue.desks), "table": cue.table}
            for name, cue in show.cues.items()
        ],
        "mistakes": show.mistakes,
        "announcement": said and {"text": said.text, "at": said.at, "until": said.until},
        "edition": bulletin.edition,
        "frozen": state.frozen is not None,
        "playoff": state.playoff.plan is not None,
        "tables": [
            {"key": key, "title": title, "steps": [_step(it) for it in show.podiums.get(key, ())]}
            for key, title in bulletin.awards.items()
        ],
        "schedule": [
            {
                "id": it.plan.id,
                "name": it.plan.name,
                "starts": it.plan.starts,
                "length_ms": it.length_ms,
                "teams": it.plan.teams,
                "phase": it.phase,
            }
            for it in state.rounds.values()
        ],
    }


def _step(step: Revealed) -> RevealedJson:
    winners: list[WinnerJson] = [
        {
            "id": it.entrant,
            "name": it.name,
            "country": it.country,
            "points": None if it.points is None else float(it.points),
            "was": it.was,
        }
        for it in step.winners
    ]
    return {"place": step.place, "at": step.at, "winners": winners}
