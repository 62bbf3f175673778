"""The standings: as published for anyone, and as they really are for the director and judges."""

from weakref import WeakKeyDictionary

from aiohttp import web

from display.views.standings import standings_view, tie_break_choices
from hall.server.guard import Visit
from hall.server.live import LiveEvent
from judge.championship.freeze import results
from judge.scoring.ranks import Results

_latest: WeakKeyDictionary[LiveEvent, tuple[int, Results]] = WeakKeyDictionary()


def _results(live: LiveEvent) -> Results:
    """A hall full of phones shares one working-out, which the next event of any kind ends."""
    if live not in _latest or _latest[live][0] != live.state.seq:
        _latest[live] = live.state.seq, results(live.state)
    return _latest[live][1]


async def public(visit: Visit) -> web.StreamResponse:
    live, key = visit.hall.live, visit.request.query.get("table", "")
    shown = live.state.frozen or _results(live)
    return web.json_response(standings_view(live.state.name, shown, bool(live.state.frozen), key))


async def unfrozen(visit: Visit) -> web.StreamResponse:
    live, key = visit.hall.live, visit.request.query.get("table", "")
    state = live.state
    view = standings_view(state.name, _results(live), bool(state.frozen), key)
    view["staff"] = {
        "role": visit.actor.role.value,
        "tie_breaks": state.tie_breaks,
        "choices": tie_break_choices(state.rounds),
    }
    return web.json_response(view)
