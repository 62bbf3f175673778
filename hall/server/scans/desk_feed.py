"""The desks as the audience sees them: straightened sheets, progress and the first mistake."""

import asyncio
import contextlib
import time
from socket import SO_SNDBUF, SOL_SOCKET
from typing import Literal, NotRequired

from aiohttp import web
from typing_extensions import TypedDict

from hall.server import limits
from hall.server.guard import Route, Visit
from hall.server.refusals import Refused
from hall.server.sockets import opened
from judge.engine.actors import Role
from judge.playoff.heat import Heat, Lane
from judge.verdicts.filming import Sight
from judge.verdicts.progress import box_of

_LOOK_S = 0.2
_BEAT_S = 0.7
_SEND_BUFFER = 128 << 10  # The system's own would hold many seconds of stale frames.


class Desk(TypedDict):
    type: Literal["desk"]
    desk: int
    competitor: int | None
    puzzle: int | None
    """An index into the heat's puzzles."""
    sheet: NotRequired[int | None]
    """It differs for each puzzle, a reserve included. When it changes, drop the old picture."""
    state: Sight
    progress: float | None
    """From 0 to 1."""
    mistake: tuple[float, float, float, float] | None
    """Left, top, right and bottom, as fractions of the picture."""


class DeskBeat(TypedDict):
    type: Literal["beat"]


def desks_in(text: str) -> set[int]:
    words = [word.strip() for word in text.split(",") if word.strip()]
    if not all(it.isdecimal() and len(it) < 5 and 0 < int(it) <= limits.MOST_DESKS for it in words):
        raise Refused(400, f"a desk is a number from 1 to {limits.MOST_DESKS:,}")
    return set(map(int, words))


async def desks(visit: Visit) -> web.StreamResponse:
    chosen = desks_in(visit.request.query.get("desks", ""))
    async with opened(visit, limits.MESSAGE_BYTES, limits.SILENCE_S) as (socket, drop):
        if visit.request.transport and (raw := visit.request.transport.get_extra_info("socket")):
            raw.setsockopt(SOL_SOCKET, SO_SNDBUF, _SEND_BUFFER)
        news = asyncio.Event()
        visit.hall.cameras.watchers.add(news)
        sending = asyncio.create_task(_send(visit, chosen, news, socket))
        sending.add_done_callback(lambda _: socket.closed or drop())
        try:
            await socket.receive()  # A viewer has nothing to say but goodbye.
            await socket.close()
        finally:
            sending.cancel()
            visit.hall.cameras.watchers.remove(news)
    return socket


async def _send(
    visit: Visit, chosen: set[int], news: asyncio.Event, socket: web.WebSocketResponse
) -> None:
    """Each desk is sent as it is when its turn comes, so a slow viewer skips frames."""
    cameras = visit.hall.cameras
    told: dict[int, Desk] = {}
    shown: dict[int, bytes] = {}
    beat_at = 0.0
    with contextlib.suppress(ConnectionError, TimeoutError):
        while True:
            news.clear()
            seated = {lane.desk for heat in cameras.heats for lane in heat.lanes.values()}
            for number in sorted(filter(visit.actor.covers, chosen or seated | told.keys())):
                async with asyncio.timeout(limits.SILENCE_S):
                    if (message := _message(visit, number)) != told.get(number):
                        told[number] = message
                        await socket.send_json(message)
                        if message != _message(visit, number):  # It changed during that wait.
                            continue
                    picture = cameras.desk(number).take.picture
                    if picture and picture is not shown.get(number):
                        shown[number] = picture
                        await socket.send_bytes(number.to_bytes(2) + picture)
            if time.monotonic() >= beat_at:
                beat_at = time.monotonic() + _BEAT_S
                await socket.send_json(DeskBeat(type="beat"))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_S):
                    await news.wait()


def _message(visit: Visit, number: int) -> Desk:
    hall = visit.hall
    (heat, lane), desk = hall.cameras.seat(number), hall.cameras.desk(number)
    task, progress = desk.take.task, desk.take.progress
    share, box = progress.share, None
    if share is not None and lane and lane.open_attempt:
        share = 1  # The solver says so, rightly or not.
    open_about = hall.live.state.show.mistakes or visit.actor.role is not Role.AUDIENCE
    if task and open_about and (place := progress.first_mistake):
        left, top, right, bottom = box_of(hall.keys.template(task.puzzle), place)
        box = left, top, right, bottom
    return {
        "type": "desk",
        "desk": number,
        "competitor": lane.competitor if lane else None,
        "puzzle": _place(heat, lane) if heat and lane else None,
        "sheet": task.puzzle if task else None,
        "state": desk.state(time.monotonic()),
        "progress": share,
        "mistake": box,
    }


def _place(heat: Heat, lane: Lane) -> int | None:
    place = heat.place_reached(lane)
    return place if place < len(heat.puzzles) else None


ROUTES = (Route("GET", "/api/desks", {Role.AUDIENCE, Role.COMMENTATOR, Role.DIRECTOR}, desks),)
