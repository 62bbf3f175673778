"""The one way in. A route cannot be declared without saying which roles may use it."""

import asyncio
import codecs
import logging
import ssl
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic_core import from_json

from hall.paper.keys import Keys
from hall.paper.stacks.inbox import Inbox
from hall.server import limits
from hall.server.access.tokens import token_hash
from hall.server.cameras.studio import Cameras
from hall.server.dealing import Dealer
from hall.server.live import LiveEvent
from hall.server.refusals import Refused
from hall.server.scans.intake import Intake
from hall.server.scans.stations import Stations
from hall.server.spectators.public import Public, PublicRequest
from hall.server.takeover import Takeover
from hall.workers.local import Workers
from judge.engine.actors import PUBLIC, Actor, Role
from scanner.station import CLAIM

if TYPE_CHECKING:
    from hall.server.tunnel import Session, Tunnel

ANYONE = frozenset({Role.PUBLIC})
ANY_TOKEN = frozenset(Role) - {Role.PUBLIC, Role.SERVER}
DEVICES = ANY_TOKEN - {Role.COMPETITOR}
"""Those with a feed of their own. Competitors follow the public one."""
NUMBER = "[0-9]{1,9}"
"""The pattern in a path of what `Visit.number` reads."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hall:
    """What the routes share."""

    live: LiveEvent
    public: Public
    keys: Keys
    workers: Workers
    intake: Intake
    inbox: Inbox
    stations: Stations
    cameras: Cameras
    url: Callable[[], str]
    """What devices' links start with."""
    slip_url: Callable[[], str]
    """And competitors' links."""
    tls: ssl.SSLContext | None
    takeover: Takeover | None = None
    dealer: Dealer = field(default_factory=Dealer)
    tunnels: dict[tuple[int, str], "Session"] = field(default_factory=dict)
    """By the grant that opened each, and its id."""
    reading: dict[object, tuple[int, int]] = field(default_factory=dict)
    """The steps done and to do of a booklet, by the grant that handed it in."""
    requests: limits.Rate = field(default_factory=limits.requests)
    competitors: limits.Turns = field(default_factory=limits.Turns)
    uploads: limits.Seats = field(default_factory=limits.uploads)
    own_uploads: limits.Seats = field(default_factory=limits.own_uploads)
    filming: limits.Seats = field(default_factory=limits.cameras)
    failed_logins: limits.Rate = field(default_factory=limits.failed_logins)
    warnings: limits.Rate = field(default_factory=limits.warnings)


@dataclass(frozen=True)
class Visit(PublicRequest):
    hall: Hall
    actor: Actor
    tunnel: "Tunnel | None" = None
    """What stands in for the websocket, if the browser cannot open one."""

    def still_admitted(self) -> None:
        """A token may be replaced while its request's body is arriving."""
        _actor(self.hall, self.request)

    async def body(self, limit: int, seconds: float) -> bytes:
        too_large = Refused(413, f"the limit is {limit:,} bytes")
        if (self.request.content_length or 0) > limit:
            raise too_large
        body = bytearray()
        async with asyncio.timeout(seconds):
            while chunk := await self.chunk():
                body += chunk
                if len(body) > limit:
                    raise too_large
        self.still_admitted()
        return bytes(body)

    async def chunk(self) -> bytes:
        """Empty at the body's end."""
        async with asyncio.timeout(limits.STALL_S):
            return await self.request.content.readany()

    @contextmanager
    def uploading(self) -> Iterator[None]:
        """A device's first upload always has a place, however slow the others' are."""
        hall, grant = self.hall, self.actor.grant
        shared = hall.uploads.taken() if grant in hall.own_uploads else nullcontext()
        with hall.own_uploads.taken(grant), shared:
            yield

    async def between_verdicts(self) -> None:
        """Await this before working out whole standings, which would make a verdict late."""
        ledger = self.hall.live.ledger
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.GIVE_WAY_S):
                while (due := ledger.state.next_due()) is not None:
                    if (wait := ledger.clock.real_seconds_until(due)) > limits.LONG_WORK_S:
                        break
                    await asyncio.sleep(wait + limits.BROADCAST_S)
        self.still_admitted()

    def key(self) -> str:
        key, most = self.request.headers.get("Idempotency-Key", ""), limits.KEY_LENGTH
        if not (0 < len(key) <= most and key.isascii() and key.isprintable()):
            raise Refused(400, f"give an Idempotency-Key of up to {most} ASCII characters")
        return key

    async def json(self) -> Any:
        return parse_json(await self.body(limits.JSON_BYTES, limits.JSON_S))

    def asked(self, name: str) -> int:
        """A whole number in the query, or 0."""
        text = self.request.query.get(name, "0")
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Refused(400, f"{name} must be a whole number")
        return int(text)

    def number(self, name: str) -> int:
        return int(self.request.match_info[name])


class Route(NamedTuple):
    method: str
    path: str
    roles: Collection[Role]
    handle: Callable[[Visit], Awaitable[web.StreamResponse]]


def parse_json(text: str | bytes) -> Any:
    """Unlike the json module, this takes no NaN and no half of a character, which no log holds."""
    too_deep = Refused(400, f"JSON may be nested {limits.JSON_DEPTH} deep")
    raw = text.encode(errors="replace") if isinstance(text, str) else text
    try:
        data = from_json(raw.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise too_deep from None
        raise Refused(400, f"that is not JSON: {error}") from None
    if raw.count(b"[") + raw.count(b"{") > limits.JSON_DEPTH and _depth(data) > limits.JSON_DEPTH:
        raise too_deep
    return data


def _depth(data: object) -> int:
    if isinstance(data, dict):
        data = list(data.values())
    return 1 + max(map(_depth, data), default=0) if isinstance(data, list) else 0


def guarded(hall: Hall, routes: Collection[Route]) -> list[web.RouteDef]:
    return [web.route(it.method, it.path, _guarded(hall, it)) for it in routes]


def _guarded(hall: Hall, route: Route) -> Handler:
    async def handle(request: web.Request) -> web.StreamResponse:
        actor = PUBLIC
        if hall.takeover:
            hall.takeover.hear(request.headers.get(CLAIM, ""))
        if Role.PUBLIC not in route.roles:
            actor = _signed_in(hall, request)
            hall.requests.spend(actor.grant)
            if actor.role not in route.roles:
                raise Refused(403, f"that is not for the {actor.role} role")
            if route.method != "GET":
                hall.live.require_folder()
        visit = Visit(hall.public, request, hall, actor)
        if actor.role is Role.COMPETITOR:
            hall.competitors.rate.spend(actor.grant)
        # A command's body may come slowly, so it must not hold a turn.
        if actor.role is Role.COMPETITOR and route.method == "GET":
            async with hall.competitors.turn():
                visit.still_admitted()
                response = await route.handle(visit)
        else:
            response = await route.handle(visit)
        if hall.takeover and not response.prepared:
            response.headers[CLAIM] = hall.takeover.claim
        return response

    return handle


def _signed_in(hall: Hall, request: web.Request) -> Actor:
    """Only failures count against an address, and only failures are held to that count."""
    try:
        return _actor(hall, request)
    except Refused:
        try:
            hall.failed_logins.spend(request.remote)
        except Refused:
            with suppress(Refused):
                hall.warnings.spend()
                _log.warning("Links that are not valid keep coming from %s.", request.remote)
            raise
        raise


def _actor(hall: Hall, request: web.Request) -> Actor:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":  # A browser's websocket can set no header but this one.
        token = request.headers.get("Sec-WebSocket-Protocol", "").partition(",")[2]
    grant = hall.live.state.tokens.get(token_hash(token.strip()))
    if grant is None:
        raise Refused(401, "this link is not valid; ask the director for a new one")
    return grant.actor
