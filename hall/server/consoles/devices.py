"""Routes that tell a device who it is, and let the director hand out and stop tokens."""

from typing import Annotated, NotRequired

from aiohttp import web
from pydantic import BaseModel, ConfigDict, StringConstraints
from typing_extensions import TypedDict

from hall.folder.slip_links import PAGE, SlipLinks
from hall.server.access.devices import hand_out
from hall.server.access.tokens import Pass
from hall.server.guard import ANY_TOKEN, NUMBER, Route, Visit
from judge.engine.actors import DIRECTORS, Role
from judge.people.access import RevokeAccess, token_hash
from judge.refusal import Refusal


class Device(TypedDict):
    id: int
    role: Role
    label: str
    desks: list[int]
    event: NotRequired[int]
    """With `id`, it names this device under any of its links."""
    """Empty means all."""


class Link(TypedDict):
    id: int
    link: str
    qr: str


class _Wanted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    role: Role
    label: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    desks: tuple[int, ...] = ()
    replaces: int | None = None
    team: int | None = None
    competitor: int | None = None


async def me(visit: Visit) -> web.StreamResponse:
    actor = visit.actor
    return web.json_response(
        Device(
            id=actor.grant,
            role=actor.role,
            label=actor.label,
            desks=list(actor.desks),
            event=visit.hall.live.state.code,
        )
    )


async def add(visit: Visit) -> web.StreamResponse:
    wanted = _Wanted.model_validate(await visit.json())
    live = visit.hall.live
    if wanted.role is Role.COMPETITOR:
        given = _renew_slip_link(visit, wanted.competitor)
    else:
        given = hand_out(
            live.state,
            lambda command: live.execute(command, visit.actor),
            visit.hall.url(),
            **wanted.model_dump(exclude={"competitor"}),
            tls=visit.hall.tls,
        )
    qr = given.qr.svg_data_uri(scale=8, light="#fff")
    return web.json_response(Link(id=given.id, link=given.link, qr=qr))


def _renew_slip_link(visit: Visit, competitor: int | None) -> Pass:
    live = visit.hall.live
    if competitor is None or competitor not in live.state.competitors:
        raise Refusal("a competitor's link must name one of the competitors")
    live.grant_slip_links()  # Else a slip that was just printed would keep its link.
    token, command = SlipLinks(live.ledger.folder, live.state).renewal(competitor)
    live.execute(command, visit.actor)
    return Pass(live.state.tokens[token_hash(token)].number, visit.hall.slip_url() + PAGE, token)


async def remove(visit: Visit) -> web.StreamResponse:
    visit.hall.live.execute(RevokeAccess(grant=visit.number("device")), visit.actor)
    return web.json_response({"ok": True})


ROUTES = (
    Route("GET", "/api/me", ANY_TOKEN, me),
    Route("POST", "/api/devices", DIRECTORS, add),
    Route("DELETE", f"/api/devices/{{device:{NUMBER}}}", DIRECTORS, remove),
)
