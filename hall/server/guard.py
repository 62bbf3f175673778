"""The one way in. A route cannot be declared without saying which roles may use it."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aiohttp import web
from aiohttp.typedefs import Handler

from hall.access.tokens import token_hash
from hall.cameras.studio import Cameras
from hall.server import limits, running
from hall.server.gallery import Gallery, Look
from hall.server.intake import Intake
from hall.server.live import LiveEvent
from hall.server.refusals import Refused
from hall.stacks.inbox import Inbox
from hall.workers.local import LocalWorkers
from judge.roles import PUBLIC, Actor, Role
from judge.service import JudgeService

ANYONE = frozenset({Role.PUBLIC})
ANY_TOKEN = frozenset(Role) - {Role.PUBLIC, Role.SERVER}


@dataclass(frozen=True)
class Hall:
    """What the routes share."""

    live: LiveEvent
    gallery: Gallery
    service: JudgeService
    workers: LocalWorkers
    intake: Intake
    inbox: Inbox
    cameras: Cameras
    url: Callable[[], str]
    requests: limits.Rate = field(default_factory=limits.requests)
    uploads: limits.Seats = field(default_factory=limits.uploads)
    own_uploads: limits.Seats = field(default_factory=limits.own_uploads)
    filming: limits.Seats = field(default_factory=limits.cameras)


@dataclass(frozen=True)
class Visit(Look):
    hall: Hall
    actor: Actor

    def still_admitted(self) -> None:
        """A token may be replaced while its request's body is arriving."""
        _actor(self.hall, self.request)

    async def body(self, limit: int, seconds: float) -> bytes:
        too_large = Refused(413, f"the limit is {limit:,} bytes")
        if (self.request.content_length or 0) > limit:
            raise too_large
        body = bytearray()
        async with asyncio.timeout(seconds):
            async for chunk in self.request.content.iter_any():
                body += chunk
                if len(body) > limit:
                    raise too_large
        self.still_admitted()
        return bytes(body)

    async def json(self) -> Any:
        return parse_json(await self.body(limits.JSON_BYTES, limits.JSON_S))

    def number(self, name: str) -> int:
        return int(self.request.match_info[name])


class Route(NamedTuple):
    method: str
    path: str
    roles: Collection[Role]
    handle: Callable[[Visit], Awaitable[web.StreamResponse]]


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Refused(400, "that is not JSON, or is nested too deeply") from None


def guarded(hall: Hall, routes: Collection[Route]) -> list[web.RouteDef]:
    return [web.route(it.method, it.path, _guarded(hall, it)) for it in routes]


def _guarded(hall: Hall, route: Route) -> Handler:
    async def handle(request: web.Request) -> web.StreamResponse:
        actor = PUBLIC
        if Role.PUBLIC not in route.roles:
            actor = _actor(hall, request)
            if actor.role not in route.roles:
                raise Refused(403, f"that is not for the {actor.role} role")
            hall.requests.spend(actor.grant)
            running.favour(request)
        return await route.handle(Visit(hall.gallery, request, hall, actor))

    return handle


def _actor(hall: Hall, request: web.Request) -> Actor:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":  # A browser's websocket can set no header but this one.
        token = request.headers.get("Sec-WebSocket-Protocol", "").partition(",")[2]
    grant = hall.live.state.tokens.get(token_hash(token.strip()))
    if grant is None:
        raise Refused(401, "this link is not valid; ask the director for a new one")
    return grant.actor
