"""The simulated judge and director."""

import asyncio
from typing import NoReturn

from hall.demo.device import Device
from hall.demo.floor import Floor, scanned
from hall.server.access.tokens import token_hash
from judge.engine.actors import Role
from judge.engine.clock import Phase, Start
from judge.playoff.deadlines import standing_verdict
from judge.playoff.decisions import DecideSheet, OpenPuzzles
from judge.playoff.lanes import DecideTie
from judge.playoff.ranking import settled, standings

_LOOKING_MS = 8000


async def judge(floor: Floor, console: Device) -> NoReturn:
    """Decide, from what was really drawn, the sheets that need a judge.

    A sheet that the scanner passes is left alone, so a wrong pass would be released and counted.
    """
    while True:
        for attempt in floor.open_attempts():
            heat = floor.state.heats[attempt.heat]
            undecided = attempt.open and standing_verdict(heat, attempt) is None
            seen = floor.pressing(attempt) or floor.server.now() >= attempt.hand_at + _LOOKING_MS
            if undecided and scanned(attempt) and seen and not floor.person_judging:
                right = floor.script.turn_of(floor.state, attempt).right
                await console.send(DecideSheet(attempt=attempt.number, correct=right))
        await floor.beat()


async def watch_consoles(floor: Floor, director: Device) -> NoReturn:
    """Of the simulated people, only this director has a feed open."""
    own = floor.state.tokens[token_hash(director.token)].number
    while True:
        async for view in director.views():
            there = {it["role"] for it in view["devices"] if it["connected"] and it["id"] != own}
            floor.watched = bool(there & {Role.AUDIENCE, Role.COMMENTATOR})
            floor.person_directing = Role.DIRECTOR in there
            person = Role.JUDGE in there
            if person != floor.person_judging:
                floor.person_judging = person
                floor.say(
                    "The judge's console is open: the sheets are yours until you close it."
                    if person
                    else "The simulated judge has the console again."
                )
        await asyncio.sleep(1)


async def direct(floor: Floor, console: Device) -> None:
    """Start the race, and return when its places are final. A tie goes to the better seed."""
    heat = floor.heat
    if not heat.opened:
        await console.send(OpenPuzzles(heat=heat.id))
    if heat.phase is Phase.READY:
        await console.send(Start(heat=heat.id))
    elif heat.phase is Phase.PAUSED:
        floor.say("The race is paused. Resume it on the director's page.")
    for heat in floor.heats:
        while not settled(heat, floor.server.now()) or heat.open_attempts():
            tied = [row for row in standings(heat, floor.server.now()) if row.tied]
            if tied and not heat.open_attempts():
                order = tuple(row.competitor for row in tied if row.place == tied[0].place)
                await console.send(DecideTie(heat=heat.id, order=order))
            await floor.beat()
