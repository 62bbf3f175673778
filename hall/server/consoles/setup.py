"""The Setup page's routes for what a command cannot do alone: proofs, files and printing."""

import asyncio
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TypeVar

from aiohttp import web
from typing_extensions import TypedDict

from display.svg import svg
from display.views.overlay import as_read
from display.views.setup import Printing, setup_view
from display.views.waiting import counted
from hall.folder.edits import Edits
from hall.folder.event import not_taken_up, sift
from hall.folder.proofs import Proofs
from hall.folder.tables.problems import each_of
from hall.folder.uploads import Description, Offered, described, uploaded
from hall.paper.printing.runs import PAPERS, Played, stale_papers, stale_sheets, to_come, unprinted
from hall.paper.printing.solved import solved
from hall.paper.printing.wanted import Wanted, print_from_log, report_on_trial
from hall.server import limits
from hall.server.guard import NUMBER, Hall, Route, Visit
from hall.server.refusals import Refused
from hall.workers.process import Worker, WorkerFailure
from judge.engine.actors import DIRECTORS, SERVER
from judge.puzzles import formats
from judge.puzzles.genres import KEYED
from judge.puzzles.genres.keyed.answer_key import AnswerKey
from judge.refusal import Refusal
from judge.setup.programme import AlreadyStarted
from judge.setup.puzzles import PutPuzzle
from judge.state import State

PROOF_S = 60
PRINT_S = 900
TRIAL_BYTES = 100 << 20

_Result = TypeVar("_Result")


class Pdf(TypedDict):
    name: str
    advice: str


class SetupAnswer(TypedDict):
    problems: list[str]
    notices: list[str]
    files: list[Pdf]


async def overview(visit: Visit) -> web.StreamResponse:
    state, folder = visit.hall.live.state, visit.hall.live.ledger.folder

    def printed(played: Played) -> Printing:
        short = unprinted(folder, state, played)
        return {
            "printed": "no" if not short.ever else "stale" if short.parts else "yes",
            "own_booklet": short.own_booklet,
        }

    stale = [
        f"{played.timing.name} at {counted(len(short.holders), 'desk')}"
        for played, short in stale_sheets(folder, state)
    ]
    stale += [
        PAPERS[what] + (f" for {played.timing.name}" if played else "")
        for what, played in stale_papers(state, *to_come(state))
    ]
    return web.json_response(setup_view(state, printed, stale))


def _answer(
    folder: Path, problems: list[Refusal], notices: list[str], files: Sequence[Pdf] = ()
) -> web.Response:
    """A refusal is an answer here, not a failure. Files are named from the folder."""
    causes = [str(it) for found in problems for it in each_of(found)]
    causes, notices = (
        [it.replace(f"{folder}{os.sep}", "") for it in lines] for lines in (causes, notices)
    )
    return web.json_response(SetupAnswer(problems=causes, notices=notices, files=list(files)))


def _proofs(hall: Hall) -> Proofs:
    return Proofs(hall.live.ledger.folder, PROOF_S, provers=1)  # The other cores are for scans.


def snapshot(state: State) -> State:
    """For a thread, since the loop may change these tables meanwhile."""
    tables = "competitors", "teams", "listed", "files", "puzzles", "booklets", "printed"
    return replace(state, **{name: dict(getattr(state, name)) for name in tables})  # type: ignore[arg-type]


async def _take_up_files(hall: Hall) -> tuple[list[Refusal], list[str]]:
    """Gives the edits that were refused, and what the organiser should be told."""
    live, before = hall.live, snapshot(hall.live.state)
    try:
        edits = await asyncio.to_thread(Edits, live.ledger.folder, before, _proofs(hall))
    except Refusal as refusal:
        return [refusal], []
    if (live.state.programme, live.state.people_changed) != (
        before.programme,
        before.people_changed,
    ):
        return [Refusal("the event was changed while its files were being read; try again")], []
    sifted = sift(live.state, edits)
    live.execute_all(sifted.commands, SERVER)
    hall.keys.solve_ahead()
    return sifted.refused, sifted.notices


async def read_again(visit: Visit) -> web.StreamResponse:
    async with visit.hall.live.preparing:
        return _answer(visit.hall.live.ledger.folder, *await _take_up_files(visit.hall))


async def _put(visit: Visit, make: Callable[[State, Proofs], PutPuzzle]) -> web.StreamResponse:
    live = visit.hall.live
    async with live.preparing:
        try:
            command = await asyncio.to_thread(make, snapshot(live.state), _proofs(visit.hall))
            old = live.state.puzzles.get(command.puzzle.number)
            live.execute(command, visit.actor)
        except Refused:
            raise
        except Refusal as refusal:
            cause = re.sub(
                "(pass )?--genre",
                lambda it: "choose its genre" if it[1] else "the genre",
                refusal.cause,
            )
            return _answer(live.ledger.folder, [Refusal(cause, line=refusal.line)], [])
    visit.hall.keys.solve_ahead()
    changed = old and old.fingerprint != command.puzzle.fingerprint
    notices = [f"{command.puzzle.title} has changed: print its sheets again."] if changed else []
    return _answer(live.ledger.folder, [], notices)


async def add_puzzle(visit: Visit) -> web.StreamResponse:
    offered = Offered.model_validate(dict(visit.request.query))
    with visit.hall.own_uploads.taken(visit.actor.grant):
        body = await visit.body(formats.LARGEST_FILE, limits.UPLOAD_S)
        return await _put(visit, lambda state, proofs: uploaded(state, proofs, offered, body))


def _puzzle(visit: Visit) -> int:
    if (number := visit.number("puzzle")) not in visit.hall.live.state.puzzles:
        raise Refused(404, "there is no such puzzle")
    return number


async def describe_puzzle(visit: Visit) -> web.StreamResponse:
    number = _puzzle(visit)
    asked = Description.model_validate_json(await visit.body(formats.LARGEST_FILE, limits.UPLOAD_S))
    return await _put(visit, lambda state, proofs: described(state, proofs, number, asked))


async def puzzle_picture(visit: Visit) -> web.StreamResponse:
    number = _puzzle(visit)

    def drawn() -> str:
        puzzle = visit.hall.keys.puzzle(number)
        drawing = puzzle.drawing()
        if isinstance(puzzle, AnswerKey) and puzzle.printed_picture():
            answers = {str(n): it for n, it in enumerate(puzzle.solution, 1)}
            return as_read(puzzle, answers.get(visit.request.query.get("key", ""), {}))
        if puzzle.id == KEYED:
            keys = {str(n): it for n, it in enumerate(solved(puzzle, {}), 1)}
            drawing = keys.get(visit.request.query.get("key", ""), drawing)
        return svg(drawing.shapes, drawing.bounds, "#ffffff")

    return web.Response(text=await asyncio.to_thread(drawn), content_type="image/svg+xml")


async def in_a_process(
    doing: str,
    job: Callable[..., _Result],
    *arguments: object,
    progress: Callable[..., None] | None = None,
) -> _Result:
    worker = Worker(None)  # No verdict waits for another process.
    try:
        result: _Result = await asyncio.to_thread(worker.call, job, arguments, PRINT_S, progress)
    except WorkerFailure as failure:
        raise Refusal(f"{doing} stopped: {failure}") from None
    finally:
        worker.stop()
    return result


async def take_trial(visit: Visit) -> web.StreamResponse:
    """The body is one file after another. The query has each one's `name` and `size`."""
    live, query = visit.hall.live, visit.request.query
    names, sizes = query.getall("name", []), query.getall("size", [])
    with visit.hall.own_uploads.taken(visit.actor.grant):
        body = await visit.body(TRIAL_BYTES, limits.UPLOAD_S)
    ends = [0, *accumulate(int(it) for it in sizes if re.fullmatch("[0-9]{1,9}", it))]
    if not names or len(names) != len(ends) - 1 or ends[-1] != len(body):
        raise Refused(400, "give each file's name and size")
    files = [(name, body[a:b]) for name, (a, b) in zip(names, pairwise(ends), strict=True)]
    async with live.preparing:
        try:
            trial = await in_a_process("reading the trial", report_on_trial, files)
        except Refusal as problem:
            return _answer(live.ledger.folder, [problem], [])
    live.execute(trial, SERVER)
    return _answer(live.ledger.folder, [], [])


async def print_papers(visit: Visit) -> web.StreamResponse:
    """The files stay in the event's folder, where the command line would put them."""
    wanted, live = Wanted.model_validate(await visit.json()), visit.hall.live
    folder, wanted = live.ledger.folder, wanted.model_copy(update={"url": visit.hall.slip_url()})
    if misfit := wanted.misfit():
        raise Refused(400, misfit.replace("--", ""))
    async with live.preparing:
        refused, notices = await _take_up_files(visit.hall)
        if faults := [it for it in refused if not isinstance(it, AlreadyStarted)]:
            return _answer(folder, faults, notices)
        notices += [line for it in refused for line in not_taken_up(it)]
        try:
            saved, said = await in_a_process("printing", print_from_log, folder, wanted)
        except Refusal as problem:
            return _answer(folder, [problem], notices)
    live.execute_all([run for it in saved for run in it.runs], SERVER)
    live.grant_slip_links()
    files = [Pdf(name=it.path.name, advice=it.advice) for it in saved]
    return _answer(folder, [], notices + said, files=files)


async def download(visit: Visit) -> web.StreamResponse:
    """A request only picks from the folder's PDFs, so no path can lead elsewhere."""
    found = {path.name: path for path in visit.hall.live.ledger.folder.glob("*.pdf")}
    if not (path := found.get(visit.request.query.get("name", ""))):
        raise Refused(404, "that file has not been printed")
    return web.FileResponse(path, headers={"Content-Type": "application/pdf"})


_PUZZLE = f"/api/setup/puzzles/{{puzzle:{NUMBER}}}"
ROUTES = (
    Route("GET", "/api/setup", DIRECTORS, overview),
    Route("POST", "/api/setup/read", DIRECTORS, read_again),
    Route("POST", "/api/setup/puzzles", DIRECTORS, add_puzzle),
    Route("POST", _PUZZLE, DIRECTORS, describe_puzzle),
    Route("GET", f"{_PUZZLE}.svg", DIRECTORS, puzzle_picture),
    Route("POST", "/api/setup/print", DIRECTORS, print_papers),
    Route("POST", "/api/setup/trial", DIRECTORS, take_trial),
    Route("GET", "/api/setup/pdf", DIRECTORS, download),
)
