"""Gives the simulated people their devices, and lets them play."""

import asyncio
from collections.abc import Coroutine
from contextlib import closing

import aiohttp

from hall.demo import officials, paper, screens
from hall.demo.cameras import film
from hall.demo.commentary import commentate, exact_face
from hall.demo.desk import run_desk
from hall.demo.floor import Floor
from hall.demo.marking_room import mark_round
from hall.demo.query import query_minor_mistake
from hall.demo.round import sit_round
from hall.demo.seeding import draw, next_heat
from hall.demo.staff import Staff
from hall.workers.pool import Pool
from judge.engine.actors import Role
from judge.engine.clock import Phase
from judge.marking.queries import ReturnBooklets
from judge.results.freeze import FreezeStandings, RevealStandings
from judge.results.ranks import OFFICIAL, TEAMS
from judge.results.show import Scene
from judge.rounds.round import Round

_HUSH_MS = 30_000


async def play(floor: Floor) -> None:
    """Play from wherever the log has got to, until the places are final."""
    async with aiohttp.ClientSession(floor.server.url) as session:
        with closing(Pool(1, paper.prepare)) as pencils:
            with floor.server.hold():
                staff = await Staff.arrive(floor.server, session, pencils)
            await _until_one_ends(
                _championship(floor, staff) if floor.state.playoff.plan else _heat(floor, staff),
                officials.watch_consoles(floor, staff.director),
            )


async def _championship(floor: Floor, staff: Staff) -> None:
    state, director = floor.state, staff.director
    for round_ in state.rounds.values():
        await _round(floor, staff, round_)
    if state.frozen:
        floor.say("The teams' podium is revealed, place by place.")
        await screens.reveal_podium(floor, director, TEAMS)
        await director.send(RevealStandings())
        await screens.present(floor, director, Scene.TEAMS)
    await draw(floor, staff)
    while key := await next_heat(floor, staff):
        floor.heat_id = key
        if floor.heat.started_at is None:
            for heat in floor.heats:
                floor.say(f"\n{heat.name}")
                for lane in heat.lanes.values():
                    name = state.name_of(lane.competitor)
                    floor.say(f"{exact_face(lane.start_ms):>6}  {name:<14} starts")
            await screens.present(floor, director, Scene.LADDER)
        await _heat(floor, staff)
    floor.heat_id = next(reversed([*state.heats]))
    await screens.reveal_podium(floor, director, OFFICIAL)


async def _round(floor: Floor, staff: Staff, round_: Round) -> None:
    director, fresh = staff.director, not round_.finalised
    if round_.phase is Phase.READY:
        if round_ is list(floor.state.rounds.values())[-1]:
            floor.say("\nThe standings are frozen for the last round.")
            await director.send(FreezeStandings())
            await screens.announce(floor, director, "The standings are frozen until the ceremony.")
        await screens.present(floor, director, Scene.SCHEDULE)
    if fresh:
        await screens.cue(floor, director, Scene.AUTO)
        await sit_round(floor, staff, round_)
        await screens.announce(floor, director, "Pencils down. The booklets are being marked.")
    await mark_round(floor, staff, round_)
    with floor.server.hold():  # On a fast clock, the time for queries is over in a moment.
        if round_.returned_at is None:
            await staff.judge.require(ReturnBooklets(round=round_.plan.id))
        await query_minor_mistake(floor, staff, round_)
    if fresh and not floor.state.frozen:
        await screens.present(floor, director, Scene.STANDINGS)


async def _heat(floor: Floor, staff: Staff) -> None:
    director = staff.director
    with floor.server.hold():
        if floor.heat.ended_at is None:
            await screens.cue(floor, director, Scene.AUTO)
        if floor.heat.started_at is None:
            await screens.announce(
                floor, director, "Quiet, please. The finalists are about to start.", _HUSH_MS
            )
        desks = {
            lane.competitor: (
                await staff.device(Role.PROCTOR, lane.desk),
                await staff.device(Role.STATION, lane.desk),
            )
            for heat in floor.heats
            for lane in heat.lanes.values()
        }
    await _until_one_ends(
        officials.direct(floor, director),  # The only one that ends.
        officials.judge(floor, staff.judge),
        floor.keep_pace(),
        commentate(floor),
        screens.cut_between_desks(floor, director),
        film(floor, {number: station for number, (_, station) in desks.items()}),
        *(run_desk(floor, number, *pair, staff.pencils) for number, pair in desks.items()),
    )
    if screens.AUDIENCE in floor.state.show.cues:
        await screens.cue(floor, director, Scene.AUTO)


async def _until_one_ends(*parts: Coroutine[None, None, None]) -> None:
    tasks = [asyncio.create_task(part) for part in parts]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
