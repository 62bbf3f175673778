"""The simulated director at the screens' switches. A person at the director's desk takes over."""

import asyncio
from itertools import cycle
from typing import NoReturn

from hall.demo.device import Device
from hall.demo.floor import SHOW_SPEED, Floor
from judge.playoff.heat import Status
from judge.playoff.ranking import standings
from judge.results.ceremony import RevealPlace
from judge.results.show import Announce, ClearAnnouncement, CueScene, Scene, ShowMistakes

AUDIENCE = "Audience"
"""The label of the audience screen whose link is printed."""
_SHOTS = (0, 2, 4, 1, 0, 3, 1)
"""How many of the leaders it shows in turn. 0 means every desk."""
_SHOT_S = 14
_READING_S = 6


async def cue(floor: Floor, director: Device, scene: Scene, table: str = "") -> None:
    if not floor.person_directing:
        await director.send(CueScene(scene=scene, table=table))


async def present(floor: Floor, director: Device, scene: Scene, table: str = "") -> None:
    """Put a scene on every screen for long enough to read it."""
    await cue(floor, director, scene, table)
    await floor.linger(_READING_S)


async def announce(floor: Floor, director: Device, text: str, for_ms: int = 0) -> None:
    if not floor.person_directing:
        for_ms = for_ms or round(_READING_S * 1000 * min(floor.speed, SHOW_SPEED))
        await director.send(Announce(text=text, for_ms=max(1000, for_ms)))


async def reveal_podium(floor: Floor, director: Device, table: str) -> None:
    if not floor.person_directing:
        await director.send(ClearAnnouncement())
    await cue(floor, director, Scene.PODIUM, table)
    for place in (3, 2, 1):
        await floor.linger(_READING_S / 2)
        await director.send(RevealPlace(table=table, place=place))
    await floor.linger(_READING_S)


async def cut_between_desks(floor: Floor, director: Device) -> NoReturn:
    shots = cycle(_SHOTS)
    while True:
        await asyncio.sleep(_SHOT_S)
        if not floor.filming or floor.person_directing:
            continue
        count = next(shots)
        now = floor.server.now()
        racing = [
            lane
            for heat in floor.heats
            for lane in (heat.lanes[row.competitor] for row in standings(heat, now))
            if heat.status(lane, now) in (Status.SOLVING, Status.JUDGING)
        ]
        if count in (1, 2):  # A pencil makes a better close-up than a sheet that waits.
            racing.sort(key=lambda lane: lane.open_attempt is not None)
        desks = tuple(sorted(lane.desk for lane in racing[:count]))
        await director.send(CueScene(screen=AUDIENCE, scene=Scene.DESKS, desks=desks))
        await director.send(ShowMistakes(shown=True))
