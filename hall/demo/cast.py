"""Gives the simulated people their devices, and lets them play."""

import asyncio
from collections.abc import Coroutine
from contextlib import closing

import aiohttp

from hall.demo import officials, paper
from hall.demo.commentary import commentate, race_time
from hall.demo.desk import run_desk
from hall.demo.floor import Floor
from hall.demo.marking_room import mark_round
from hall.demo.query import query_minor_mistake
from hall.demo.round import sit_round
from hall.demo.seeding import draw_ladder
from hall.demo.staff import Staff
from hall.workers.pool import Pool
from judge.roles import Role


async def play(floor: Floor) -> None:
    """Play from wherever the log has got to, until the places are final."""
    async with aiohttp.ClientSession(floor.server.url) as session:
        with closing(Pool(1, paper.prepare)) as pencils:
            with floor.server.hold():
                staff = await Staff.arrive(floor.server, session, pencils)
            await _until_one_ends(
                _championship(floor, staff) if floor.state.rounds else _heat(floor, staff),
                officials.watch_consoles(floor, staff.director),
            )


async def _championship(floor: Floor, staff: Staff) -> None:
    for round_ in floor.state.rounds.values():
        if not round_.finalised:
            await sit_round(floor, staff, round_)
        await mark_round(floor, staff, round_)
        await query_minor_mistake(floor, staff, round_)
    for key in await draw_ladder(floor, staff):
        floor.heat_id = key
        if floor.heat.started_at is None:
            floor.say(f"\n{floor.heat.name}")
            for lane in floor.heat.lanes.values():
                name = floor.state.name_of(lane.competitor)
                floor.say(f"{race_time(lane.start_ms):>6}  {name:<14} starts")
        await _heat(floor, staff)


async def _heat(floor: Floor, staff: Staff) -> None:
    with floor.server.hold():
        desks = {
            lane.competitor: (
                await staff.device(Role.PROCTOR, lane.desk),
                await staff.device(Role.STATION, lane.desk),
            )
            for lane in floor.heat.lanes.values()
        }
    await _until_one_ends(
        officials.direct(floor, staff.director),  # The only one that ends.
        officials.judge(floor, staff.judge),
        floor.keep_pace(),
        commentate(floor),
        *(run_desk(floor, number, *pair, staff.pencils) for number, pair in desks.items()),
    )


async def _until_one_ends(*parts: Coroutine[None, None, None]) -> None:
    tasks = [asyncio.create_task(part) for part in parts]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
