"""The programme, for the page that edits it."""

import tomllib
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from display.feed import View
from judge.playoff.heat import Heat
from judge.playoff.plan import Stage
from judge.playoff.qualifying import begun
from judge.rounds.plan import RoundPlan
from judge.rounds.round import Round
from judge.setup.programme import Listing, SetPuzzle
from judge.setup.puzzles import slots_of
from judge.setup.settings import (
    ListedHeatSettings,
    PlayoffSettings,
    RoundSettings,
    Settings,
    StageSettings,
)
from judge.state import State

Printed = Callable[[Round | Heat], View]


def setup_view(state: State, printed: Printed) -> View:
    plan = state.programme.playoff
    drawn = (heat for heat in state.heats.values() if heat.id not in state.programme.heats)
    return {
        "name": state.name,
        "people": [{"number": n, "name": it.name} for n, it in sorted(state.competitors.items())],
        "teams": len(state.teams),
        "lists": [_list(state, at, it, printed) for at, it in state.programme.listings()],
        "playoff": plan
        and {
            "settings": _plain(PlayoffSettings.of(plan)) | {"rungs": len(plan.stages)},
            "drawn": state.playoff.draw is not None,
            "started": begun(state),
        },
        "drawn": [_heading(f"heats.{it.id}", it, {"name": it.name}, printed) for it in drawn],
    }


def _list(state: State, at: str, listing: Listing, printed: Printed) -> View:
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
    puzzles = [_puzzle(state.puzzles[it.puzzle], it.reserve) for it in slots_of(listing)]
    return view | {"puzzles": puzzles}


def _heading(at: str, played: Round | Heat | None, settings: View, printed: Printed) -> View:
    kind, _, key = at.rpartition(".")
    return {
        "at": at,
        "kind": kind,
        "id": key,
        "label": played.plan.label if isinstance(played, Round) else key,
        "set_up": played is not None,
        "started": played.sat if isinstance(played, Round) else bool(played and played.started_at),
        "obstacle": played.obstacle if isinstance(played, Heat) else "",
        "settings": settings,
        "puzzles": [],
        **(printed(played) if played else {"printed": "no", "own_booklet": False}),
    }


def _plain(settings: Settings) -> View:
    values = settings.model_dump(mode="json", exclude={"table"})
    return values | {key: float(it) for key, it in settings if isinstance(it, Decimal)}


@lru_cache(maxsize=1024)
def _credits(text: str) -> View:
    stated = tomllib.loads(text)
    return {"given_title": stated.get("title"), "author": stated.get("author")}


def _puzzle(puzzle: SetPuzzle, reserve: bool) -> View:
    shown = puzzle.model_dump(include={"number", "revision", "title", "genre", "points", "waived"})
    return shown | _credits(puzzle.text) | {"reserve": reserve}
