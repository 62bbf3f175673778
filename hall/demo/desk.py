"""A finalist's desk: the proctor records each raised hand, and the station sends its photo."""

from typing import NoReturn

from hall.demo.device import Device
from hall.demo.floor import Floor, needs_photo
from hall.demo.paper import PHOTO_LIMIT_S, photo_of
from hall.workers.pool import Pool
from judge.championship.hands import RaiseHand
from judge.playoff.attempt import Attempt
from judge.playoff.heat import Lane, Phase, Status


async def run_desk(
    floor: Floor, competitor: int, proctor: Device, station: Device, pencils: Pool
) -> NoReturn:
    while True:
        heat = floor.heat
        lane = heat.lanes[competitor]
        if attempt := lane.open_attempt:
            if needs_photo(attempt):
                await station.upload(await _photo(floor, attempt, pencils), attempt)
        elif (
            heat.phase is Phase.RUNNING and heat.status(lane, floor.server.now()) is Status.SOLVING
        ):
            await _raise_hand_if_done(floor, lane, proctor)
        await floor.beat()


async def _raise_hand_if_done(floor: Floor, lane: Lane, proctor: Device) -> None:
    heat = floor.heat
    puzzle = heat.puzzle_of(lane)
    assert puzzle is not None
    began_ms = lane.start_ms
    if lane.attempts:
        began_ms = heat.due_ms(lane.attempts[-1]) + lane.attempts[-1].lost_ms
    work_ms = floor.script.next_turn(floor.state, lane.competitor, puzzle).work_ms
    done_at = heat.clock_at(began_ms + work_ms)
    if done_at is None or floor.server.now() < done_at:
        return
    with floor.server.hold():  # On a fast clock, the request's few milliseconds make a late tap.
        tapped_at = max(done_at, floor.server.now() - heat.settings.late_tap_ms)
        await proctor.send(
            RaiseHand(heat=heat.id, competitor=lane.competitor, puzzle=puzzle, tapped_at=tapped_at)
        )


async def _photo(floor: Floor, attempt: Attempt, pencils: Pool) -> bytes:
    sheet = floor.sheet(attempt)
    text = floor.state.puzzles[attempt.puzzle].text
    turn = floor.script.turn_of(floor.state, attempt)
    return await pencils.run(PHOTO_LIMIT_S, photo_of, sheet, text, turn, len(attempt.scans))
