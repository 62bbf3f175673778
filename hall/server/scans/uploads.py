"""Phones' scans and whole stacks come by HTTP, and those of `hall station` by websocket."""

from collections.abc import AsyncIterator
from typing import Literal

from aiohttp import WSMsgType, web

from hall.server import limits
from hall.server.guard import Route, Visit, parse_json
from hall.server.refusals import RefusalJson, Refused, explain
from hall.server.scans.intake import Label, ScanAnswer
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
    sent_at = hall.live.now()
    with visit.uploading():
        picture = await visit.body(limits.PICTURE_BYTES, limits.UPLOAD_S)
        told = await hall.intake.receive(picture, label, visit.actor, sent_at, limits.HAND_WAIT_S)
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

    try:
        with visit.hall.own_uploads.taken(visit.actor.grant):
            await visit.hall.inbox.receive(request.query.get("name", ""), chunks())
    except (TimeoutError, ConnectionError):
        raise
    except OSError as error:
        raise Refused(507, f"the file was not stored: {error.strerror}") from None
    return web.json_response({"ok": True})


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
            answer = await hall.intake.receive(picture, told, visit.actor, label[1])
        return StationAnswer(status=200, **answer)
    except Exception as error:
        status, cause = explain(error)
        return {"status": status, "error": cause}


ROUTES = (
    Route("POST", "/api/scans", SubmitScan.roles, upload),
    Route("POST", "/api/stacks", JUDGES, stack),
    Route("GET", "/api/station", SubmitScan.roles, station),
)
