"""What judges look at in a play-off: photos, readings and solutions."""

import asyncio

from aiohttp import web

from display.views.overlay import overlay as draw_overlay
from display.views.sheets import may_see_puzzles, may_see_sheet
from hall.server.consoles.drawings import drawn, drawn_solved
from hall.server.guard import JUDGES, NUMBER, Route, Visit
from hall.server.refusals import Refused
from judge.playoff.attempt import Finding, Scan
from judge.service import WorkerFailure

_JPEG = "image/jpeg"
_FOR_BROWSERS = {b"\xff\xd8\xff": _JPEG, b"\x89PNG": "image/png"}


def _scan(visit: Visit) -> Scan:
    state = visit.hall.live.state
    scan = state.scans.get(visit.number("scan"))
    if scan is None:
        raise Refused(404, "there is no such scan")
    if not may_see_sheet(state, visit.actor, state.attempts[scan.attempt]):
        raise Refused(403, "that sheet is sealed, or not from one of your desks")
    return scan


def _finding(scan: Scan) -> tuple[Finding, str]:
    if scan.finding is None or scan.finding.straightened is None:
        raise Refused(404, "that scan has not been read")
    return scan.finding, scan.finding.straightened


async def _picture(visit: Visit, digest: str) -> bytes:
    try:
        return await asyncio.to_thread(visit.hall.live.ledger.pictures.path(digest).read_bytes)
    except FileNotFoundError:
        raise Refused(404, "that picture is missing from the event's folder") from None


async def photo(visit: Visit) -> web.StreamResponse:
    picture = await _picture(visit, _scan(visit).picture)
    for start, kind in _FOR_BROWSERS.items():
        if picture.startswith(start):
            return web.Response(body=picture, content_type=kind)
    try:  # Browsers show no HEIC, TIFF or PDF.
        return web.Response(body=await visit.hall.workers.as_jpeg(picture), content_type=_JPEG)
    except WorkerFailure as failure:
        raise Refused(409, f"that picture cannot be shown: {failure}") from None


async def straightened(visit: Visit) -> web.StreamResponse:
    _, digest = _finding(_scan(visit))
    return web.Response(body=await _picture(visit, digest), content_type=_JPEG)


async def overlay(visit: Visit) -> web.StreamResponse:
    scan = _scan(visit)
    puzzle = visit.hall.service.puzzle(visit.hall.live.state.attempts[scan.attempt].puzzle)
    return await drawn(draw_overlay, puzzle, _finding(scan)[0])


async def solution(visit: Visit) -> web.StreamResponse:
    number = visit.number("puzzle")
    heats = [heat for heat in visit.hall.live.state.heats.values() if number in heat.puzzles]
    if not heats:
        raise Refused(404, "there is no such puzzle")
    if not any(may_see_puzzles(visit.actor, heat) for heat in heats):
        raise Refused(403, "the puzzles are sealed until the director opens them")
    return await drawn_solved(visit, number)


_SCAN = f"/api/scans/{{scan:{NUMBER}}}"

ROUTES = (
    Route("GET", f"{_SCAN}/photo", JUDGES, photo),
    Route("GET", f"{_SCAN}/straightened", JUDGES, straightened),
    Route("GET", f"{_SCAN}/overlay.svg", JUDGES, overlay),
    Route("GET", f"/api/puzzles/{{puzzle:{NUMBER}}}/solution.svg", JUDGES, solution),
)
