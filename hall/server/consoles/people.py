"""The director's list of people, and imports into it."""

import asyncio

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from display.views.people import people_view
from hall.folder.event import event_ages
from hall.folder.import_report import ImportReport, import_report
from hall.folder.importing import plan_import
from hall.folder.tables.problems import each_of
from hall.folder.tables.roster.reader import parse_roster
from hall.folder.tables.table import MOST_BYTES
from hall.server import limits
from hall.server.consoles.commands import previewed
from hall.server.guard import Route, Visit
from judge.engine.actors import DIRECTORS
from judge.files.text import ENCODINGS, is_code_page
from judge.refusal import Refusal


class Problems(TypedDict):
    problems: list[str]
    encodings: dict[str, str]


class Report(Problems, ImportReport):
    """With any problems, only those and the encodings are sent."""

    preview: str


class _Choices(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(default="the file", max_length=255)
    replace: bool = False
    new_teams: bool = False
    encoding: str = ""


async def overview(visit: Visit) -> web.StreamResponse:
    return web.json_response(people_view(visit.hall.live.state))


async def import_file(visit: Visit) -> web.StreamResponse:
    """A faulty file is an answer, not a failure: its problems are the preview."""
    live = visit.hall.live
    asked = _Choices.model_validate(dict(visit.request.query))
    with visit.hall.own_uploads.taken(visit.actor.grant):
        data = await visit.body(MOST_BYTES, limits.UPLOAD_S)
        encodings = ENCODINGS  # A wrong guess may be why the file cannot be read.
        try:
            ages = event_ages(live.ledger.folder)
            roster = await asyncio.to_thread(
                parse_roster, data, asked.name, ages, None, asked.encoding
            )
            if not (asked.encoding or is_code_page(roster.table.encoding)):
                encodings = {}
            planned = plan_import(
                live.state, roster, replace=asked.replace, new_teams=asked.new_teams
            )
        except Refusal as refusal:
            problems = [str(it) for it in each_of(refusal)]
            return web.json_response(Problems(problems=problems, encodings=encodings))
    report = import_report(live.state, planned)
    preview = await previewed(visit, planned.command)
    return web.json_response(
        Report(problems=[], encodings=encodings, preview=preview["id"], **report)
    )


ROUTES = (
    Route("GET", "/api/people", DIRECTORS, overview),
    Route("POST", "/api/people/import", DIRECTORS, import_file),
)
