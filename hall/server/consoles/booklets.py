"""The routes for an organiser's own booklet: handing it in, and checking what was found in it."""

import asyncio
import os
import re
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import urlencode

from aiohttp import web
from pydantic import Field
from typing_extensions import TypedDict

from display.views.booklets import (
    BookletToCheck,
    DraftGrid,
    DraftJson,
    Leaf,
    booklet_at,
    checked,
)
from hall.paper.booklets.handed_in import read_booklet, read_key
from hall.server import limits
from hall.server.consoles.commands import Preview, previewed
from hall.server.consoles.setup import SetupAnswer, in_a_process, snapshot
from hall.server.guard import Route, Visit, parse_json
from hall.server.refusals import Refused
from judge.engine.actors import DIRECTORS
from judge.engine.messages import Model
from judge.puzzles import formats
from judge.puzzles.boards.sites import Site, is_edge
from judge.refusal import Refusal
from judge.rounds.plan import RoundPlan
from judge.setup.booklets import PutBooklet
from judge.setup.lists import Revise, SetHeat, SetRound
from judge.setup.pieces import Address, OwnBooklet
from judge.setup.programme import Revised
from judge.setup.settings import ListedHeatSettings, Name, RoundSettings
from judge.state import State

if TYPE_CHECKING:
    from hall.paper.booklets.drafts import Draft

PDF_BYTES = 200 << 20
_PODIUM = 3

_Made = tuple[PutBooklet, list[str]]


class Reading(TypedDict):
    done: int
    steps: int


class BookletAnswer(SetupAnswer):
    at: str
    preview: Preview | None
    """If points or places would change, nothing is done until this is confirmed."""


class _HandedIn(Model):
    at: Address | Literal["rounds", "heats"]
    """Without an id, a new one, for which there are `name` and `minutes`."""
    name: Name | None = None
    minutes: Decimal = Decimal(60)
    booklet: str = Field(default="", max_length=255)
    size: int = Field(default=0, ge=0)
    solutions: str = Field(default="", max_length=255)


def _own(visit: Visit) -> OwnBooklet:
    state, at = visit.hall.live.state, visit.request.query.get("at", "")
    if not (own := booklet_at(state, at)) or at not in dict(state.programme.listings()):
        raise Refused(404, "that round or heat has no booklet of your own")
    return own


def _answer(
    at: str, problems: Sequence[str] = (), notices: Sequence[str] = (), shown: Preview | None = None
) -> web.Response:
    return web.json_response(
        BookletAnswer(problems=[*problems], notices=[*notices], files=[], at=at, preview=shown)
    )


async def _give(visit: Visit, command: PutBooklet, notices: list[str]) -> web.Response:
    live, at = visit.hall.live, command.booklet.at
    if _started(live.state, at):
        if (shown := await previewed(visit, command))["decisive"]:
            return _answer(at, [], notices, shown)
        del live.previews[shown["id"]]
    live.execute(command, visit.actor)
    visit.hall.keys.solve_ahead()
    return _answer(at, [], notices)


def _started(state: State, at: str) -> bool:
    kind, _, key = at.rpartition(".")
    if kind == "rounds":
        return key in state.rounds and state.rounds[key].sat
    return key in state.heats and state.heats[key].started_at is not None


def _new_list(state: State, asked: _HandedIn) -> tuple[Revise | None, str]:
    """The command that makes its round or heat, if that is new, and its address."""
    make: Revise
    if asked.at == "rounds":
        name = asked.name or f"Round {len(state.programme.rounds) + 1}"
        make = SetRound(settings=RoundSettings(name=name, minutes=asked.minutes))
    elif asked.at == "heats":
        finishers = max(1, min(_PODIUM, len(state.competitors)))
        make = SetHeat(settings=ListedHeatSettings(name=asked.name or "Final", finishers=finishers))
    else:
        state.programme.listing(asked.at)
        return None, asked.at
    made = make.revised(state)
    return make, f"{asked.at}.{next(iter(made.rounds or made.heats))}"


async def _receive(visit: Visit, asked: _HandedIn, into: Path) -> list[Path | None]:
    """The body is the booklet and then its solutions. The booklet's name becomes a folder's."""
    stem = re.sub(r"[^\w-]+", " ", asked.booklet.rpartition(".")[0])[:50].strip()
    if re.fullmatch(r"|printed|con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE):
        stem = "booklet"
    (into / "with").mkdir()
    paths = into / f"{stem}.pdf", into / "with" / "solutions.pdf"
    with paths[0].open("wb") as first, paths[1].open("wb") as second:
        while chunk := await visit.chunk():
            own = asked.size - first.tell()
            first.write(chunk[:own])
            second.write(chunk[own:])
            if max(asked.size, second.tell()) > PDF_BYTES:
                raise Refused(413, f"a PDF's limit is {PDF_BYTES >> 20} MB")
        if first.tell() != asked.size:
            raise Refused(400, "the booklet did not arrive whole; try again")
    visit.still_admitted()
    return [paths[0] if asked.booklet else None, paths[1] if asked.solutions else None]


async def hand_in(visit: Visit) -> web.StreamResponse:
    asked, hall = _HandedIn.model_validate(dict(visit.request.query)), visit.hall
    live, grant = hall.live, visit.actor.grant
    if not (asked.booklet or (asked.solutions and booklet_at(live.state, asked.at))):
        raise Refused(400, "choose the booklet's PDF")

    def progress(done: int, steps: int) -> None:
        hall.reading[grant] = done, steps

    with hall.own_uploads.taken(grant), tempfile.TemporaryDirectory() as into:
        paths = await _receive(visit, asked, Path(into))
        async with live.preparing:
            try:
                at = _new_list(live.state, asked)[1]
                command, notices = await in_a_process(
                    "reading", read_booklet, live.ledger.folder, at, *paths, progress=progress
                )
                make, still = _new_list(live.state, asked)
                if still != at:
                    raise Refusal("the event was changed meanwhile; try again")
                if make is None:
                    return await _give(visit, command, notices)
                live.execute_all([make, command], visit.actor)
            except Refusal as refusal:
                cause = str(refusal).replace(f"{live.ledger.folder}{os.sep}", "")
                for path, name in zip(paths, (asked.booklet, asked.solutions), strict=True):
                    cause = cause.replace(str(path), name) if path else cause
                return _answer(asked.at, [cause])
            finally:
                hall.reading.pop(grant, None)
    hall.keys.solve_ahead()
    return _answer(at, [], notices)


async def reading(visit: Visit) -> web.StreamResponse:
    done, steps = visit.hall.reading.get(visit.actor.grant, (0, 0))
    return web.json_response(Reading(done=done, steps=steps))


@lru_cache(maxsize=16)
def _leaves(folder: Path, own: OwnBooklet, solutions: bool) -> list[Leaf]:
    from hall.paper.booklets.drafting import page_sizes

    if not (pdf := own.solutions if solutions else own.pdf):
        return []
    route = f"/api/setup/booklet/page?{urlencode({'at': own.at, 'pdf': pdf})}&page="
    sizes = enumerate(page_sizes(folder, own, solutions))
    return [{"width": w, "height": h, "picture": f"{route}{page}"} for page, (w, h) in sizes]


def _flat(site: Site) -> list[int]:
    return [*site[0], *site[1]] if is_edge(site) else [*site]


def _draft_view(state: State, draft: "Draft") -> DraftJson:
    puzzle, solution = state.puzzles[draft.puzzle], draft.solution
    grid: DraftGrid | None = None
    if it := draft.grid:
        walls = [*map(_flat, it.walls)]
        grid = {"box": it.box, "rows": it.rows, "columns": it.columns, "walls": walls}
    return {
        "puzzle": draft.puzzle,
        "digest": puzzle.text_digest,
        "title": draft.title,
        "points": draft.points,
        "checked": checked(draft.piece(), puzzle),
        "doubts": [*draft.doubts],
        "area": {"page": draft.page or 0, "box": draft.area} if draft.area else None,
        "grid": grid,
        "layers": [
            {
                "kind": it.kind,
                "need": it.need,
                "marks": [{"site": _flat(site), "value": value} for site, value in it.marks],
            }
            for it in draft.layers
        ],
        "unsure": [*map(_flat, draft.unsure)],
        "solution": {"page": solution.page, "box": solution.box} if solution else None,
        "joined": draft.joined,
        "attached": draft.attached,
    }


async def overview(visit: Visit) -> web.StreamResponse:
    own, live = _own(visit), visit.hall.live
    state, last = snapshot(live.state), next(live.state.journal.latest(), None)
    ours = last and isinstance(last.event, Revised) and own.name in last.event.booklets
    listing, started = state.programme.listing(own.at), _started(state, own.at)

    def view() -> BookletToCheck:
        from hall.paper.booklets.drafting import drafts_of

        files = own.model_copy(update={"pieces": ()})
        return {
            "name": listing.name,
            "scored": isinstance(listing, RoundPlan),
            "started": started,
            "pages": _leaves(live.ledger.folder, files, False),
            "solutions": _leaves(live.ledger.folder, files, True),
            "drafts": [_draft_view(state, it) for it in drafts_of(state, own.name)],
            "step": last.id if last and ours else None,
        }

    return web.json_response(await asyncio.to_thread(view))


async def page(visit: Visit) -> web.StreamResponse:
    own, pdf, number = _own(visit), visit.request.query.get("pdf", ""), visit.asked("page")
    if pdf not in (own.pdf, own.solutions):
        raise Refused(404, "that PDF has been replaced")

    def drawn() -> bytes:
        from hall.paper.booklets.drafting import page_picture

        return page_picture(visit.hall.live.ledger.folder, own, number, pdf != own.pdf)

    return web.Response(body=await asyncio.to_thread(drawn), content_type="image/png")


async def _amend(
    visit: Visit, make: Callable[[Path, State, str, int], Awaitable[_Made]]
) -> web.StreamResponse:
    """The query names the `puzzle`, unless it is new, with the `digest` of what was looked at."""
    live, number = visit.hall.live, visit.asked("puzzle")
    async with live.preparing:
        own, puzzle = _own(visit), live.state.puzzles.get(number)
        try:
            if number and (not puzzle or puzzle.text_digest != visit.request.query.get("digest")):
                raise Refusal("that puzzle has changed meanwhile; look at it again")
            made = await make(live.ledger.folder, snapshot(live.state), own.name, number)
            return await _give(visit, *made)
        except Refusal as refusal:
            return _answer(own.at, [re.sub("(pass )?--genre", "choose its genre", refusal.cause)])


async def change(visit: Visit) -> web.StreamResponse:
    asked: Any = parse_json(await visit.body(formats.LARGEST_FILE, limits.UPLOAD_S))
    if not isinstance(asked, dict):
        raise Refused(400, "a change is a JSON object")

    def make(folder: Path, state: State, name: str, puzzle: int) -> _Made:
        from hall.paper.booklets import drafting

        wanted = drafting.Change.model_validate({**asked, "puzzle": puzzle or None})
        return drafting.change(folder, state, name, wanted)

    return await _amend(visit, lambda *given: asyncio.to_thread(make, *given))


async def attach(visit: Visit) -> web.StreamResponse:
    """With no `file` named, the body is a link."""
    file, genre = (visit.request.query.get(it, "")[:255] for it in ("file", "genre"))
    body = await visit.body(formats.LARGEST_FILE, limits.UPLOAD_S)

    def make(folder: Path, state: State, name: str, puzzle: int) -> _Made:
        from hall.paper.booklets import drafting

        return drafting.attach(folder, state, name, puzzle, body, file, genre)

    return await _amend(visit, lambda *given: asyncio.to_thread(make, *given))


async def read_again(visit: Visit) -> web.StreamResponse:
    return await _amend(
        visit, lambda folder, _, *given: in_a_process("reading", read_key, folder, *given)
    )


ROUTES = (
    Route("POST", "/api/setup/booklet", DIRECTORS, hand_in),
    Route("GET", "/api/setup/booklet/reading", DIRECTORS, reading),
    Route("GET", "/api/setup/booklet", DIRECTORS, overview),
    Route("GET", "/api/setup/booklet/page", DIRECTORS, page),
    Route("POST", "/api/setup/booklet/change", DIRECTORS, change),
    Route("POST", "/api/setup/booklet/attach", DIRECTORS, attach),
    Route("POST", "/api/setup/booklet/key", DIRECTORS, read_again),
)
