"""A simulated camera over each desk. They film only while someone watches."""

import asyncio
from collections.abc import Mapping
from contextlib import closing, suppress
from typing import NamedTuple, NoReturn

import aiohttp

from hall.demo import paper
from hall.demo.device import Device
from hall.demo.floor import Floor
from hall.demo.paper import PHOTO_LIMIT_S
from hall.demo.script import Turn
from hall.workers.pool import Pool
from judge.playoff.heat import Lane, Status

_FRAMES_A_SECOND = 24
"""Shared among the desks."""
_SHORTEST_FRAME_S = 0.2
_BURST_S = 3.5
"""Real seconds of thinking, writing and looking it over."""
_THINKING, _WRITING = 0.35, 0.45
_IDLE_S = 0.25


class Pose(NamedTuple):
    turn: Turn
    share: float
    """Of that turn's marks."""
    hand: bool


async def film(floor: Floor, stations: Mapping[int, Device]) -> NoReturn:
    """`stations` is by competitor. The cameras have their own worker, so no photo waits."""
    frame_s = max(_SHORTEST_FRAME_S, len(stations) / _FRAMES_A_SECOND)
    while True:
        while not floor.filming:  # noqa: ASYNC110 - Looked at seldom, so that it costs nothing.
            await asyncio.sleep(_IDLE_S)
        with closing(Pool(1, paper.prepare)) as lenses:
            streams = [
                asyncio.create_task(_stream(floor, competitor, station, lenses, frame_s))
                for competitor, station in stations.items()
            ]
            try:
                await asyncio.gather(*streams)
            finally:
                for stream in streams:
                    stream.cancel()
                await asyncio.gather(*streams, return_exceptions=True)
        await asyncio.sleep(_IDLE_S)


async def _stream(
    floor: Floor, competitor: int, station: Device, lenses: Pool, frame_s: float
) -> None:
    desk, taped = floor.heat_of(competitor).lanes[competitor].desk, None
    while floor.filming:
        with suppress(aiohttp.ClientError):  # As a real camera does, it connects again.
            async with station.camera(desk) as send:
                while floor.filming:
                    due = asyncio.get_running_loop().time() + frame_s
                    if now := pose(floor, floor.heat_of(competitor).lanes[competitor]):
                        if now.turn != taped:
                            taped = now.turn
                            sheet = floor.sheet(competitor, taped.puzzle)
                            text = floor.state.puzzles[taped.puzzle].text
                            await lenses.run(PHOTO_LIMIT_S, paper.tape, desk, sheet, text, taped)
                            continue
                        frame = await lenses.run(PHOTO_LIMIT_S, paper.frame_of, desk, *now[1:])
                        await send(frame)
                    await asyncio.sleep(due - asyncio.get_running_loop().time())
        await asyncio.sleep(_IDLE_S)


def pose(floor: Floor, lane: Lane) -> Pose | None:
    """What is under the camera now. The answer grows only while the hand is over it."""
    heat, script, state = floor.heat_of(lane.competitor), floor.script, floor.state
    if attempt := lane.open_attempt:
        return Pose(script.turn_of(state, attempt), 1, hand=False)
    puzzle = heat.puzzle_of(lane)
    if puzzle is None or heat.status(lane, floor.server.now()) is not Status.SOLVING:
        return None
    turn = script.next_turn(state, lane.competitor, puzzle)
    spent = min(max(0, floor.race_ms(lane.competitor) - floor.began_ms(lane)) / turn.work_ms, 1)
    if lane.attempts and lane.attempts[-1].puzzle == puzzle:  # Find the mistake, and mend it.
        held = script.turn_of(state, lane.attempts[-1]) if spent < 0.5 else turn
        return Pose(held, 1, hand=0.35 < spent < 0.6)
    bursts = max(2, round(turn.work_ms / 1000 / floor.speed / _BURST_S))
    done, part = divmod(spent * bursts, 1)
    written = (part - _THINKING) / _WRITING
    share = min((done + min(max(written, 0), 1)) / bursts, 1)
    return Pose(turn, share, hand=0 < written < 1 and heat.paused_at is None)
