"""The real programs, as processes that can be killed."""

import asyncio
import contextlib
import json
import multiprocessing
import sys
from collections import deque
from pathlib import Path

import psutil

from tests.benchmarks.crashes import lean

_ROOT = Path(__file__).parents[3]


class Program:
    def __init__(self, *line):
        self._line = [sys.executable, "-u", "-m", *map(str, line)]
        self._process = None
        self.said = deque(maxlen=12)

    @property
    def pid(self):
        return self._process.pid

    @property
    def died(self):
        """By itself, that is."""
        return self._process is not None and self._process.returncode is not None

    async def start(self):
        pipe = asyncio.subprocess.PIPE
        self._process = await asyncio.create_subprocess_exec(
            *self._line, cwd=_ROOT, stdout=pipe, stderr=asyncio.subprocess.STDOUT
        )
        self._listening = asyncio.create_task(self._listen(self._process.stdout))

    async def _listen(self, output):
        async for line in output:
            self.hear(line.decode(errors="replace").rstrip())

    def hear(self, line):
        self.said.append(line)

    async def kill(self):
        """The process alone. Its workers must notice, or its output never ends."""
        if process := self._process:
            self._process = None
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            await self._listening


class Server(Program):
    """It takes a new port each time, since its old one may be another program's by then."""

    def __init__(self, folder, machine, workers, network):
        serve = "serve", folder, "--host", "127.0.0.1", "--port", 0, "--workers", workers, "--json"
        super().__init__(f"{__package__}.launcher", machine, *serve)
        self._network = network

    def hear(self, line):
        if line.startswith('{"role": "public"') and self._process:
            link = json.loads(line)["link"]
            self._network.target = int(link.removesuffix("/screen").rpartition(":")[2])
        else:
            super().hear(line)

    async def kill(self):
        self._network.target = None
        await super().kill()

    def workers(self):
        found = []
        for child in psutil.Process(self.pid).children():
            with contextlib.suppress(psutil.Error):
                if "--multiprocessing-fork" in child.cmdline():
                    found.append(child)
        return found


class LeanServer:
    def __init__(self, folder, machine, network):
        self._given, self._network = (folder, machine), network
        self._forks = multiprocessing.get_context("forkserver")
        self._forks.set_forkserver_preload([lean.__name__])
        self._process = None
        self.said = deque(maxlen=12)

    @property
    def pid(self):
        return self._process.pid

    @property
    def died(self):
        return self._process is not None and not self._process.is_alive()

    async def start(self):
        self._pipe, theirs = self._forks.Pipe()
        self._process = self._forks.Process(target=lean.run, args=(*self._given, theirs))
        with theirs:
            self._process.start()
        asyncio.get_running_loop().add_reader(self._pipe, self._hear)

    def _hear(self):
        try:
            news = self._pipe.recv()
        except EOFError:
            asyncio.get_running_loop().remove_reader(self._pipe)
            return
        if isinstance(news, int):
            self._network.target = news
        else:
            self.said.append(news)

    async def kill(self):
        self._network.target = None
        if process := self._process:
            self._process = None
            asyncio.get_running_loop().remove_reader(self._pipe)
            process.kill()
            await asyncio.to_thread(process.join)
            self._pipe.close()


class Station(Program):
    def __init__(self, home, link, competitor):
        self.tray, self.spool = home / "tray", home / "spool"
        self.tray.mkdir(parents=True)
        places = "--watch", self.tray, "--spool", self.spool
        super().__init__("hall", "station", link, *places, "--competitor", competitor)

    def has_answer(self, digest):
        return (self.spool / "answered" / f"{digest}.json").exists()

    def was_refused(self, digest):
        return (self.spool / "refused" / f"{digest[:16]}.jpg").exists()
