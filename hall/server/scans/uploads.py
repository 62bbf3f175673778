"""Scans from phones, by HTTP, and from `hall station`, by websocket."""

from aiohttp import WSMsgType, web

from display.feed import View
from hall.server import limits
from hall.server.guard import Visit, parse_json
from hall.server.refusals import Refused, explain
from hall.server.scans.intake import Label
from hall.server.sockets import opened
from judge.championship.playoff.scans import NoHandYet


async def upload(visit: Visit) -> web.StreamResponse:
    hall = visit.hall
    label = Label.model_validate(dict(visit.request.query))
    sent_at = hall.live.now()
    with visit.uploading():
        picture = await visit.body(limits.PICTURE_BYTES, limits.UPLOAD_S)
        try:
            told = await hall.intake.receive(
                picture, label, visit.actor, sent_at, limits.HAND_WAIT_S
            )
        except NoHandYet as early:
            raise Refused(425, early.cause) from None
        return web.json_response(told)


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


async def _answer(visit: Visit, picture: bytes, label: tuple[str, int] | None) -> View:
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
            return {
                "status": 200,
                **await hall.intake.receive(picture, told, visit.actor, label[1]),
            }
    except Exception as error:
        status, cause = explain(error)
        return {"status": status, "error": cause}
