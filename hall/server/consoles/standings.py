"""The standings: as published for anyone, and as they really are for the director and judges."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from aiohttp import web

from display.broadcast import serialised
from display.views.standings import standings_view, tables, tie_break_choices
from hall.server.guard import ANYONE, JUDGES, Route, Visit
from hall.server.live import LiveEvent
from hall.server.spectators.packed import Packed
from judge.championship.results.freeze import results
from judge.scoring.ranks import Results


class _Published(NamedTuple):
    seq: int
    results: Results
    frozen: bool
    answers: dict[str, Packed]


_latest: WeakKeyDictionary[LiveEvent, tuple[int, Results]] = WeakKeyDictionary()
_published: WeakKeyDictionary[LiveEvent, _Published] = WeakKeyDictionary()


def _results(live: LiveEvent) -> Results:
    """A hall full of phones shares one working-out, which the next event of any kind ends."""
    if live not in _latest or _latest[live][0] != live.state.seq:
        _latest[live] = live.state.seq, results(live.state)
    return _latest[live][1]


async def public(visit: Visit) -> web.StreamResponse:
    live, key = visit.hall.live, visit.request.query.get("table", "")
    state = live.state
    last = _published.get(live)
    # A moment's staleness is better than a spectator making a verdict late.
    if last is None or (last.seq != state.seq and not live.verdict_near()):
        last = _Published(state.seq, state.frozen or _results(live), bool(state.frozen), {})
        _published[live] = last
    _, shown, frozen, answers = last
    if key not in answers:
        key = key if any(it.key == key for it in tables(shown)) else ""
    if key not in answers:
        view = standings_view(state.name, shown, frozen, key)
        answers[key] = Packed(serialised(view))
    return answers[key].answer(visit.request)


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


ROUTES = (
    Route("GET", "/api/standings", ANYONE, public),
    Route("GET", "/api/standings/unfrozen", JUDGES, unfrozen),
)
