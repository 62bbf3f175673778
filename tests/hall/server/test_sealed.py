"""Crawls an event as each role, looking for any trace of a puzzle or of a solver's sheet."""

import json
import re

import aiohttp

from hall.server.routes import ROUTES
from tests.hall.server import careers, returned, rules
from tests.hall.server.hall import photo, running

PICTURES = b"<svg", b"\xff\xd8\xff", b"\x89PNG", b"%PDF", b"data:image"
QUERIES = "round=1&entrant=1&item=1&scan=1&table=1&name=sheets.pdf&desk=1&desks=1"


def traces(hall):
    """Each row of each puzzle's clues and answer."""
    puzzles = hall.server.state.puzzles.values()
    grids = [it for puzzle in puzzles for it in re.findall(r"'''(.*?)'''", puzzle.text, re.S)]
    rows = {"".join(row.split()) for grid in grids for row in grid.splitlines()}
    return {row.encode() for row in rows if len(row) >= 8 and len(set(row)) > 1}


async def crawl(hall, who):
    """The addresses at which this role finds a picture or a puzzle's text."""
    numbers = hall.server.state.puzzles
    queue = {rules.path_of(it, n) for it in ROUTES if it.method == "GET" for n in numbers}
    queue |= {"/pages/../../config/examples/tapa.toml", "/event.toml", "/tapa.toml", "/events.db"}
    rows, seen, found = traces(hall), {"/api/schema"}, set()
    while queue := queue - seen:
        seen.add(path := queue.pop())
        if who not in (None, "director") and not path.startswith("/api"):
            continue
        if path in rules.SOCKETS:
            body = await _first_messages(hall, who, path)
        else:
            status, body = await hall.ask(who, "GET", path if "?" in path else f"{path}?{QUERIES}")
            assert status != 429
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        packed = re.sub(rb"\s|\\n", b"", body)
        pictured = path.startswith("/api") and any(it in body for it in PICTURES)
        if pictured or any(row in packed for row in rows):
            found.add(path.partition("?")[0])
        queue |= {it.decode() for it in re.findall(rb'"(/api/[^"]+)"', body)}
    return found


async def _first_messages(hall, who, path):
    if path in ("/api/station", "/api/camera"):  # These only answer.
        return b""
    try:
        async with hall.session.ws_connect(path, headers=hall.headers(who)) as socket:
            heard = (await socket.receive()).data
            return heard if isinstance(heard, bytes) else heard.encode()
    except aiohttp.WSServerHandshakeError:
        return b""


async def test_only_the_director_reaches_what_is_sealed(tmp_path):
    folder = careers.write_careers(tmp_path / "event")
    (folder / "sheets.pdf").write_bytes(b"%PDF-1.4")
    async with running(folder) as hall:
        await rules.sign_in_everyone(hall)
        await hall.do("director", "start", round="1")
        await returned.file_readings(hall.server, folder)
        assert traces(hall)
        for who in rules.ANYONE - {"director", "stranger"}:
            assert await crawl(hall, who) == set(), who

        # A heat that starts unopened shows its first puzzle to the audience, and no other.
        await hall.do("director", "start", heat="final")
        await hall.wait(1000)
        await hall.do("director", "raise_hand", heat="final", competitor=1)
        await hall.upload(photo(), competitor=1)
        first = hall.server.state.heats["final"].puzzles[0]
        clues, solution = (f"/api/reached/{first}/{it}.svg" for it in ("clues", "solution"))
        allowed = {"audience": {clues}, "commentator": {clues, solution}}
        for who in rules.HOLDERS - {"director"}:
            assert await crawl(hall, who) == allowed.get(who, set()), who
        assert await crawl(hall, "director") >= {
            *(f"/api/setup/puzzles/{n}.svg" for n in hall.server.state.puzzles),
            *("/api/scans/1/photo", "/api/scans/1/reading.svg", "/api/setup/pdf"),
            f"/api/puzzles/{first}/solution.svg",
        }
