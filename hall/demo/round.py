"""A round in the hall: the director starts its clock, and a proctor taps each raised arm."""

from hall.demo.booklets import booklet
from hall.demo.commentary import exact_face
from hall.demo.floor import Floor
from hall.demo.staff import Staff
from judge.engine.actors import Role
from judge.engine.clock import Phase, Start
from judge.rounds.finishing import DeclareFinished, HandInPhase, SettleFinishTime
from judge.rounds.round import Round


async def sit_round(floor: Floor, staff: Staff, round_: Round) -> None:
    state, plan = floor.state, round_.plan
    proctor = await staff.device(Role.PROCTOR)
    floor.say(f"\nRound {plan.id}, {plan.name}: {exact_face(plan.length_ms)}")
    if round_.phase is Phase.READY:
        await staff.director.require(Start(round=plan.id))
    elif round_.phase is Phase.PAUSED:
        floor.say("The round is paused. Resume it on the director's page.")
    for ms, entrant, phase in _arms(floor, round_):
        at = await _moment(floor, round_, ms)
        if at is None:
            break
        handed = round_.booklets.get(entrant)
        with floor.server.hold():
            if phase < round_.phases:
                if not handed or len(handed.handed_ms) < phase:
                    await proctor.send(
                        HandInPhase(round=plan.id, entrant=entrant, phase=phase, tapped_at=at)
                    )
            elif not handed or handed.finished_ms is None:
                await proctor.send(DeclareFinished(round=plan.id, entrant=entrant, tapped_at=at))
                # On a fast clock, a few real milliseconds make a late tap.
                if entrant in round_.booklets and round_.booklets[entrant].doubted:
                    await staff.judge.send(
                        SettleFinishTime(round=plan.id, entrant=entrant, accept=True)
                    )
                floor.say(f"{exact_face(ms):>6}  {state.name_of(entrant):<14} finished")
    await floor.until(lambda: round_.phase is Phase.ENDED)


def _arms(floor: Floor, round_: Round) -> list[tuple[int, int, int]]:
    """When each entrant hands in each phase, in order."""
    arms = []
    for entrant in floor.state.entrants(round_):
        finished_ms = booklet(floor.script, floor.state, round_, entrant).finished_ms
        for phase in range(1, round_.phases + bool(finished_ms)):
            ms = (finished_ms or round_.plan.length_ms) * phase // round_.phases
            arms.append((ms, entrant, phase))
    return sorted(arms)


async def _moment(floor: Floor, round_: Round, ms: int) -> int | None:
    """Wait for a round time, and give it on the event's clock. None if the round is cut short."""
    await floor.until(
        lambda: round_.ended_at is not None or round_.round_ms(floor.server.now()) >= ms
    )
    now = floor.server.now() if round_.ended_at is None else round_.ended_at
    since_ms = round_.round_ms(now) - ms
    return now - since_ms if since_ms >= 0 else None
