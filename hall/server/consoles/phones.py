"""What a device asks before it trusts a server."""

from aiohttp import web
from cryptography.hazmat.primitives.serialization import Encoding

from hall.server.access.authority import OwnTls
from hall.server.guard import ANYONE, Route, Visit
from hall.server.refusals import Refused
from scanner.station import CLAIM_ROUTE


async def authority(visit: Visit) -> web.StreamResponse:
    tls = visit.hall.tls
    if not isinstance(tls, OwnTls) or tls.authority is None:
        raise Refused(404, "this server has made no certificate, so there is nothing to install")
    # By this type, phones offer to install it.
    return web.Response(
        body=tls.authority.public_bytes(Encoding.DER), content_type="application/x-x509-ca-cert"
    )


async def claim(visit: Visit) -> web.StreamResponse:
    """Every answer has it in a header."""
    return web.json_response({"ok": True})


ROUTES = (
    Route("GET", "/authority.crt", ANYONE, authority),
    Route("GET", CLAIM_ROUTE, ANYONE, claim),
)
