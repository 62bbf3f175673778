"""The programme, for the page that edits it."""

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal, NotRequired, cast

from typing_extensions import TypedDict

from display.views.booklets import to_check
from display.views.trial import TrialReport, trial_view
from judge.playoff.heat import Heat
from judge.playoff.plan import Format, Stage, matches, short_of_puzzles
from judge.playoff.qualifying import begun
from judge.playoff.written import write
from judge.puzzles.genres import genre_ids
from judge.results.working import stated
from judge.rounds.plan import RoundPlan
from judge.rounds.round import Round
from judge.rounds.scoring import Parts
from judge.setup.programme import Listing, SetPuzzle
from judge.setup.puzzles import slots_of
from judge.setup.settings import (
    ListedHeatSettings,
    PlayoffSettings,
    RoundSettings,
    Settings,
    StageSettings,
)
from judge.setup.totals import TotalSettings
from judge.setup.trial import LAYOUTS, Layout, withheld
from judge.state import State

_Kind = Literal["rounds", "heats", "playoff.heats"]


class Puzzle(TypedDict):
    number: int
    revision: int
    title: str
    genre: str
    points: Sequence[int | None]
    waived: bool
    reserve: bool
    given_title: str | None
    author: str | None
    rules: str | None
    """None unless it is an answer key."""
    unconfirmed: int
    """How many solutions its key has, while nobody has checked them."""
    digest: str
    found: bool
    """Whether it was found in the organiser's own booklet."""
    parts: Annotated[dict[str, Any], Parts] | None


class Printing(TypedDict):
    printed: Literal["no", "stale", "yes"]
    own_booklet: bool


class Stated(TypedDict):
    """Settings that a command may leave out, but that every list of their kind has."""

    name: str
    minutes: NotRequired[float]


class List(Printing):
    """A round, a heat or a stage of the play-off."""

    at: str
    kind: _Kind
    id: str
    label: str
    set_up: bool
    started: bool
    obstacle: str
    settings: Annotated[dict[str, Any], RoundSettings, ListedHeatSettings, StageSettings, Stated]
    puzzles: list[Puzzle]
    to_check: int | None
    """Of the puzzles that were found in its own booklet, if it has one."""


class StatedPlayoff(TypedDict):
    format: Format
    qualifiers: int
    rungs: int


class PlayoffOutline(TypedDict):
    settings: Annotated[dict[str, Any], PlayoffSettings, StatedPlayoff]
    drawn: bool
    started: bool
    written: str
    """Its heats in plain words, from which a list of one's own can start."""
    matches: dict[str, int]
    """How many each stage has."""
    short: dict[str, int]
    """How many puzzles each stage needs, of those that have too few."""


class Numbered(TypedDict):
    number: int
    name: str


class TotalsOutline(TypedDict):
    settings: Annotated[dict[str, Any], TotalSettings]
    rules: list[str]


class Outline(TypedDict):
    name: str
    people: list[Numbered]
    teams: int
    lists: list[List]
    playoff: PlayoffOutline | None
    totals: TotalsOutline
    drawn: list[List]
    """The heats that a draw made."""
    genres: list[str]
    stale: list[str]
    """The papers to print again."""
    trial: TrialReport | None
    """The latest."""
    layouts: list[Layout]
    """Those that booklets may have."""


Printed = Callable[[Round | Heat], Printing]


def setup_view(state: State, printed: Printed, stale: list[str]) -> Outline:
    plan = state.programme.playoff
    turns: dict[str, list[Heat]] = {}
    for heat in (it for it in state.heats.values() if it.id not in state.programme.heats):
        turns.setdefault(heat.turn or heat.id, []).append(heat)
    return {
        "name": state.name,
        "people": [{"number": n, "name": it.name} for n, it in sorted(state.competitors.items())],
        "teams": len(state.teams),
        "lists": [_list(state, at, it, printed) for at, it in state.programme.listings()],
        "playoff": {
            "settings": _plain(PlayoffSettings.of(plan)) | {"rungs": len(plan.stages)},
            "drawn": state.playoff.draw is not None,
            "started": begun(state),
            "written": write(plan),
            "matches": Counter(it.stage.id for it in matches(plan) if it.game == 1),
            "short": short_of_puzzles(plan),
        }
        if plan
        else None,
        "totals": {
            "settings": state.programme.totals.model_dump(mode="json"),
            "rules": [it for _, it in stated(state.programme.totals, state.programme.rounds)],
        },
        "drawn": [_drawn(state, key, heats, printed) for key, heats in turns.items()],
        "genres": list(genre_ids()),
        "stale": stale,
        "trial": trial_view(state.trials[-1]) if state.trials else None,
        "layouts": [it for it in LAYOUTS if not withheld(state, it)],
    }


def _list(state: State, at: str, listing: Listing, printed: Printed) -> List:
    played: Round | Heat | None = state.heats.get(listing.id)
    if isinstance(listing, RoundPlan):
        played, settings = state.rounds.get(listing.id), _plain(RoundSettings.of(listing))
        settings["starts"] = listing.starts.replace(" ", "T") or None
    elif isinstance(listing, Stage):
        settings = _plain(StageSettings.of(listing))
    else:
        settings = _plain(ListedHeatSettings.of(listing))
    view = _heading(at, played, settings, printed)
    if isinstance(listing, Stage):  # In a bracket it is several heats.
        own = (
            it.match.id for it in state.playoff.lineups(state.heats) if it.match.stage == listing
        )
        view["started"] = any(key in state.heats and state.heats[key].started_at for key in own)
    found = {it.puzzle for own in state.booklets.values() for it in own.pieces}
    puzzles = [
        _puzzle(state.puzzles[it.puzzle], it.reserve, it.puzzle in found, it.parts)
        for it in slots_of(listing)
    ]
    return {**view, "puzzles": puzzles, "to_check": to_check(state, at)}


def _drawn(state: State, turn: str, heats: list[Heat], printed: Printed) -> List:
    """Matches that are played side by side are printed as one."""
    key, name = (turn, heats[0].joint_name(state)) if heats[1:] else (heats[0].id, heats[0].name)
    worst = min(heats, key=lambda it: printed(it)["printed"] == "yes") if heats[1:] else heats[0]
    return _heading(f"heats.{key}", worst, {"name": name}, printed) | {"label": key}


def _heading(
    at: str, played: Round | Heat | None, settings: dict[str, Any], printed: Printed
) -> List:
    kind, _, key = at.rpartition(".")
    return {
        "at": at,
        "kind": cast(_Kind, kind),
        "id": key,
        "label": played.plan.label if isinstance(played, Round) else key,
        "set_up": played is not None,
        "started": played.sat if isinstance(played, Round) else bool(played and played.started_at),
        "obstacle": played.obstacle if isinstance(played, Heat) else "",
        "settings": settings,
        "puzzles": [],
        "to_check": None,
        **(printed(played) if played else Printing(printed="no", own_booklet=False)),
    }


def _plain(settings: Settings) -> dict[str, Any]:
    values = settings.model_dump(mode="json", exclude={"table"})
    return values | {key: float(it) for key, it in settings if isinstance(it, Decimal)}


def _puzzle(puzzle: SetPuzzle, reserve: bool, found: bool, parts: Parts | None) -> Puzzle:
    return {
        "number": puzzle.number,
        "revision": puzzle.revision,
        "title": puzzle.title,
        "genre": puzzle.genre,
        "points": puzzle.points,
        "waived": puzzle.waived,
        "reserve": reserve,
        "given_title": puzzle.stated.get("title"),
        "author": puzzle.stated.get("author"),
        "rules": puzzle.rules,
        "unconfirmed": len(puzzle.stated["solution"]) if puzzle.unconfirmed else 0,
        "digest": puzzle.text_digest,
        "found": found,
        "parts": parts.model_dump(mode="json") if parts else None,
    }
