"""From the last round to the play-off, and from one of its rounds to the next."""

from hall.demo.floor import Floor
from hall.demo.staff import Staff
from judge.playoff.drawing import BreakSeedingTie, DrawPlayoff
from judge.playoff.picking import PickPuzzle, picks_due
from judge.playoff.qualifying import begun, seeding, warnings


async def draw(floor: Floor, staff: Staff) -> None:
    """Draw once nothing is left to warn of. Ties go by reference number."""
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


async def next_heat(floor: Floor, staff: Staff) -> str | None:
    """The first that has no result, once its puzzle is picked. None when all have one."""
    state = floor.state
    waiting = [it.match for it in state.playoff.lineups(state.heats) if it.places is None]
    if not waiting:
        return None
    for pick in picks_due(state):
        if pick.turn == waiting[0].turn:
            puzzle = floor.script.dice("pick", pick.turn).choice(pick.left)
            await staff.director.send(PickPuzzle(turn=pick.turn, puzzle=puzzle))
            title = state.puzzles[state.playoff.picks[pick.turn]].title
            floor.say(f"\n{pick.name}: {state.name_of(pick.picker)} picks {title}.")
    return waiting[0].id
