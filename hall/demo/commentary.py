"""The race in the terminal. Like the stage screen, it tells only of released verdicts."""

from typing import NoReturn

from hall.demo.floor import Floor
from judge.playoff.heat import Attempt


async def commentate(floor: Floor) -> NoReturn:
    attempts = floor.state.attempts
    told = {number for number, attempt in attempts.items() if attempt.correct is not None}
    while True:
        await floor.server.changed()
        for number, attempt in attempts.items():
            if attempt.correct is not None and number not in told:
                told.add(number)
                floor.say(_news(floor, attempt))


def exact_face(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


def _news(floor: Floor, attempt: Attempt) -> str:
    heat, state = floor.state.heats[attempt.heat], floor.state
    number, title = heat.puzzles.index(attempt.puzzle) + 1, state.puzzles[attempt.puzzle].title
    outcome = "correct" if attempt.correct else "handed back"
    if attempt.correct and number == len(heat.puzzles):
        outcome = "correct, and finishes"
    name = state.name_of(attempt.competitor)
    when = exact_face(heat.due_ms(attempt) + attempt.lost_ms)
    return f"{when:>6}  {name:<14} {number}. {title}: {outcome}"
