"""Gives the simulated people their devices, and lets them play."""

import asyncio
from contextlib import closing

import aiohttp

from hall.demo import officials, paper
from hall.demo.commentary import commentate
from hall.demo.desk import run_desk
from hall.demo.device import Device
from hall.demo.floor import Floor
from hall.workers.pool import Pool
from judge.roles import Role


async def play(floor: Floor) -> None:
    """Play from wherever the log has got to, until the places are final."""
    async with aiohttp.ClientSession(floor.server.url) as session:

        async def device(role: Role, label: str, *desks: int) -> Device:
            given = await floor.server.grant(role, f"Simulated {label}", desks)
            return Device(session, given.token)

        with closing(Pool(1, paper.prepare)) as pencils:
            with floor.server.hold():
                director = await device(Role.DIRECTOR, "director")
                judge = await device(Role.JUDGE, "judge")
                desks = {
                    lane.competitor: (
                        await device(Role.PROCTOR, f"proctor {lane.desk}", lane.desk),
                        await device(Role.STATION, f"station {lane.desk}", lane.desk),
                    )
                    for lane in floor.heat.lanes.values()
                }
            parts = [
                officials.direct(floor, director),  # The only one that ends.
                officials.watch_consoles(floor, director),
                officials.judge(floor, judge),
                floor.keep_pace(),
                commentate(floor),
                *(run_desk(floor, number, *pair, pencils) for number, pair in desks.items()),
            ]
            tasks = [asyncio.create_task(part) for part in parts]
            try:
                await next(asyncio.as_completed(tasks))
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
