"""Simulated desk cameras that stream to a test's server until the test ends."""

import asyncio
from contextlib import contextmanager

import aiohttp

from hall.demo.device import Device
from hall.paper.printing.sheets import heat_sheets
from judge.puzzles.formats import parse
from scanner.simulation import print_page, slip
from scanner.simulation.desk import Desk


@contextmanager
def filming(venue, heat, desk, share, place=0, wrong=False):
    """The sheet of the puzzle at `place`, with that share of a bundled example's answer."""
    state, heat = venue.state, venue.state.heats[heat]
    competitor = next(n for n, lane in heat.lanes.items() if lane.desk == desk)
    code = state.sheet_code(competitor, heat.puzzles[place])
    sheet = next(it for it in heat_sheets(state, heat) if it.code == code)
    answer = parse(state.puzzles[code.puzzle].text).answer
    for seed in range(3 * wrong):
        answer = slip(sheet.template, answer, seed).answer
    camera = Desk(print_page(sheet), sheet.template, answer, seed=desk)

    async def stream():
        token = (await venue.server.grant("station", f"Camera {desk}", [desk])).token
        async with (
            aiohttp.ClientSession(venue.server.url) as session,
            Device(session, token).camera(desk) as send,
        ):
            while True:
                await send(camera.frame(share))
                await asyncio.sleep(0.3)

    async def start():
        return asyncio.create_task(stream())

    async def stop():
        streaming.cancel()
        await asyncio.wait([streaming])

    streaming = venue.run(start())
    try:
        yield
    finally:
        venue.run(stop())
