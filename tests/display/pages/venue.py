"""The real server on a small event, with a clock that moves only when the test moves it."""

import asyncio
import json
import threading
import urllib.request
import uuid
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

from playwright.sync_api import expect

from hall.log.clock import TimeSource
from hall.server import serve
from tests.display.pages.browser import HOST, LAPTOP, PHONE, PROJECTOR
from tests.display.pages.wifi import Wifi

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def write_event(folder, puzzles, names, finishers=1, spread_s=0):
    """The last of the names starts `spread_s` after the first."""
    files = [f"{number}.toml" for number in range(len(puzzles))]
    for name, text in zip(files, puzzles, strict=True):
        (folder / name).write_text(text, encoding="utf-8")
    rows = [f"{n},{n},{name},NED,{n},{100 - n}\n" for n, name in enumerate(names, 1)]
    roster = "number,desk,name,country,position,points\n" + "".join(rows)
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    stagger = f"stagger = {{ reference_place = {len(names)}, spread_s = {spread_s} }}"
    event = f"""
        format = 1
        name = "Test Cup"
        roster = "roster.csv"
        [heats.final]
        name = "Final"
        puzzles = {json.dumps(files)}
        finishers = {finishers}
        minute_s = 60
        countdown_s = 0
        late_tap_s = 5
        outage_s = 60
        {stagger if spread_s else ""}
    """
    (folder / "event.toml").write_text(event, encoding="utf-8")


class Venue:
    """The server's loop has a thread of its own, since Playwright's calls block."""

    def __init__(self, folder, devices):
        self._folder, self.devices = folder, devices
        self._passed_ns = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._stack, self._hold = AsyncExitStack(), AsyncExitStack()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(120)

    def __enter__(self):
        self._thread.start()
        self.run(self._open())
        return self

    def __exit__(self, *error):
        self.run(self._stack.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _open(self):
        source = TimeSource(monotonic_ns=lambda: self._passed_ns)
        serving = serve(self._folder, workers=1, source=source)
        self.server = await self._stack.enter_async_context(serving)
        self.wifi = Wifi(self.server.port)
        await self.wifi.start()
        self._stack.push_async_callback(self.wifi.stop)
        # Held, so that the pages are told that the clock stands still.
        self._hold.enter_context(self.server.hold())
        self._stack.push_async_callback(self._hold.aclose)
        self._token = (await self.server.grant("director", "The test")).token

    @property
    def state(self):
        return self.server.state

    @property
    def now(self):
        return self.server.now()

    @property
    def heat(self):
        return next(iter(self.state.heats.values()))

    def skip(self, ms):
        async def skip():
            await self._hold.aclose()
            self._passed_ns += ms * 1_000_000
            self._hold.enter_context(self.server.hold())

        self.run(skip())

    async def until(self, condition):
        while not condition():
            await self.server.changed()

    def caught_up(self, *pages):
        minutes, seconds = divmod(self.heat.played_ms(self.now) // 1000, 60)
        for page in pages:
            expect(page.locator(".clock b")).to_have_text(f"{minutes}:{seconds:02}")

    def command(self, kind, **fields):
        request = urllib.request.Request(
            f"{self.server.url}/api/commands",
            json.dumps({"kind": kind, **fields}).encode(),
            {"Authorization": f"Bearer {self._token}", "Idempotency-Key": uuid.uuid4().hex},
        )
        _DIRECT.open(request, timeout=60).close()

    def start(self):
        self.command("open_puzzles", heat=self.heat.id)
        self.command("start", heat=self.heat.id)

    def hand_in(self, competitor, correct=None):
        self.command("raise_hand", heat=self.heat.id, competitor=competitor)
        if correct is not None:
            self.command("decide_sheet", attempt=len(self.state.attempts), correct=correct)

    def visit(self, path, device=LAPTOP, by_wifi=False, **options):
        port = self.wifi.port if by_wifi else self.server.port
        return self.devices.open(f"http://{HOST}:{port}{path}", device, **options)

    def screen(self, device=PROJECTOR, **options):
        return self.visit("/screen", device, **options)

    def sign_in(self, role, desks=(), **options):
        link = urlsplit(self.run(self.server.grant(role, role, desks)).link)
        options.setdefault("device", PHONE if role in ("proctor", "station") else LAPTOP)
        return self.visit(f"{link.path}#{link.fragment}", **options)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def lane(screen, name):
    return screen.locator(".lane").filter(has=screen.get_by_text(name, exact=True))


def upload(within, path):
    pick = button(within, "Pick a file")
    with pick.page.expect_file_chooser() as chooser:
        pick.click()
    chooser.value.set_files(path)
