"""Commands from consoles."""

from aiohttp import web

from hall.server.guard import Visit
from hall.server.refusals import Refused
from judge.championship.access import GrantAccess, ReplaceToken
from judge.championship.catalogue import parse_command
from judge.championship.corrections import CorrectPuzzle, UndoCorrection
from judge.championship.messages import Command
from judge.championship.permissions import Forbidden
from judge.championship.scans import SubmitScan
from judge.refusal import Refusal

_OWN_ROUTES: dict[type[Command], str] = {
    # These name a hash, which only the server may vouch for.
    SubmitScan: "/api/scans",
    GrantAccess: "/api/devices",
    ReplaceToken: "/api/devices",
    # These are applied only as they were previewed.
    CorrectPuzzle: "/api/corrections",
    UndoCorrection: "/api/corrections",
}


async def command(visit: Visit) -> web.StreamResponse:
    key, given = visit.key(), await read_command(visit)
    if route := _OWN_ROUTES.get(type(given)):
        raise Refused(403, f"use {route} for that")
    visit.hall.live.execute(given, visit.actor, key)
    return web.json_response({"ok": True})


async def read_command(visit: Visit) -> Command:
    data = await visit.json()
    try:
        return parse_command(data, visit.actor.role)
    except Forbidden:
        raise
    except Refusal as refusal:
        raise Refused(400, str(refusal)) from None
