"""Commands from consoles."""

from aiohttp import web

from hall.server.guard import ANY_TOKEN, Route, Visit
from hall.server.refusals import Refused
from judge.championship.catalogue import parse_command
from judge.championship.marking.corrections import CorrectPuzzle, UndoCorrection
from judge.championship.messages import Command
from judge.championship.organising.access import GrantAccess, ReplaceToken
from judge.championship.permissions import Forbidden
from judge.championship.playoff.scans import SubmitScan
from judge.refusal import Refusal

OWN_ROUTES = {
    # These name a hash, which only the server may vouch for.
    SubmitScan.kind: "/api/scans",
    GrantAccess.kind: "/api/devices",
    ReplaceToken.kind: "/api/devices",
    # These are applied only as they were previewed.
    CorrectPuzzle.kind: "/api/corrections",
    UndoCorrection.kind: "/api/corrections",
}


async def command(visit: Visit) -> web.StreamResponse:
    key = visit.key()
    visit.hall.live.execute(await read_command(visit), visit.actor, key)
    return web.json_response({"ok": True})


async def read_command(visit: Visit) -> Command:
    data = await visit.json()
    if isinstance(data, dict) and (route := OWN_ROUTES.get(str(data.get("kind")))):
        raise Refused(403, f"use {route} for that")
    try:
        return parse_command(data, visit.actor.role)
    except Forbidden:
        raise
    except Refusal as refusal:
        raise Refused(400, str(refusal)) from None


ROUTES = (Route("POST", "/api/commands", ANY_TOKEN, command),)  # Each command has its own rule.
