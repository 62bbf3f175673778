import asyncio

import aiohttp

from hall.demo.cast import play
from hall.demo.device import Device
from hall.demo.floor import Floor
from hall.demo.folder import prepare_folder
from hall.demo.script import Script
from hall.server import serve


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_the_simulated_judge_leaves_the_sheets_to_a_person_at_the_console(tmp_path):
    seed = next(seed for seed in range(999) if not Script(seed).turn(1, 1, 0).right)
    script = prepare_folder(tmp_path, seed)
    async with (
        serve(tmp_path, speed=100, workers=1) as server,
        aiohttp.ClientSession(server.url) as session,
    ):
        floor = Floor(server, script, 100, lambda news: None)
        console = Device(session, (await server.grant("judge", "Judge")).token).views()
        await anext(console)
        playing = asyncio.create_task(play(floor))
        lane = floor.heat.lanes[1]
        try:
            await until(lambda: lane.hands and lane.hands[0].overdue)
            hand = lane.hands[0]
            assert floor.person_judging
            assert hand.decision is None

            await console.aclose()
            await until(lambda: not hand.open)
            assert hand.correct is False
            assert hand.decision.by.label == "Simulated judge"
        finally:
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)
