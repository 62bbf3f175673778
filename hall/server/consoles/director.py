"""The director's survey: what waits on other pages, and advice before a start."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from aiohttp import web
from typing_extensions import TypedDict

from display.views.playoffs import playoff_view
from display.views.race import abreast, current_heat
from display.views.rounds import rounds_view
from display.views.waiting import Task, counted, waiting
from hall.folder.cautions import cautions
from hall.paper.printing.runs import PAPERS, TRIAL, stale_papers, unprinted
from hall.paper.printing.wording import seated
from hall.server.guard import Route, Visit
from hall.server.presence import Presence
from judge.engine.actors import DIRECTORS, JUDGES, PROCTORS, Actor, Role
from judge.engine.clock import Phase
from judge.people.access import Grant
from judge.playoff.heat import Heat
from judge.puzzles.genres import KEYED
from judge.rounds.round import Round
from judge.setup.trial import IN_WORDS
from judge.state import State
from judge.verdicts.filming import Sight

LEAST_FREE_BYTES = 500_000_000
SHEET_BYTES = 3_000_000
"""A phone's photo, with its straightened copy."""
_MOST_NAMED = 8
_REPRINT = "Print just those.", "/setup?stale"


class Check(TypedDict):
    name: str
    ok: bool
    words: str
    advice: str
    page: str
    """Where it is put right, if not on the director's own page."""


class Start(TypedDict):
    kind: Literal["round", "heat"]
    id: str
    name: str
    checks: list[Check]


class Camera(TypedDict):
    desk: int
    state: Sight


class Survey(TypedDict):
    waiting: list[Task]
    starts: list[Start]
    cameras: list[Camera]


def before_start(folder: Path, state: State, presence: Presence) -> Iterator[Start]:
    """For the next round, and for the heats on the stage that have not started."""
    unplayed = (it for it in state.rounds.values() if not it.sat)
    heats = abreast(state, current_heat(state))
    for played in (next(unplayed, None), *(it for it in heats if it.phase is Phase.READY)):
        if played is None:
            continue
        named = played.plan if isinstance(played, Round) else played
        yield {
            "kind": "round" if isinstance(played, Round) else "heat",
            "id": named.id,
            "name": named.name,
            "checks": list(_checks(folder, state, presence, played)),
        }


def _check(name: str, ok: bool, words: str, advice: str = "", page: str = "") -> Check:
    return {"name": name, "ok": ok, "words": words, "advice": advice, "page": page}


def _checks(
    folder: Path, state: State, presence: Presence, played: Round | Heat
) -> Iterator[Check]:
    here = [it for it in state.tokens.values() if presence.device(it.number)["connected"]]
    if isinstance(played, Round):
        puzzles, desks = list(played.plan.places), [it.desk or 0 for it in seated(state, played)]
    else:
        puzzles = [*played.puzzles, *played.unused_reserves]
        desks = [it.desk for it in played.lanes.values()] + [it.desk for it in played.awaited]
    yield _proved(state, puzzles)
    for name, words, advice in cautions(state, played):
        yield _check(name, False, words, advice, "/setup")
    if not desks:
        yield _check("Desks", False, "Nobody is entered.", "Import the roster.", "/setup")
    else:
        yield _printed(folder, state, played)
        yield _staffed(set(desks), here)
    if state.trials or TRIAL in state.printed:
        yield _tried(state)
    if stale := [PAPERS[what] for what, _ in stale_papers(state, played)]:
        yield _check("Papers", False, f"Out of date: {_named(stale)}.", *_REPRINT)
    if isinstance(played, Heat) and played.obstacle:
        words = f"The starts cannot be worked out: {played.obstacle}."
        yield _check("Starts", False, words, "Mend that under People.", "/people")
    if isinstance(played, Heat):
        yield _stations(state, set(desks), here)
        yield _judged(set(desks), here)
    yield _screens(presence)
    yield _disk(folder, len(desks) * len(puzzles))
    if isinstance(played, Heat) and played.opened:
        yield _check("Seal", True, "The puzzles are open to the judges.")
    elif isinstance(played, Heat):
        words = "The puzzles are sealed, so judges cannot decide sheets."
        yield _check("Seal", False, words, "Open the puzzles.")


def _proved(state: State, puzzles: list[int]) -> Check:
    """A puzzle enters the log only with a proof or a waiver."""
    if waived := [state.puzzles[it].title for it in puzzles if state.puzzles[it].waived]:
        advice = "Have it test-solved, or replace it."
        return _check("Puzzles", False, f"Not proved unique: {_named(waived)}.", advice, "/setup")
    keyed = sum(state.puzzles[it].genre == KEYED for it in puzzles)
    words = f"{counted(len(puzzles) - keyed, 'puzzle')} proved unique"
    return _check(
        "Puzzles", True, words + f", and {keyed} with only an answer key" * bool(keyed) + "."
    )


def _printed(folder: Path, state: State, played: Round | Heat) -> Check:
    lacking = unprinted(folder, state, played)
    if not lacking.parts:
        return _check("Sheets", True, "Printed for everyone, as the puzzles now stand.")
    if lacking.own_booklet:
        return _check(
            "Sheets", False, "Your own booklet is not printed.", "Run hall booklet print."
        )
    if not lacking.ever:
        return _check("Sheets", False, "Not printed yet.", "Print them.", "/setup")
    titles = _named(
        state.puzzles[int(it)].title if it.isdigit() else f"the {it}" for it in lacking.parts
    )
    whom = _named(state.name_of(int(it)) if it.isdigit() else it for it in lacking.holders)
    words = (
        f"Missing or out of date at {counted(len(lacking.holders), 'desk')}: {titles}. For {whom}."
    )
    return _check("Sheets", False, words, *_REPRINT)


def _tried(state: State) -> Check:
    if not state.trials:
        advice = "Fill it in, and scan it."
        return _check("Trial", False, "Its page is printed, but not scanned.", advice, "/setup")
    trial = state.trials[-1]
    # Paper that is too thin for both sides rules out those booklets, and nothing else.
    if {*trial.failed, *trial.untried} <= {"paper"}:
        only = "" if trial.passed else f", but not for booklets {IN_WORDS[trial.layout]}"
        return _check("Trial", True, f"The printer, scanner and pens will do{only}.")
    return _check("Trial", False, f"{trial.outcome.capitalize()}.", "See what to change.", "/setup")


def _staffed(desks: set[int], here: list[Grant]) -> Check:
    proctors = [it.actor for it in here if it.role is Role.PROCTOR]
    advice = "Add a proctor under Devices, or wake their phone."
    if not proctors:
        return _check("Desks", False, "No proctor is connected.", advice)
    if bare := _uncovered(desks, proctors):
        return _check("Desks", False, f"No proctor is connected for {bare}.", advice)
    return _check("Desks", True, "Every desk has a proctor connected.")


def _judged(desks: set[int], here: list[Grant]) -> Check:
    """A link made for some desks of the rounds may cover none of a heat's."""
    judges = [it.actor for it in here if it.role is Role.JUDGE]
    advice = "Add a judge under Devices."
    if not judges:
        return _check("Judge", False, "No judge is connected.", advice)
    if bare := _uncovered(desks, judges):
        return _check("Judge", False, f"No judge is connected for {bare}.", advice)
    return _check("Judge", True, f"{counted(len(judges), 'judge')} connected.")


def _uncovered(desks: set[int], staff: list[Actor]) -> str:
    bare = sorted(desk for desk in desks if not any(it.covers(desk) for it in staff))
    return f"desk{'s' * (len(bare) > 1)} {_named(bare)}" if bare else ""


def _stations(state: State, desks: set[int], here: list[Grant]) -> Check:
    """A proctor's phone can scan too, so a station is missed only where one is in use."""
    stations = [it for it in state.tokens.values() if it.role is Role.STATION]
    stations = [it for it in stations if not it.desks or desks.intersection(it.desks)]
    if away := [it.label for it in stations if it not in here]:
        advice = "Open its link, or remove it under Devices."
        return _check("Stations", False, f"Not connected: {_named(away)}.", advice)
    if stations:
        return _check("Stations", True, f"{counted(len(stations), 'station')} connected.")
    return _check("Stations", True, "None: the proctors' phones take the photos.")


def _screens(presence: Presence) -> Check:
    screens = presence.screens()
    if lost := [it["name"] for it in screens if not it["connected"]]:
        advice = "Reconnect it, or forget it under Devices."
        return _check("Screens", False, f"Lost: {_named(lost)}.", advice)
    if not screens:
        advice = "Open the stage screen on the projector."
        return _check("Screens", False, "No screen is connected.", advice)
    return _check("Screens", True, f"Connected: {_named(it['name'] for it in screens)}.")


def _disk(folder: Path, sheets: int) -> Check:
    free, needed = shutil.disk_usage(folder).free, LEAST_FREE_BYTES + sheets * SHEET_BYTES
    words = f"{free / 1e9:,.1f} GB free"
    if free >= needed:
        return _check("Disk", True, f"{words}.")
    words += f", and the scans may need {needed / 1e9:,.1f} GB."
    return _check("Disk", False, words, "Make room on the server's disk.")


def _named(names: Iterable[object]) -> str:
    every = [str(name) for name in names]
    more = len(every) - _MOST_NAMED
    return ", ".join(every[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


async def survey(visit: Visit) -> web.StreamResponse:
    """What is too costly for the feed, which is built again at every event."""
    live = visit.hall.live
    cameras = sorted(visit.hall.cameras.health().items())
    return web.json_response(
        Survey(
            waiting=waiting(live.state, live.now()),
            starts=list(before_start(live.ledger.folder, live.state, live.presence)),
            cameras=[{"desk": number, "state": state} for number, state in cameras],
        )
    )


async def forget_screen(visit: Visit) -> web.StreamResponse:
    visit.hall.live.presence.forget(visit.request.query.get("name", ""))
    return web.json_response({"ok": True})


async def playoff(visit: Visit) -> web.StreamResponse:
    await visit.between_verdicts()
    return web.json_response(playoff_view(visit.hall.live.state, visit.hall.live.now()))


async def rounds(visit: Visit) -> web.StreamResponse:
    key = visit.request.query.get("round", "")[:200]
    return web.json_response(rounds_view(visit.hall.live.state, visit.actor, key))


ROUTES = (
    Route("GET", "/api/director", DIRECTORS, survey),
    Route("DELETE", "/api/director/screen", DIRECTORS, forget_screen),
    Route("GET", "/api/playoffs", DIRECTORS, playoff),
    Route("GET", "/api/rounds", JUDGES | PROCTORS, rounds),
)
