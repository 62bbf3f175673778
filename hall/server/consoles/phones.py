"""What only phones need: the authority to trust."""

from aiohttp import web
from cryptography.hazmat.primitives.serialization import Encoding

from hall.server.access.authority import OwnTls
from hall.server.guard import ANYONE, Route, Visit
from hall.server.refusals import Refused


async def authority(visit: Visit) -> web.StreamResponse:
    tls = visit.hall.tls
    if not isinstance(tls, OwnTls) or tls.authority is None:
        raise Refused(404, "this server has made no certificate, so there is nothing to install")
    # By this type, phones offer to install it.
    return web.Response(
        body=tls.authority.public_bytes(Encoding.DER), content_type="application/x-x509-ca-cert"
    )


ROUTES = (Route("GET", "/authority.crt", ANYONE, authority),)
