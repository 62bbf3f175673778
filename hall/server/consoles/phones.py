"""What only phones need: the authority to trust, and a way to take back a tap made offline."""

from aiohttp import web
from cryptography.hazmat.primitives.serialization import Encoding
from pydantic import BaseModel, ConfigDict

from hall.server.access.authority import OwnTls
from hall.server.guard import ANYONE, Route, Visit
from hall.server.refusals import Refused
from judge.championship.messages import Millis, Number, Text
from judge.championship.playoff.hands import UndoHand
from judge.playoff.attempt import Attempt
from judge.roles import Role

_AHEAD_MS = 1000
"""How far a phone's idea of the event's time may run ahead of the server's."""


class _Tap(BaseModel):
    model_config = ConfigDict(extra="forbid")

    heat: Text
    competitor: Number
    tapped_at: Millis

    def raised(self, hand: Attempt) -> bool:
        if (hand.heat, hand.competitor) != (self.heat, self.competitor):
            return False
        if hand.hand_at == hand.received_at < self.tapped_at:  # It was logged as made on arrival.
            return self.tapped_at - hand.hand_at <= _AHEAD_MS
        return self.tapped_at in (hand.hand_at, hand.claimed_at)


async def authority(visit: Visit) -> web.StreamResponse:
    tls = visit.hall.tls
    if not isinstance(tls, OwnTls) or tls.authority is None:
        raise Refused(404, "this server has made no certificate, so there is nothing to install")
    # By this type, phones offer to install it.
    return web.Response(
        body=tls.authority.public_bytes(Encoding.DER), content_type="application/x-x509-ca-cert"
    )


async def undo_tap(visit: Visit) -> web.StreamResponse:
    """A phone that was offline never learnt its hand's number, so it names the tap."""
    key = visit.key()
    tap, live = _Tap.model_validate(await visit.json()), visit.hall.live
    hands = [it for it in live.state.attempts.values() if tap.raised(it) and not it.void]
    if hands:
        live.execute(UndoHand(attempt=hands[-1].number), visit.actor, key)
    return web.json_response({"ok": True})


ROUTES: tuple[Route, ...] = (
    Route("GET", "/authority.crt", ANYONE, authority),
    Route("POST", "/api/taps/undo", {Role.PROCTOR, Role.DIRECTOR}, undo_tap),
)
