"""SVG answers. They are drawn off the loop, where a verdict may be due."""

import asyncio
from collections.abc import Callable
from typing import TypeVarTuple

from aiohttp import web

from display.views.overlay import solved
from hall.server.guard import Visit
from hall.server.refusals import Refused

_Args = TypeVarTuple("_Args")
_SOLUTION_WAIT_S = 15


async def drawn(draw: Callable[[*_Args], str], *args: *_Args) -> web.StreamResponse:
    svg = await asyncio.to_thread(lambda: draw(*args))
    return web.Response(text=svg, content_type="image/svg+xml")


async def drawn_solved(visit: Visit, puzzle: int) -> web.StreamResponse:
    """The caller has checked that this visitor may see the solution."""
    keys = visit.hall.keys
    answer = await keys.solution(puzzle, _SOLUTION_WAIT_S)
    keyless = visit.hall.live.state.puzzles[puzzle].awaits_key
    if answer is None and not (keyless or keys.puzzle(puzzle).published_solution()):
        raise Refused(503, "the solver has not found that solution")
    return await drawn(solved, keys.puzzle(puzzle), answer or {})
