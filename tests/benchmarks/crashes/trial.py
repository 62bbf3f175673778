"""One event, from its start through its faults to a last check."""

import asyncio
import contextlib
import itertools
import shutil
import time
from collections import Counter
from dataclasses import dataclass, field

import aiohttp
import psutil

from hall.log.ledger import LOG_FILE
from hall.log.store import Log
from hall.paper.stacks.inbox import INBOX
from judge.refusal import Refusal
from tests.benchmarks.crashes import checks
from tests.benchmarks.crashes.crowd import NO_ANSWER, Crowd, until
from tests.benchmarks.crashes.disk import Disk
from tests.benchmarks.crashes.event import HEAT
from tests.benchmarks.crashes.machine import Machine
from tests.benchmarks.crashes.network import Network
from tests.benchmarks.crashes.power import Power
from tests.benchmarks.crashes.programs import LeanServer, Server, Station

KILLS = {
    "cut_power": 8,
    "kill_then_cut_power": 2,
    "kill_server": 3,
    "kill_starting_server": 2,
    "kill_worker": 3,
    "kill_station": 2,
}
"""How often each comes, in twenty kills."""
OTHERS = {"fill_disk": 1, "cut": 2, "lose_answers": 2, "delay": 1, "repeat": 2, "step_clock": 3}
_PATIENCE_S = 120
_RELAY_LAG_S = 10
"""A relay's copy of the public view follows the log, and may not have reached an event yet."""


@dataclass
class Figures:
    faults: Counter = field(default_factory=Counter)
    told: Counter = field(default_factory=Counter)
    dropped: Counter = field(default_factory=Counter)
    back_s: list = field(default_factory=list)
    """Of the whole `hall serve`."""
    problems: list = field(default_factory=list)


def draw_faults(kills, dice):
    """Shuffled decks, each with every kind in its share, up to the last kill."""
    while kills:
        deck = list(Counter(KILLS | OTHERS).elements())
        dice.shuffle(deck)
        for fault in deck:
            if kills:
                kills -= fault in KILLS
                yield fault


class Trial:
    def __init__(self, event, home, dice, figures, workers=1, may_mount=True, left_out=""):
        """With no `workers`, the server is a lean one."""
        self._event, self._home, self._dice, self._figures = event, home, dice, figures
        self._workers, self._disk = workers, Disk(home / "disk", may_mount)
        self._folder, self._left_out = self._disk.path / "event", left_out
        self._power = Power(self._folder)
        self._told = checks.Told()
        self._start_s = 1
        self._programs, self._crowd = [], None

    async def run(self, faults):
        self._home.mkdir()
        fault = "the start"
        async with contextlib.AsyncExitStack() as stack:
            try:
                await self._open(stack)
                for fault in itertools.chain(faults, ["the end"]):
                    async with asyncio.timeout(_PATIENCE_S):
                        await self._suffer(fault)
                    if self._told.problems:
                        break
            except TimeoutError:
                self._told.problems.append(f"stalled: nothing for {_PATIENCE_S} s")
            except Refusal as refusal:
                self._told.problems.append(f"failed: {refusal}")
            finally:
                self._sum_up(fault)

    async def _open(self, stack):
        stack.enter_context(self._disk)
        shutil.copytree(self._event.folder, self._folder)
        stack.enter_context(self._power)
        self._machine = Machine(str(self._home / "machine"), self._power.address, self._left_out)
        self._machine.save()
        self._network = network = await stack.enter_async_context(Network())
        self._session = await stack.enter_async_context(aiohttp.ClientSession(network.url))
        if self._workers:
            self._server = Server(self._folder, self._machine.file, self._workers, network)
        else:
            self._server = LeanServer(self._folder, self._machine.file, network)
        link = f"{network.url}/station#{self._event.tokens['station']}"
        self._stations = {n: Station(self._home / f"station-{n}", link, n) for n in (1, 2)}
        self._crowd = Crowd(self._event, self._session, self._stations, self._told, self._dice)
        self._programs = [self._server, *self._stations.values()]
        for program in self._programs:
            stack.push_async_callback(program.kill)
            await program.start()
        async with asyncio.timeout(_PATIENCE_S):
            await self._listening()
            await self._crowd.command("director", "start", heat=HEAT)
        self._staff = [asyncio.create_task(it) for it in self._crowd.staff()]
        self._tasks = self._staff + [asyncio.create_task(it) for it in self._crowd.listeners()]
        for task in self._tasks:
            stack.callback(task.cancel)

    async def _suffer(self, fault):
        if fault == "the end":
            await self._finish()
        elif {"fill_disk": self._disk.can_fill, "kill_worker": self._workers}.get(fault, True):
            await asyncio.sleep(self._dice.uniform(0, 0.8))
            await getattr(self, fault)()
            self._figures.faults[fault] += 1
        else:
            return
        if not self._told.problems:
            await self._check()

    def _sum_up(self, fault):
        told, figures = self._told, self._figures
        figures.told.update(commands=len(told.commands), scans=len(told.scans))
        figures.told.update(stacks=len(told.stacks), verdicts=len(told.verdicts))
        if crowd := self._crowd:
            figures.told["refusals for want of room"] += crowd.no_room
            figures.told["pictures put before the director"] += crowd.referred
        figures.dropped.update(self._power.dropped)
        if told.problems:
            said = [f"    {line}" for it in self._programs for line in it.said]
            found = [f"{self._home.name}, after {fault}: {it}" for it in told.problems[:10]]
            figures.problems.append("\n".join(found + said))

    async def _listening(self):
        await until(lambda: self._network.target or self._server.died, 0.01)
        if self._server.died:
            raise Refusal("the server did not start")

    async def _restart(self):
        began = time.monotonic()
        await self._server.start()
        await self._listening()
        await self._crowd.command("director", "announce", text="Play on")
        self._start_s = time.monotonic() - began
        if self._workers:
            self._figures.back_s.append(self._start_s)

    async def cut_power(self):
        """The computer comes back with its clock ahead or behind, and cannot know by how much."""
        await self._server.kill()
        self._power.cut(self._dice, luck=self._dice.choice([0, 0, 0.5, 0.9]))
        self._machine.boot += 1
        self._step_clock()
        # What was lost must be missed now, before a client's retry could make up for it.
        self._told.problems += checks.record(self._logged(), self._told, self._event.prepared)
        if self._told.problems:
            return
        await self._restart()
        if not self._logged().state.heats[HEAT].outage:
            self._told.problems.append("early: the director was not asked about the time down")
        await asyncio.sleep(self._dice.choice([0, 0, 0.3]))
        counted = self._dice.random() < 0.7  # A hurried director takes the clock's word.
        answer = {"heat": HEAT, "played_on": True, "counted": counted}
        await self._crowd.command("director", "settle_outage", **answer)

    async def kill_then_cut_power(self):
        """The second server finds what the first left unsynced, and must not rely on it."""
        await self._server.kill()
        self._figures.faults["kill_server"] += 1
        await self._server.start()
        await asyncio.sleep(self._start_s * self._dice.uniform(0.3, 1.5))
        await self.cut_power()

    async def kill_server(self):
        await self._server.kill()
        await self._restart()

    async def kill_starting_server(self):
        """Late in the start, where it opens the log. The kill that leads up to it counts too."""
        await self._server.kill()
        self._figures.faults["kill_server"] += 1
        await self._server.start()
        await asyncio.sleep(self._start_s * self._dice.uniform(0.6, 1))
        await self.kill_server()

    async def kill_worker(self):
        await until(self._server.workers)
        with contextlib.suppress(psutil.NoSuchProcess, IndexError):
            self._dice.choice(self._server.workers()).kill()

    async def kill_station(self):
        station = self._dice.choice(list(self._stations.values()))
        await station.kill()
        await station.start()

    async def fill_disk(self):
        """On a disk that is really full, the server must also start."""
        before = self._crowd.no_room
        with self._disk.full(self._server.pid):
            with contextlib.suppress(TimeoutError):  # The log may have room in its own file.
                async with asyncio.timeout(5):
                    await until(lambda: self._crowd.no_room > before + 5)
            if self._disk.mounted and self._dice.random() < 0.5:
                await self._server.kill()
                self._figures.faults["kill_server_on_a_full_disk"] += 1
                await self._server.start()
                await self._listening()
                await asyncio.sleep(0.3)
        await self._crowd.command("director", "announce", text="There is room")

    async def cut(self):
        self._network.cut()

    async def lose_answers(self):
        self._network.deaf = True
        await asyncio.sleep(self._dice.uniform(0.1, 0.6))
        self._network.deaf = False

    async def delay(self):
        self._network.delay_s = self._dice.uniform(0.05, 1)
        await asyncio.sleep(1)
        self._network.delay_s = 0

    async def repeat(self):
        requests = list(self._crowd.answered) * 2
        answers = await asyncio.gather(*(send() for _, send in requests))
        for (name, _), accepted in zip(requests, answers, strict=True):
            if not accepted:
                self._told.problems.append(f"failed: {name} was accepted, then refused")

    async def step_clock(self):
        """Half of the steps fall while the server is down, where only uptime can tell."""
        down = self._dice.random() < 0.5
        if down:
            await self._server.kill()
            self._figures.faults["kill_server_and_step_clock"] += 1
        self._step_clock()
        if down:
            await self._restart()

    def _step_clock(self):
        step_s = self._dice.choice([-1, 1]) * self._dice.choice([2, 30, 3600, 86_400])
        self._machine.ahead_ms += 1000 * step_s
        self._machine.save()

    def _logged(self):
        return checks.Logged(self._folder)

    async def _finish(self):
        """With the faults over, all that was begun must come to its end."""
        self._crowd.leaving = True
        await asyncio.gather(*self._staff)
        await until(lambda: not any((self._folder / INBOX).glob("*")))
        await until(lambda: not self._logged().state.unread, 0.3)
        await self._server.kill()
        kept = self._logged().unread
        self._figures.told.update({"stacks kept for a judge": len(kept)})
        self._told.problems += [f"left: {it}" for it in self._folder.rglob("*.part")]

    async def _check(self):
        problems = self._told.problems
        problems += ["failed: a program ended by itself" for it in self._programs if it.died]
        for task in self._tasks:
            if task.done():
                task.result()
        # Nothing is awaited here, so all that was told came before this read of the log.
        problems += checks.record(self._logged(), self._told, self._event.prepared)
        if self._network.target and not problems:
            problems += await self._check_served()

    async def _check_served(self):
        with Log(self._folder / LOG_FILE) as log:
            since = log.last.seq
        behind_until = time.monotonic() + (_RELAY_LAG_S if self._workers else 0)
        while True:
            with contextlib.suppress(*NO_ANSWER):
                async with self._session.get("/api/standings") as response:
                    standings = await response.json()
                async with self._session.ws_connect("/feed") as socket:
                    snapshot = await socket.receive_json()
                with Log(self._folder / LOG_FILE) as log:
                    problems = checks.served(list(log.records()), since, snapshot, standings)
                if not problems or time.monotonic() > behind_until:
                    return problems
            await asyncio.sleep(0.1)
