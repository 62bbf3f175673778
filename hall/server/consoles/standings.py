"""The standings: as published for anyone, and as they really are for the director and judges."""

import asyncio
from typing import NamedTuple
from weakref import WeakKeyDictionary

from aiohttp import web

from display.feed import serialised
from display.views.standings import standings_view, tables, tie_break_choices
from display.views.totals import totals_desk
from hall.paper.export.archive import zipped
from hall.server.guard import ANYONE, Route, Visit
from hall.server.live import LiveEvent
from hall.server.spectators.packed import Packed
from hall.workers.process import Worker, WorkerFailure
from judge.engine.actors import DIRECTORS, JUDGES
from judge.refusal import Refusal
from judge.results.ranks import Results
from judge.results.standings import results


class _Published(NamedTuple):
    seq: int
    results: Results
    frozen: bool
    answers: dict[str, Packed]


_latest: WeakKeyDictionary[LiveEvent, tuple[int, Results]] = WeakKeyDictionary()
_published: WeakKeyDictionary[LiveEvent, _Published] = WeakKeyDictionary()
_LOOK_S, _MOST_LOOKS = 0.2, 8
_EXPORT_S = 600


def _results(live: LiveEvent) -> Results:
    """A hall full of phones shares one working-out, which the next event of any kind ends."""
    if live not in _latest or _latest[live][0] != live.state.seq:
        _latest[live] = live.state.seq, results(live.state)
    return _latest[live][1]


async def _publish(live: LiveEvent) -> _Published:
    """A spectator waits rather than make a verdict late. All do, so the wait tells of no event."""
    for _ in range(_MOST_LOOKS):
        if not live.verdict_near():
            break
        await asyncio.sleep(_LOOK_S)
    state = live.state
    if live not in _published or _published[live].seq != state.seq:
        shown = state.frozen or _results(live)
        _published[live] = _Published(state.seq, shown, bool(state.frozen), {})
    return _published[live]


async def public(visit: Visit) -> web.StreamResponse:
    live, key = visit.hall.live, visit.request.query.get("table", "")
    _, shown, frozen, answers = await _publish(live)
    if key not in answers:
        key = key if any(it.key == key for it in tables(shown)) else ""
    if key not in answers:
        view = standings_view(live.state.name, shown, frozen, key)
        answers[key] = Packed(serialised(view))
    return answers[key].answer(visit.request)


async def unfrozen(visit: Visit) -> web.StreamResponse:
    live, key = visit.hall.live, visit.request.query.get("table", "")
    state = live.state
    view = standings_view(state.name, _results(live), bool(state.frozen), key)
    view["staff"] = {
        "role": visit.actor.role,
        "tie_breaks": state.tie_breaks,
        "choices": tie_break_choices({key: it.plan.label for key, it in state.rounds.items()}),
    }
    if visit.actor.role in DIRECTORS:
        view["staff"]["totals"] = totals_desk(state)
    return web.json_response(view)


async def export(visit: Visit) -> web.StreamResponse:
    live = visit.hall.live
    async with live.preparing:
        worker = Worker(None)  # No verdict waits for another process.
        try:
            body = await asyncio.to_thread(worker.call, zipped, (live.ledger.folder,), _EXPORT_S)
        except Refusal as refusal:
            raise Refusal(f"the event {refusal.cause}") from None
        except WorkerFailure as failure:
            raise Refusal(f"the export stopped: {failure}") from None
        finally:
            worker.stop()
    return web.Response(body=body, content_type="application/zip")


ROUTES = (
    Route("GET", "/api/standings", ANYONE, public),
    Route("GET", "/api/standings/unfrozen", JUDGES, unfrozen),
    Route("GET", "/api/standings/export", DIRECTORS, export),
)
