"""A desk camera and an audience screen, as a test holds them."""

import asyncio
import json
from contextlib import asynccontextmanager
from functools import cache

from aiohttp import WSMsgType

from hall.bundled import example_path
from judge.puzzles.formats import parse
from judge.puzzles.reading import SheetCode
from scanner.sheets import Heading, Sheet
from scanner.simulation import Writer, print_page
from scanner.simulation.desk import Desk

PATIENCE_S = 120


@cache
def board(genre):
    return parse(example_path(genre).read_text("utf-8"))


@cache
def page(genre, code=None):
    heading = Heading(genre.title(), "Solve it.")
    return print_page(Sheet(board(genre).puzzle.template(), heading, code or SheetCode()))


@cache
def desk(genre="tapa", extra=None, code=None, **options):
    """Every sheet lies in the same place. `extra` is a cell that is shaded by mistake."""
    answer = board(genre).answer
    if extra:
        answer = {"shade": {**answer["shade"], extra: 1}}
    template = board(genre).puzzle.template()
    return Desk(page(genre, code), template, answer, 1, Writer(tool="soft-pencil"), **options)


class Camera:
    def __init__(self, socket):
        self.socket = socket

    async def send(self, frame):
        await self.socket.send_bytes(frame)
        return await self.socket.receive_json(timeout=PATIENCE_S)

    async def film(self, frame, until):
        """`until` is given each answer, and may be a coroutine function."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                answer = await self.send(frame())
                done = until(answer)
                if await done if asyncio.iscoroutine(done) else done:
                    return answer


@asynccontextmanager
async def camera(hall, number=1, who="station"):
    path = f"/api/camera?desk={number}"
    async with hall.session.ws_connect(path, headers=hall.headers(who)) as socket:
        yield Camera(socket)


class Screen:
    def __init__(self):
        self.told, self.pictures = [], []

    @property
    def latest(self):
        return self.told[-1] if self.told else {}


@asynccontextmanager
async def screen(hall, role="audience", desks="1"):
    hall.tokens[role] = hall.tokens.get(role) or (await hall.server.grant(role, role)).token
    seen = Screen()

    async def listen(socket):
        async for message in socket:
            if message.type is WSMsgType.BINARY:
                seen.pictures.append((seen.latest["puzzle"], message.data))
            elif (told := json.loads(message.data))["type"] == "desk":
                seen.told.append(told)

    path = f"/api/desks?desks={desks}"
    async with hall.session.ws_connect(path, headers=hall.headers(role)) as socket:
        listening = asyncio.create_task(listen(socket))
        try:
            yield seen
        finally:
            listening.cancel()
