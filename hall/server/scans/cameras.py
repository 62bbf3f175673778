"""Desk cameras: frames in, and the offer of one as a scan."""

import asyncio
import base64
import contextlib
import time
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from typing_extensions import TypedDict

from hall.server import limits
from hall.server.cameras.desk import Frame
from hall.server.guard import NUMBER, Route, Visit
from hall.server.refusals import Refused
from hall.server.scans import desk_feed
from hall.server.scans.intake import Label
from hall.server.sockets import opened
from judge.playoff.heat import Attempt
from judge.playoff.scans import SubmitScan
from judge.refusal import Refusal
from judge.verdicts.filming import Sight
from scanner.station.streamer import REPLACED


class FrameAnswer(TypedDict):
    state: Sight
    advice: str


class Offer(TypedDict):
    frame: str | None
    picture: str | None
    advice: str


@dataclass
class _Slot:
    """Holds one frame. A camera that does not wait for its answers overwrites it."""

    hand: int | None
    frame: Frame | None = None
    filled: asyncio.Event = field(default_factory=asyncio.Event)
    replaced: bool = False


async def camera(visit: Visit) -> web.StreamResponse:
    cameras = visit.hall.cameras
    desks = desk_feed.desks_in(visit.request.query.get("desk", ""))
    if len(desks) != 1:
        raise Refused(400, "say which desk this is, as in ?desk=3")
    if not visit.actor.covers(desk := desks.pop()):
        raise Refused(403, f"this link is not for desk {desk}")
    slot = _Slot(cameras.hand(desk))

    def replace() -> None:
        slot.replaced = True
        slot.filled.set()

    with visit.hall.filming.taken():
        async with opened(visit, limits.FRAME_BYTES, limits.SILENCE_S) as (socket, drop):
            with cameras.filming(desk, replace):
                answering = asyncio.create_task(_answer(visit, desk, slot, socket))
                taking = asyncio.create_task(_take(visit, slot, socket))
                try:
                    await asyncio.wait([answering, taking], return_when=asyncio.FIRST_COMPLETED)
                finally:
                    answering.cancel()
                    taking.cancel()
            if slot.replaced:
                # With no other reader this waits for the camera's goodbye. A frame that met a
                # closed socket would reset it, and the camera would take the desk back.
                await asyncio.wait([taking])
                await socket.close(code=REPLACED, message=b"another camera has taken this desk")
            elif not taking.done():
                drop()
    return socket


async def _take(visit: Visit, slot: _Slot, socket: web.WebSocketResponse) -> None:
    async for message in socket:
        if message.type is not WSMsgType.BINARY:
            break
        slot.frame = Frame(message.data, slot.hand, visit.hall.live.now())
        slot.filled.set()


async def _answer(visit: Visit, desk: int, slot: _Slot, socket: web.WebSocketResponse) -> None:
    cameras = visit.hall.cameras
    with contextlib.suppress(ConnectionError):
        while await slot.filled.wait() and not slot.replaced:
            slot.filled.clear()
            frame, slot.frame = slot.frame, None
            assert frame
            next_at = time.monotonic() + 1 / limits.FRAMES_A_SECOND
            sight, advice = await cameras.see(desk, frame)
            await asyncio.sleep(next_at - time.monotonic())
            # A camera takes its next frame after this answer, so after any hand that is up now.
            slot.hand = cameras.hand(desk)
            await socket.send_json(FrameAnswer(state=sight, advice=advice))


def _hand(visit: Visit) -> tuple[Attempt, int]:
    state = visit.hall.live.state
    attempt = state.attempts.get(visit.number("attempt"))
    if attempt is None or not visit.actor.covers(desk := state.lane_of(attempt).desk):
        raise Refused(404, "there is no such hand at your desks")
    return attempt, desk


async def offered(visit: Visit) -> web.StreamResponse:
    cameras = visit.hall.cameras
    attempt, number = _hand(visit)
    offer = cameras.offer(number)
    if offer and offer.attempt == attempt.number:
        picture = f"data:image/jpeg;base64,{base64.b64encode(offer.picture).decode()}"
        return web.json_response(Offer(frame=offer.digest, picture=picture, advice=""))
    desk = cameras.desk(number)
    sight = desk.state(time.monotonic())
    if sight is Sight.OFF or not attempt.open:
        advice = ""
    elif sight is Sight.CLEAR and desk.take.unreadable:
        advice = "Its picture cannot be read. Take a photo."
    elif sight is Sight.LOST or desk.advice:
        advice = f"{desk.advice or 'The sheet is not in view.'} You can take a photo instead."
    else:
        advice = "Keep hands and pencils off the sheet for a moment."
    return web.json_response(Offer(frame=None, picture=None, advice=advice))


async def accept(visit: Visit) -> web.StreamResponse:
    hall = visit.hall
    attempt, number = _hand(visit)
    offer = hall.cameras.offer(number)
    if not offer or offer[:2] != (attempt.number, visit.request.query.get("frame")):
        raise Refusal("that picture is no longer on offer")
    label = Label(competitor=attempt.competitor, submission=attempt.number)
    with visit.uploading():
        answer = await hall.intake.receive(offer.jpeg, label, visit.actor, offer.at)
    return web.json_response(answer)


_OFFER = f"/api/offers/{{attempt:{NUMBER}}}"

ROUTES = (
    Route("GET", "/api/camera", SubmitScan.roles, camera),
    Route("GET", _OFFER, SubmitScan.roles, offered),
    Route("POST", _OFFER, SubmitScan.roles, accept),
)
