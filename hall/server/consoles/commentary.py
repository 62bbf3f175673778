"""What audience screens and the commentator fetch."""

from aiohttp import web
from typing_extensions import TypedDict

from display.views.commentary import Earlier, Unsealed, clues, form, reached, unsealed
from display.views.race import shown_heat
from hall.server.consoles.drawings import drawn, drawn_solved
from hall.server.guard import NUMBER, Route, Visit
from hall.server.refusals import Refused
from judge.engine.actors import Role
from judge.playoff.heat import Heat
from judge.results.freeze import published

_COMMENTATORS = {Role.COMMENTATOR, Role.DIRECTOR}
_AUDIENCE = _COMMENTATORS | {Role.AUDIENCE}


class Puzzles(TypedDict):
    heat: str | None
    puzzles: list[Unsealed | None]
    """Each is null until a finalist reaches it."""


class Commentary(Puzzles):
    form: list[list[Earlier]]


def _puzzles(visit: Visit, heat: Heat) -> list[Unsealed | None]:
    known = reached(heat, visit.hall.live.now())
    return [unsealed(n, visit.hall.keys.puzzle(n)) if n in known else None for n in heat.puzzles]


async def audience(visit: Visit) -> web.StreamResponse:
    heat = shown_heat(visit.hall.live.state)
    puzzles = _puzzles(visit, heat) if heat else []
    return web.json_response(Puzzles(heat=heat.id if heat else None, puzzles=puzzles))


async def commentary(visit: Visit) -> web.StreamResponse:
    state = visit.hall.live.state
    heat = shown_heat(state)
    if heat is None:
        return web.json_response(Commentary(heat=None, puzzles=[], form=[]))
    results = published(state)
    return web.json_response(
        Commentary(
            heat=heat.id,
            puzzles=[
                shown and shown | {"solution": f"/api/reached/{number}/solution.svg"}
                for number, shown in zip(heat.puzzles, _puzzles(visit, heat), strict=True)
            ],
            form=[form(state, results, heat, number) for number in heat.puzzles],
        )
    )


def _reached_puzzle(visit: Visit) -> int:
    live, number = visit.hall.live, visit.number("puzzle")
    if not any(number in reached(heat, live.now()) for heat in live.state.heats.values()):
        raise Refused(403, "no finalist has reached that puzzle")
    return number


async def clues_picture(visit: Visit) -> web.StreamResponse:
    puzzle = visit.hall.keys.puzzle(_reached_puzzle(visit))
    return await drawn(clues, puzzle)


async def solution_picture(visit: Visit) -> web.StreamResponse:
    return await drawn_solved(visit, _reached_puzzle(visit))


ROUTES = (
    Route("GET", "/api/audience", _AUDIENCE, audience),
    Route("GET", "/api/commentary", _COMMENTATORS, commentary),
    Route("GET", f"/api/reached/{{puzzle:{NUMBER}}}/clues.svg", _AUDIENCE, clues_picture),
    Route("GET", f"/api/reached/{{puzzle:{NUMBER}}}/solution.svg", _COMMENTATORS, solution_picture),
)
