"""A real server on a real folder, with a clock that the test moves."""

import asyncio
import re
import shutil
import uuid
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from unittest.mock import patch

import aiohttp

from hall.bundled import example_path
from hall.folder.new import PRESETS
from hall.log.clock import TimeSource
from hall.server import serve
from judge.puzzles.formats import parse
from judge.puzzles.reading import SheetCode
from scanner.sheets import Heading, Sheet
from scanner.simulation import print_page, simulate
from tests.judge.race import latest

HEAT = "playoff"
ROLES = ("director", "judge", "proctor", "station")
CODE = 77
ANYONES = SheetCode(event=CODE, puzzle=1, revision=1)
"""The code on a sheet that names nobody, as a winner's does."""


def make_event(folder):
    """The GP play-off, cut down to two puzzles."""
    shutil.copytree(PRESETS / "gp-2018", folder)
    for genre in ("tapa", "slitherlink"):
        shutil.copy(example_path(genre), folder / f"{genre}.toml")
    event = folder / "event.toml"
    puzzles = 'puzzles = ["tapa.toml", "slitherlink.toml"]'
    event.write_text(re.sub(r"puzzles = \[[^]]*\]", puzzles, event.read_text("utf-8")), "utf-8")
    return folder


@cache
def photo(code=ANYONES, right=True, seed=1, last=False):
    """A simulated photo of the first puzzle's sheet. A wrong one lacks its first or last marks."""
    board = parse(example_path("tapa").read_text("utf-8"))
    template = board.puzzle.template()
    answer = board.answer
    if not right:
        kept = slice(-12) if last else slice(12, None)
        answer = {name: dict(list(marks.items())[kept]) for name, marks in answer.items()}
    sheet = Sheet(template, Heading("Tapa", "Shade."), code)
    return simulate(print_page(sheet), template, answer, seed, device="steady")


class Time:
    def __init__(self):
        self.ms = 0
        self.source = TimeSource(
            lambda: self.ms * 10**6, lambda: (10**12 + self.ms) * 10**6, boot=lambda: "first"
        )


class Hall:
    def __init__(self, server, session, time, tokens):
        self.server, self.session, self.time, self.tokens = server, session, time, tokens

    def headers(self, who):
        return {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}

    async def ask(self, who, method, path, headers=None, **request):
        headers = self.headers(who) | (headers or {})
        async with self.session.request(method, path, headers=headers, **request) as response:
            is_json = response.content_type == "application/json"
            return response.status, await (response.json() if is_json else response.read())

    async def send(self, who, kind, key=None, **fields):
        headers = {"Idempotency-Key": key or uuid.uuid4().hex}
        return await self.ask(who, "POST", "/api/commands", headers, json={"kind": kind, **fields})

    async def do(self, who, kind, **fields):
        assert await self.send(who, kind, **fields) == (200, {"ok": True})

    async def undo(self, who, kind):
        """Take back the latest event of this kind that still stands."""
        await self.do(who, "undo", step=latest(self.server.state, kind).id)

    async def recall(self, who, key):
        headers = {"Idempotency-Key": uuid.uuid4().hex}
        return await self.ask(who, "POST", "/api/recall", headers, json={"key": key})

    async def preview(self, kind, **fields):
        return await self.ask("director", "POST", "/api/previews", json={"kind": kind, **fields})

    async def confirm(self, shown, **more):
        """Gives a new preview if that one is stale."""
        asked = {"preview": shown["id"], **more}
        status, answer = await self.ask("director", "POST", "/api/confirm", json=asked)
        assert status == 200, answer
        return answer["stale"]

    async def upload(self, picture, who="station", **label):
        return await self.ask(who, "POST", "/api/scans", params=label, data=picture)

    def photo(self, competitor=1, **how):
        """Of the first puzzle, on the sheet that was printed for them."""
        return photo(self.server.state.sheet_code(competitor, 1), **how)

    async def start(self):
        await self.do("director", "open_puzzles", heat=HEAT)
        await self.do("director", "start", heat=HEAT, countdown_ms=0)
        await self.wait(200_000)

    async def hand(self, competitor=1):
        await self.do("proctor", "raise_hand", heat=HEAT, competitor=competitor)

    async def wait(self, ms):
        self.time.ms += ms
        with self.server.hold():  # Makes the server look at its deadlines again.
            pass
        for _ in range(5):
            await asyncio.sleep(0)

    def connect(self, who):
        return self.session.ws_connect("/api/feed" if who else "/feed", headers=self.headers(who))

    async def view(self, who=None):
        async with self.connect(who) as socket:
            return (await socket.receive_json())["view"]

    async def lane(self, who=None):
        return (await self.view(who))["heat"]["lanes"][0]

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await self.server.changed()


@asynccontextmanager
async def running(folder, time=None, tokens=None, **options):
    time = time or Time()
    async with AsyncExitStack() as stack:
        with patch("secrets.randbelow", return_value=CODE - 1):  # So that photos can be reused.
            server = await stack.enter_async_context(
                serve(folder, workers=1, source=time.source, **options)
            )
        session = await stack.enter_async_context(aiohttp.ClientSession(server.url))
        tokens = tokens or {role: (await server.grant(role, role)).token for role in ROLES}
        yield Hall(server, session, time, tokens)
