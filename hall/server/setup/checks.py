"""The check before a start. It advises: the director may always go ahead."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from display.feed import View
from display.views.race import current_heat
from display.views.waiting import counted
from hall.paper.printing.runs import unprinted
from hall.paper.printing.wording import seated
from hall.server.presence import Presence
from judge.championship.state import Grant, State
from judge.playoff.heat import Heat, Phase
from judge.puzzles.genres import KEYED
from judge.roles import Actor, Role
from judge.rounds.round import Round

LEAST_FREE_BYTES = 500_000_000
SHEET_BYTES = 3_000_000
"""A phone's photo, with its straightened copy."""
_MOST_NAMED = 8


class Check(NamedTuple):
    name: str
    ok: bool
    words: str
    advice: str = ""
    page: str = ""
    """Where it is put right, if not on the director's own page."""


def before_start(folder: Path, state: State, presence: Presence) -> Iterator[View]:
    """For the next round, and for the heat on the stage if it has not started."""
    unplayed = (it for it in state.rounds.values() if not it.sat)
    round_, heat = next(unplayed, None), current_heat(state)
    for played in (round_, heat if heat and heat.phase is Phase.READY else None):
        if played is None:
            continue
        named = played.plan if isinstance(played, Round) else played
        yield {
            "kind": "round" if isinstance(played, Round) else "heat",
            "id": named.id,
            "name": named.name,
            "checks": [it._asdict() for it in _checks(folder, state, presence, played)],
        }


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
    if not desks:
        yield Check("Desks", False, "Nobody is entered.", "Import the roster.", "/setup")
    else:
        yield _printed(folder, state, played)
        yield _staffed(set(desks), here)
    if isinstance(played, Heat):
        yield _stations(state, set(desks), here)
        yield _judged(set(desks), here)
    yield _screens(presence)
    yield _disk(folder, len(desks) * len(puzzles))
    if isinstance(played, Heat) and played.opened:
        yield Check("Seal", True, "The puzzles are open to the judges.")
    elif isinstance(played, Heat):
        words = "The puzzles are sealed, so judges cannot decide sheets."
        yield Check("Seal", False, words, "Open the puzzles.")


def _proved(state: State, puzzles: list[int]) -> Check:
    """A puzzle enters the log only with a proof or a waiver."""
    if waived := [state.puzzles[it].title for it in puzzles if state.puzzles[it].waived]:
        advice = "Have it test-solved, or replace it."
        return Check("Puzzles", False, f"Not proved unique: {_named(waived)}.", advice, "/setup")
    keyed = sum(state.puzzles[it].genre == KEYED for it in puzzles)
    words = f"{counted(len(puzzles) - keyed, 'puzzle')} proved unique"
    return Check(
        "Puzzles", True, words + f", and {keyed} with only an answer key" * bool(keyed) + "."
    )


def _printed(folder: Path, state: State, played: Round | Heat) -> Check:
    lacking = unprinted(folder, state, played)
    if not lacking.puzzles:
        return Check("Sheets", True, "Printed for everyone, as the puzzles now stand.")
    if lacking.own_booklet:
        return Check("Sheets", False, "Your own booklet is not printed.", "Run hall booklet print.")
    if not lacking.ever:
        return Check("Sheets", False, "Not printed yet.", "Print them.", "/setup")
    titles = _named(state.puzzles[it].title for it in lacking.puzzles)
    words = f"Missing or out of date at {counted(lacking.holders, 'desk')}: {titles}."
    return Check("Sheets", False, words, "Print them again.", "/setup")


def _staffed(desks: set[int], here: list[Grant]) -> Check:
    proctors = [it.actor for it in here if it.role is Role.PROCTOR]
    advice = "Add a proctor under Devices, or wake their phone."
    if not proctors:
        return Check("Desks", False, "No proctor is connected.", advice)
    if bare := _uncovered(desks, proctors):
        return Check("Desks", False, f"No proctor is connected for {bare}.", advice)
    return Check("Desks", True, "Every desk has a proctor connected.")


def _judged(desks: set[int], here: list[Grant]) -> Check:
    """A link made for some desks of the rounds may cover none of a heat's."""
    judges = [it.actor for it in here if it.role is Role.JUDGE]
    advice = "Add a judge under Devices."
    if not judges:
        return Check("Judge", False, "No judge is connected.", advice)
    if bare := _uncovered(desks, judges):
        return Check("Judge", False, f"No judge is connected for {bare}.", advice)
    return Check("Judge", True, f"{counted(len(judges), 'judge')} connected.")


def _uncovered(desks: set[int], staff: list[Actor]) -> str:
    bare = sorted(desk for desk in desks if not any(it.covers(desk) for it in staff))
    return f"desk{'s' * (len(bare) > 1)} {_named(bare)}" if bare else ""


def _stations(state: State, desks: set[int], here: list[Grant]) -> Check:
    """A proctor's phone can scan too, so a station is missed only where one is in use."""
    stations = [it for it in state.tokens.values() if it.role is Role.STATION]
    stations = [it for it in stations if not it.desks or desks.intersection(it.desks)]
    if away := [it.label for it in stations if it not in here]:
        advice = "Open its link, or remove it under Devices."
        return Check("Stations", False, f"Not connected: {_named(away)}.", advice)
    if stations:
        return Check("Stations", True, f"{counted(len(stations), 'station')} connected.")
    return Check("Stations", True, "None: the proctors' phones take the photos.")


def _screens(presence: Presence) -> Check:
    screens = presence.screens()
    if lost := [it["name"] for it in screens if not it["connected"]]:
        advice = "Reconnect it, or forget it under Devices."
        return Check("Screens", False, f"Lost: {_named(lost)}.", advice)
    if not screens:
        advice = "Open the stage screen on the projector."
        return Check("Screens", False, "No screen is connected.", advice)
    return Check("Screens", True, f"Connected: {_named(it['name'] for it in screens)}.")


def _disk(folder: Path, sheets: int) -> Check:
    free, needed = shutil.disk_usage(folder).free, LEAST_FREE_BYTES + sheets * SHEET_BYTES
    words = f"{free / 1e9:,.1f} GB free"
    if free >= needed:
        return Check("Disk", True, f"{words}.")
    words += f", and the scans may need {needed / 1e9:,.1f} GB."
    return Check("Disk", False, words, "Make room on the server's disk.")


def _named(names: Iterable[object]) -> str:
    every = [str(name) for name in names]
    more = len(every) - _MOST_NAMED
    return ", ".join(every[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
