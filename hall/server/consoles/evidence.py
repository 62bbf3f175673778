"""What judges look at, in a play-off or a round: scans, readings and solutions."""

import asyncio

from aiohttp import web

from display.views.evidence import (
    BookletScan,
    may_see_page,
    may_see_scan,
    may_see_solution,
    scan_view,
)
from display.views.overlay import as_read
from display.views.overlay import overlay as draw_overlay
from hall.log import readings
from hall.server.consoles.drawings import drawn, drawn_solved
from hall.server.guard import NUMBER, Route, Visit
from hall.server.refusals import Refused
from hall.workers import jobs
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.engine.actors import DIRECTORS, ENTRANTS, JUDGES
from judge.verdicts.findings import Finding, answer_of
from judge.verdicts.scan import Scan

_JPEG = "image/jpeg"
_FOR_BROWSERS = {b"\xff\xd8\xff": _JPEG, b"\x89PNG": "image/png"}


def _scan(visit: Visit) -> Scan:
    """Someone else's scan is refused to an entrant in the same words as one that does not exist."""
    state = visit.hall.live.state
    scan = state.scans.get(visit.number("scan"))
    if scan and may_see_scan(state, visit.actor, scan):
        return scan
    if scan is None or visit.actor.role in ENTRANTS:
        raise Refused(404, "there is no such scan")
    raise Refused(403, "that sheet is sealed, or not from one of your desks")


async def _stored(visit: Visit, scan: Scan) -> readings.Stored:
    return await asyncio.to_thread(readings.load, visit.hall.live.ledger.pictures, scan)


def _of_part(scan: Scan, stored: readings.Stored, part: int) -> Finding | None:
    """A page that was filed again under another puzzle has no verdicts, and so no findings."""
    return stored.findings[part] if part < min(len(scan.verdicts), len(stored.findings)) else None


async def described(visit: Visit, scan: Scan, part: int) -> BookletScan:
    stored = await _stored(visit, scan)
    view = scan_view(scan, part, _of_part(scan, stored, part))
    if not (scan.entrant and view["reason"]):
        view["reason"] = stored.reason
    page = visit.hall.live.state.filed(scan.picture)
    return {
        **view,
        "source": stored.source,
        "owner": next((it.entrant for it in (scan, *page) if it.entrant), None),
        "others": [it.puzzle for it in page if it.puzzle and it is not scan],
    }


async def _finding(visit: Visit, scan: Scan) -> tuple[Finding, str]:
    finding = _of_part(scan, await _stored(visit, scan), visit.asked("part"))
    if finding is None or finding.straightened is None:
        raise Refused(404, "that scan has not been read")
    return finding, finding.straightened


async def _picture(visit: Visit, digest: str) -> bytes:
    try:
        return await asyncio.to_thread(visit.hall.live.ledger.pictures.path(digest).read_bytes)
    except FileNotFoundError:
        raise Refused(404, "that picture is missing from the event's folder") from None


async def description(visit: Visit) -> web.StreamResponse:
    return web.json_response(await described(visit, _scan(visit), 0))


async def photo(visit: Visit) -> web.StreamResponse:
    if not may_see_page(visit.hall.live.state, visit.actor, scan := _scan(visit)):
        raise Refused(404, "a part of that page is someone else's")
    return await _for_browsers(visit, scan.picture)


async def referred(visit: Visit) -> web.StreamResponse:
    referral = visit.hall.live.state.referrals.get(visit.number("referral"))
    if not (referral and referral.of.picture):
        raise Refused(404, "no such picture is waiting")
    return await _for_browsers(visit, referral.of.picture)


async def _for_browsers(visit: Visit, digest: str) -> web.StreamResponse:
    picture = await _picture(visit, digest)
    for start, kind in _FOR_BROWSERS.items():
        if picture.startswith(start):
            return web.Response(body=picture, content_type=kind)
    try:  # Browsers show no HEIC, TIFF or PDF.
        jpeg = await visit.hall.workers.run(Priority.PHOTO, jobs.as_jpeg, picture)
    except WorkerFailure as failure:
        raise Refused(409, f"that picture cannot be shown: {failure}") from None
    return web.Response(body=jpeg, content_type=_JPEG)


async def straightened(visit: Visit) -> web.StreamResponse:
    _, digest = await _finding(visit, _scan(visit))
    return web.Response(body=await _picture(visit, digest), content_type=_JPEG)


async def overlay(visit: Visit) -> web.StreamResponse:
    scan = _scan(visit)
    finding, _ = await _finding(visit, scan)
    return await drawn(draw_overlay, visit.hall.keys.puzzle(scan.puzzle), finding)


async def reading(visit: Visit) -> web.StreamResponse:
    scan = _scan(visit)
    finding = _of_part(scan, await _stored(visit, scan), visit.asked("part"))
    if finding is None:
        raise Refused(404, "that scan has not been read")
    return await drawn(as_read, visit.hall.keys.puzzle(scan.puzzle), answer_of(finding))


async def solution(visit: Visit) -> web.StreamResponse:
    number = visit.number("puzzle")
    may = may_see_solution(visit.hall.live.state, visit.actor, number)
    if may is None:
        raise Refused(404, "there is no such puzzle")
    if not may:
        raise Refused(403, "that is sealed until its round has ended, or the director opens it")
    return await drawn_solved(visit, number)


_SCAN = f"/api/scans/{{scan:{NUMBER}}}"

ROUTES = (
    Route("GET", _SCAN, JUDGES, description),
    Route("GET", f"{_SCAN}/photo", JUDGES | ENTRANTS, photo),
    Route("GET", f"{_SCAN}/straightened", JUDGES | ENTRANTS, straightened),
    Route("GET", f"{_SCAN}/overlay.svg", JUDGES, overlay),
    Route("GET", f"{_SCAN}/reading.svg", JUDGES, reading),
    Route("GET", f"/api/referrals/{{referral:{NUMBER}}}/photo", DIRECTORS, referred),
    Route("GET", f"/api/puzzles/{{puzzle:{NUMBER}}}/solution.svg", JUDGES, solution),
)
