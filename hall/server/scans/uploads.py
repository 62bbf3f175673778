"""Phones' scans and whole stacks come by HTTP, and those of `hall station` by websocket."""

from collections.abc import AsyncIterator
from typing import Literal

from aiohttp import WSMsgType, web

from hall.server import limits
from hall.server.guard import Route, Visit, parse_json
from hall.server.refusals import RefusalJson, Refused, explain
from hall.server.scans.intake import Label, ScanAnswer
from hall.server.scans.stations import source_of
from hall.server.sockets import opened
from judge.engine.actors import JUDGES
from judge.playoff.scans import SubmitScan

_STACK_BYTES = 4 << 30


class StationAnswer(ScanAnswer):
    status: Literal[200]


class StationRefusal(RefusalJson):
    status: int
    """As in HTTP. After 425 (no hand yet), 429 or 5xx, send the scan again."""


async def upload(visit: Visit) -> web.StreamResponse:
    hall = visit.hall
    label = Label.model_validate(dict(visit.request.query))
    sent_at, wait_s = hall.live.now(), limits.HAND_WAIT_S
    with visit.uploading():
        picture = await visit.body(limits.PICTURE_BYTES, limits.UPLOAD_S)
        told = await hall.stations.receive(picture, label, visit.actor, sent_at, wait_s)
        return web.json_response(told)


async def stack(visit: Visit) -> web.StreamResponse:
    request, too_large = visit.request, Refused(413, "the limit for one file is 4 GB")
    if (request.content_length or 0) > _STACK_BYTES:
        raise too_large

    async def chunks() -> AsyncIterator[bytes]:
        size = 0
        while chunk := await visit.chunk():
            if (size := size + len(chunk)) > _STACK_BYTES:
                raise too_large
            yield chunk
        if not size:
            raise Refused(400, "the file is empty")
        visit.still_admitted()

    source = source_of(visit.actor, visit.asked("source")) if "source" in request.query else ""
    with visit.hall.own_uploads.taken(visit.actor.grant):
        await visit.hall.stations.stack(source, request.query.get("name", ""), chunks())
    return web.json_response({"ok": True})


async def scanning(visit: Visit) -> web.StreamResponse:
    source, chosen = source_of(visit.actor, visit.asked("source")), visit.request.query.get("round")
    return web.json_response(visit.hall.stations.progress(visit.actor, source, chosen or ""))


async def station(visit: Visit) -> web.StreamResponse:
    async with opened(visit, limits.PICTURE_BYTES, limits.UPLOAD_S) as (socket, _):
        label: tuple[str, int] | None = None
        async for message in socket:
            if message.type is WSMsgType.TEXT:
                label = message.data[: limits.MESSAGE_BYTES + 1], visit.hall.live.now()
            elif message.type is WSMsgType.BINARY:
                await socket.send_json(await _answer(visit, message.data, label))
                label = None
    return socket


async def _answer(
    visit: Visit, picture: bytes, label: tuple[str, int] | None
) -> StationAnswer | StationRefusal:
    hall = visit.hall
    try:
        visit.still_admitted()
        hall.requests.spend(visit.actor.grant)
        if label is None:
            raise Refused(400, "send a text message about each picture before it")
        if len(label[0]) > limits.MESSAGE_BYTES:
            raise Refused(413, f"the limit for a text message is {limits.MESSAGE_BYTES:,} bytes")
        told = Label.model_validate(parse_json(label[0]))
        with visit.uploading():
            answer = await hall.stations.receive(picture, told, visit.actor, label[1])
        return StationAnswer(status=200, **answer)
    except Exception as error:
        status, cause = explain(error)
        return {"status": status, "error": cause}


ROUTES = (
    Route("POST", "/api/scans", SubmitScan.roles, upload),
    Route("POST", "/api/stacks", JUDGES | SubmitScan.roles, stack),
    Route("GET", "/api/scanning", SubmitScan.roles, scanning),
    Route("GET", "/api/station", SubmitScan.roles, station),
)
