"""Commands from consoles."""

from aiohttp import web

from hall.server import limits
from hall.server.guard import Visit
from hall.server.refusals import Refused
from judge.championship.access import GrantAccess, ReplaceToken
from judge.championship.catalogue import parse_command
from judge.championship.scans import SubmitScan
from judge.refusal import Refusal

# These name a hash, which only the server may vouch for.
_OWN_ROUTES = {SubmitScan: "/api/scans", GrantAccess: "/api/devices", ReplaceToken: "/api/devices"}


async def command(visit: Visit) -> web.StreamResponse:
    key = visit.request.headers.get("Idempotency-Key", "")
    if not (0 < len(key) <= limits.KEY_LENGTH and key.isascii() and key.isprintable()):
        raise Refused(400, f"give an Idempotency-Key of up to {limits.KEY_LENGTH} ASCII characters")
    data = await visit.json()
    try:
        given = parse_command(data)
    except Refusal as refusal:
        raise Refused(400, str(refusal)) from None
    for kind, route in _OWN_ROUTES.items():
        if isinstance(given, kind):
            raise Refused(403, f"use {route} for that")
    visit.hall.live.execute(given, visit.actor, key)
    return web.json_response({"ok": True})
