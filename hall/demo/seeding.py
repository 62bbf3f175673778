"""From the last round to the ladder."""

from hall.demo.floor import Floor
from hall.demo.staff import Staff
from judge.playoff.drawing import BreakSeedingTie, DrawPlayoff
from judge.playoff.qualifying import begun, playoff_plan, seeding, warnings


async def draw_ladder(floor: Floor, staff: Staff) -> list[str]:
    """Draw once nothing is left to warn of, and name the heats. Ties go by reference number."""
    state = floor.state
    if not begun(state):
        told: list[str] = []
        while found := warnings(state, seeding(state), floor.server.now()):
            for warning in found:
                if warning not in told:
                    floor.say(f"The draw waits. {warning}")
            told = found
            await floor.beat()
        while ties := seeding(state).ties:
            await staff.director.require(BreakSeedingTie(order=tuple(sorted(ties[0]))))
        await staff.director.require(DrawPlayoff())
    return [stage.id for stage in playoff_plan(state).stages]
