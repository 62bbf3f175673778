"""A finalist's desk: the proctor records each raised hand, and the station sends its photo."""

from typing import NoReturn

from hall.demo.device import Device
from hall.demo.floor import Floor, needs_photo
from hall.demo.paper import PHOTO_LIMIT_S, photo_of
from hall.workers.pool import Pool
from judge.engine.clock import Phase
from judge.playoff.hands import RaiseHand
from judge.playoff.heat import Attempt, Lane, Status

_FILMED_SCANS = 3
"""While the cameras film, one sheet in so many is scanned from the frame that they offer."""
_OFFER_WAIT_S = 3


async def run_desk(
    floor: Floor, competitor: int, proctor: Device, station: Device, pencils: Pool
) -> NoReturn:
    while True:
        heat = floor.heat_of(competitor)
        lane = heat.lanes[competitor]
        if attempt := lane.open_attempt:
            if floor.filming and not attempt.scans and attempt.number % _FILMED_SCANS == 1:
                await station.accept_offer(attempt, _OFFER_WAIT_S)
            if needs_photo(attempt):
                await station.upload(await _photo(floor, attempt, pencils), attempt)
        elif (
            heat.phase is Phase.RUNNING and heat.status(lane, floor.server.now()) is Status.SOLVING
        ):
            await _raise_hand_if_done(floor, lane, proctor)
        await floor.beat()


async def _raise_hand_if_done(floor: Floor, lane: Lane, proctor: Device) -> None:
    heat = floor.heat_of(lane.competitor)
    puzzle = heat.puzzle_of(lane)
    assert puzzle is not None
    work_ms = floor.script.next_turn(floor.state, lane.competitor, puzzle).work_ms
    done_at = heat.clock_at(floor.began_ms(lane) + work_ms)
    if done_at is None or floor.server.now() < done_at:
        return
    with floor.server.hold():  # On a fast clock, the request's few milliseconds make a late tap.
        tapped_at = max(done_at, floor.server.now() - heat.settings.late_tap_ms)
        await proctor.send(
            RaiseHand(heat=heat.id, competitor=lane.competitor, puzzle=puzzle, tapped_at=tapped_at)
        )


async def _photo(floor: Floor, attempt: Attempt, pencils: Pool) -> bytes:
    sheet = floor.sheet(attempt.competitor, attempt.puzzle)
    text = floor.state.puzzles[attempt.puzzle].text
    turn = floor.script.turn_of(floor.state, attempt)
    return await pencils.run(PHOTO_LIMIT_S, photo_of, sheet, text, turn, len(attempt.scans))
