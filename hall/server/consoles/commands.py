"""Commands from consoles, and their previews."""

import secrets

from aiohttp import web
from typing_extensions import TypedDict

from display.views.examples import examples_view
from display.views.history import history
from display.views.preview import Effects, preview_view
from hall.server.guard import ANY_TOKEN, Route, Visit
from hall.server.refusals import Refused
from judge.catalogue import parse_command
from judge.engine.actors import DIRECTORS, Forbidden
from judge.engine.messages import Command, Model, Text
from judge.engine.undo import Undo
from judge.people.access import GrantAccess, ReplaceToken
from judge.playoff.scans import ReferPicture, SubmitScan
from judge.refusal import Refusal
from judge.setup.booklets import PutBooklet
from judge.setup.lists import Revise
from judge.setup.puzzles import PutPuzzle

OWN_ROUTES = {
    # These name a hash, which only the server may vouch for.
    SubmitScan.kind: "/api/scans",
    ReferPicture.kind: "/api/scans",
    GrantAccess.kind: "/api/devices",
    ReplaceToken.kind: "/api/devices",
    PutPuzzle.kind: "/api/setup/puzzles",  # Only the server may vouch for a proof.
    PutBooklet.kind: "/api/setup/booklet",
}
_MOST_PREVIEWS = 50


class Preview(Effects):
    id: str


class Confirmed(TypedDict):
    stale: Preview | None


class _Confirmation(Model):
    preview: Text
    reason: str | None = None
    """For a command that has one. It changes nothing that a preview shows."""


class _Recall(Model):
    key: Text


async def command(visit: Visit) -> web.StreamResponse:
    """A page adds `preview`, and a ruling that would change points or places then waits."""
    key, data, live = visit.key(), await visit.json(), visit.hall.live
    wanted = isinstance(data, dict) and data.pop("preview", False)
    given = _read_command(visit, data)
    fresh = (
        wanted and visit.actor.role in DIRECTORS and not live.ledger.first_event(visit.actor, key)
    )
    if fresh and given.is_ruling(live.state):
        if (shown := await previewed(visit, given))["decisive"]:
            return web.json_response({"ok": False, "preview": shown})
        del live.previews[shown["id"]]
    # A tap cannot be made again, and nobody is watching for the answer to what was held up.
    referring = "held" in visit.request.query or getattr(given, "tapped_at", None) is not None
    live.execute(given, visit.actor, key, referring)
    return web.json_response({"ok": True})


def _read_command(visit: Visit, data: object) -> Command:
    if isinstance(data, dict) and (route := OWN_ROUTES.get(str(data.get("kind")))):
        raise Refused(403, f"use {route} for that")
    try:
        return parse_command(data, visit.actor.role)
    except Forbidden:
        raise
    except Refusal as refusal:
        raise Refused(400, str(refusal)) from None


async def previewed(visit: Visit, command: Command) -> Preview:
    """What it would change, and the id by which to confirm just that."""
    await visit.between_verdicts()
    live, key = visit.hall.live, secrets.token_hex(8)
    view, seal = preview_view(live.state, command, visit.actor, live.now())
    live.previews[key] = command, seal
    if len(live.previews) > _MOST_PREVIEWS:
        del live.previews[next(iter(live.previews))]
    return {**view, "id": key}


async def preview(visit: Visit) -> web.StreamResponse:
    return web.json_response(await previewed(visit, _read_command(visit, await visit.json())))


async def examples(visit: Visit) -> web.StreamResponse:
    given = _read_command(visit, await visit.json())
    if not isinstance(given, Revise):
        raise Refused(400, "that command changes no setting")
    return web.json_response(examples_view(visit.hall.live.state, given))


async def confirm(visit: Visit) -> web.StreamResponse:
    """If the command would now do something else, the answer is a new preview of that."""
    asked, live = _Confirmation.model_validate(await visit.json()), visit.hall.live
    await visit.between_verdicts()
    if live.ledger.first_event(visit.actor, asked.preview):
        return web.json_response(Confirmed(stale=None))
    if asked.preview not in live.previews:
        raise Refusal("that preview is too old; preview it again")
    command, seal = live.previews[asked.preview]
    if preview_view(live.state, command, visit.actor, live.now())[1] != seal:
        return web.json_response(Confirmed(stale=await previewed(visit, command)))
    if asked.reason is not None:
        command = type(command).model_validate({**dict(command), "reason": asked.reason})
    live.execute(command, visit.actor, asked.preview)
    return web.json_response(Confirmed(stale=None))


async def recall(visit: Visit) -> web.StreamResponse:
    """Undo by a command's key, for a device that has not yet heard which step it became."""
    key, live = visit.key(), visit.hall.live
    seq = live.ledger.first_event(visit.actor, _Recall.model_validate(await visit.json()).key)
    if (step := live.state.journal.steps.get(seq or 0)) and not step.undone:
        live.execute(Undo(step=step.id), visit.actor, key, "held" in visit.request.query)
    return web.json_response({"ok": True})


async def steps(visit: Visit) -> web.StreamResponse:
    await visit.between_verdicts()
    live, asked = visit.hall.live, visit.request.query
    sought, before = asked.get("sought", "")[:200], asked.get("before", "")
    return web.json_response(history(live.state, visit.actor, live.now(), sought, before))


ROUTES = (
    Route("GET", "/api/history", DIRECTORS, steps),
    Route("POST", "/api/commands", ANY_TOKEN, command),  # Each command has its own roles.
    Route("POST", "/api/recall", Undo.roles, recall),
    Route("POST", "/api/previews", DIRECTORS, preview),
    Route("POST", "/api/examples", DIRECTORS, examples),
    Route("POST", "/api/confirm", DIRECTORS, confirm),
)
