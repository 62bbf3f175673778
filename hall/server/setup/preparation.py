"""Setting an event up, and the check before its start."""

import asyncio
import os
import re
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field

from display.svg import svg
from display.views.waiting import waiting
from hall.folder.editing import EDITS, Address, Append, Edit, edited, free_name, pasted_link
from hall.folder.event_file import EVENT_FILE, read_event_file
from hall.folder.outline import outline
from hall.folder.tables.problems import each_of
from hall.paper.printing.runs import unprinted
from hall.server import limits
from hall.server.guard import Route, Visit
from hall.server.refusals import Refused
from hall.server.setup import press
from hall.server.setup.checks import before_start
from hall.server.setup.revising import take_up, told, write
from judge.puzzles import formats
from judge.puzzles.genres import genre_ids
from judge.refusal import Refusal
from judge.roles import Role

_DIRECTOR = {Role.DIRECTOR}


class _Offered(BaseModel):
    model_config = ConfigDict(extra="forbid")

    at: Address
    file: str = Field(default="", max_length=255)
    """With no file's name, the body is a link."""
    genre: str = Field(default="", max_length=100)
    points: int | None = Field(default=None, ge=0, le=999_999)
    usual_points: int | None = Field(default=None, ge=0, le=999_999)
    """For a puzzle that names none."""


async def desk(visit: Visit) -> web.StreamResponse:
    """What is too costly for the feed, which is built again at every event."""
    live = visit.hall.live
    cameras = sorted(visit.hall.cameras.health().items())
    return web.json_response(
        {
            "waiting": waiting(live.state, live.now()),
            "starts": list(before_start(live.ledger.folder, live.state, live.presence)),
            "cameras": [{"desk": number, "state": state} for number, state in cameras],
        }
    )


async def forget_screen(visit: Visit) -> web.StreamResponse:
    visit.hall.live.presence.forget(visit.request.query.get("name", ""))
    return web.json_response({"ok": True})


async def overview(visit: Visit) -> web.StreamResponse:
    state, folder = visit.hall.live.state, visit.hall.live.ledger.folder
    try:
        event, _ = await asyncio.to_thread(read_event_file, folder)
    except Refusal as refusal:
        return web.json_response({"problems": told(refusal, folder), "event": None})
    shown = outline(event, state)
    for each in shown["lists"] + shown["drawn"]:
        played = (state.rounds if each["kind"] == "rounds" else state.heats).get(each["id"])
        lacking = played and unprinted(folder, state, played)
        each["printed"] = (
            "no" if not (lacking and lacking.ever) else "stale" if lacking.puzzles else "yes"
        )
        each["own_booklet"] = bool(lacking and lacking.own_booklet)
    return web.json_response({"problems": [], "event": shown, "genres": genre_ids()})


async def edit(visit: Visit) -> web.StreamResponse:
    return await _answer(visit, EDITS.validate_python(await visit.json()))


async def read_again(visit: Visit) -> web.StreamResponse:
    return await _answer(visit, None)


async def _answer(visit: Visit, change: Edit | None) -> web.StreamResponse:
    """A refused edit is an answer, not a failure."""
    live, folder = visit.hall.live, visit.hall.live.ledger.folder
    async with live.preparing:
        unplayed = all(
            it.started_at is None and not it.scripts for it in live.state.rounds.values()
        )
        try:
            rewrite = partial(edited, edit=change, renumber=unplayed) if change else None
            notices = await take_up(visit.hall, rewrite)
        except Refusal as refusal:
            problems = [_about(it, folder) for it in each_of(refusal)]
            return web.json_response({"problems": problems if change else told(refusal, folder)})
    return web.json_response({"problems": [], "notices": notices})


async def add_puzzle(visit: Visit) -> web.StreamResponse:
    offered = _Offered.model_validate(dict(visit.request.query))
    live, folder = visit.hall.live, visit.hall.live.ledger.folder
    with visit.hall.own_uploads.taken(visit.actor.grant):
        body = await visit.body(formats.LARGEST_FILE, limits.UPLOAD_S)
        async with live.preparing:
            source, kept = "", False
            try:
                if offered.file:
                    write(folder / (source := free_name(folder, offered.file)), body)
                else:
                    source = pasted_link(body.decode(errors="replace"))
                entry = await asyncio.to_thread(_entry, folder, source, offered)
                await take_up(visit.hall, partial(edited, edit=Append(at=offered.at, entry=entry)))
                kept = True
            except Refusal as refusal:
                problems = [_about(it, folder, source) for it in each_of(refusal)]
                return web.json_response({"problems": problems})
            finally:
                if offered.file and not kept:
                    (folder / source).unlink(missing_ok=True)
    return web.json_response({"problems": []})


def _entry(folder: Path, source: str, offered: _Offered) -> dict[str, Any]:
    genre = offered.genre or None
    parts = formats.load(folder / source if offered.file else source, genre).puzzle.parts()
    points = offered.points
    if points is None and any(part.points is None for part in parts):
        points = offered.usual_points
    return {
        "source": source,
        "genre": genre,
        "points": None if points is None else [points] * len(parts),
    }


def _about(problem: Refusal, folder: Path, source: str = "") -> str:
    """The page shows it beside what was offered, so only another file needs naming."""
    cause = re.sub(r"^link-[0-9a-f]{8} ", "", problem.cause)
    cause = cause.replace("pass --genre", "choose its genre").replace("--genre", "the genre")
    if problem.source == str(folder / source):
        return f"line {problem.line}: {cause}" if problem.line else cause
    in_folder = str(problem.source).startswith(f"{folder}{os.sep}")
    # A line of event.toml would be one of the draft, which nobody can look at.
    return (
        told(problem, folder)[0]
        if in_folder and problem.source != str(folder / EVENT_FILE)
        else cause
    )


async def preview(visit: Visit) -> web.StreamResponse:
    if (number := visit.number("puzzle")) not in visit.hall.live.state.puzzles:
        raise Refused(404, "there is no such puzzle")

    def drawn() -> str:
        drawing = visit.hall.keys.puzzle(number).drawing()
        return svg(drawing.shapes, drawing.bounds, "#ffffff")

    return web.Response(text=await asyncio.to_thread(drawn), content_type="image/svg+xml")


ROUTES = (
    Route("GET", "/api/director", _DIRECTOR, desk),
    Route("DELETE", "/api/director/screen", _DIRECTOR, forget_screen),
    Route("GET", "/api/setup", _DIRECTOR, overview),
    Route("POST", "/api/setup/edit", _DIRECTOR, edit),
    Route("POST", "/api/setup/read", _DIRECTOR, read_again),
    Route("POST", "/api/setup/puzzles", _DIRECTOR, add_puzzle),
    Route("GET", "/api/setup/puzzles/{puzzle:[0-9]{1,9}}.svg", _DIRECTOR, preview),
    Route("POST", "/api/setup/print", _DIRECTOR, press.run),
    Route("GET", "/api/setup/pdf", _DIRECTOR, press.download),
)
