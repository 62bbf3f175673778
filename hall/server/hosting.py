"""Starting and stopping a server, for `hall serve` and for programs that embed one."""

import asyncio
import ssl
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Iterable
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    AsyncExitStack,
    asynccontextmanager,
    closing,
)
from functools import partial
from pathlib import Path

from aiohttp import web

from hall.folder.event import open_event
from hall.log.clock import SYSTEM_TIME, TimeSource
from hall.paper.keys import Keys
from hall.paper.stacks.filing import Filer
from hall.paper.stacks.inbox import Inbox
from hall.paper.stacks.remarking import Remarker
from hall.server.access.devices import hand_out
from hall.server.access.tokens import Pass
from hall.server.cameras.studio import Cameras
from hall.server.cluster.address import Address
from hall.server.guard import Hall, guarded
from hall.server.listening import LOOPBACK, listening, url_of
from hall.server.live import LiveEvent
from hall.server.monitoring.logbook import keep_logbook
from hall.server.relay.reports import Certificate, Settings
from hall.server.relay.supervisor import supervising
from hall.server.routes import ROUTES
from hall.server.scans.intake import Intake
from hall.server.scans.remarking import keep_marked
from hall.server.scans.stations import Stations
from hall.server.takeover import Takeover
from hall.workers.local import Workers
from judge.engine.actors import SERVER, Role
from judge.refusal import Refusal
from judge.state import State


def usual_staff_port(port: int) -> int:
    """8100 goes with 8000. It follows from the public port, so that links outlive a restart."""
    return port + 100 if port + 100 < 1 << 16 else port - 100


class Server:
    def __init__(
        self,
        live: LiveEvent,
        workers: Workers,
        host: str,
        address: str | None,
        tls: ssl.SSLContext | None,
    ) -> None:
        self.counts = workers.counts
        self.routes: list[web.RouteDef] = []
        self.notices = list(live.ledger.notices)
        """What the organiser should know about how the event was opened."""
        self._live = live
        self._host, self._tls = host, tls
        self._address = address or host
        self.port = self.staff_port = 0
        self.public_https = tls is not None
        """Whether the public's links start with https too."""

    @property
    def url(self) -> str:
        return url_of(self._address, self.port, self.public_https)

    @property
    def staff_url(self) -> str:
        """What new links start with. Every route works at both addresses."""
        return url_of(self._address, self.staff_port or self.port, self._tls is not None)

    @property
    def slip_url(self) -> str:
        """Competitors are a crowd, so their links use the public port."""
        return url_of(self._address, self.port, self._tls is not None)

    def listening(self, port: int) -> AbstractAsyncContextManager[int]:
        return listening(self.routes, self._live.public, self._host, port, self._tls)

    @asynccontextmanager
    async def relayed(
        self, process: Process, port: int, staff_port: int | None, certificate: Certificate | None
    ) -> AsyncIterator[None]:
        """Give `port` to a relay process, and listen for staff where no crowd can delay them."""
        public = self._live.public
        async with AsyncExitStack() as stack:
            enter = stack.enter_async_context
            inner = await enter(listening(self.routes, public, LOOPBACK, 0, behind_relay=True))
            relay = Settings(host=self._host, port=port, certificate=certificate, server_port=inner)
            self.port = await enter(supervising(public, relay, process))
            wanted = usual_staff_port(self.port) if staff_port is None else staff_port
            try:
                if wanted != self.port:
                    self.staff_port = await enter(self.listening(wanted))
            except Refusal as refusal:
                cause = refusal.cause.replace("--port", "--staff-port")
                if staff_port is not None:
                    raise Refusal(cause) from None
                self.notices.append(
                    f"Staff have no port of their own: {cause}. New links use the public port. "
                    f"In an old link, change :{wanted} to :{self.port}."
                )
            yield

    @property
    def state(self) -> State:
        return self._live.state

    def now(self) -> int:
        return self._live.now()

    def hold(self) -> AbstractContextManager[None]:
        return self._live.hold()

    async def changed(self) -> None:
        await self._live.changed()

    async def grant(
        self, role: Role | str, label: str, desks: Iterable[int] = (), team: int | None = None
    ) -> Pass:
        """A device with the same role and label has its token replaced."""
        role = Role(role)
        wanted = (role, label, team)
        same = (it for it in self.state.tokens.values() if (it.role, it.label, it.team) == wanted)
        return hand_out(
            self.state,
            lambda command: self._live.execute(command, SERVER),
            self.staff_url,
            role,
            label,
            tuple(desks),
            replaces=next((grant.number for grant in same), None),
            team=team,
            tls=self._tls,
        )


@asynccontextmanager
async def _workers(live: LiveEvent, count: int, nats: Address | None) -> AsyncIterator[Workers]:
    """With NATS, other machines help to read scans and to serve the public."""
    clock = live.ledger.clock
    if nats is None:
        with closing(Workers(count, for_photos=True)) as local:
            yield local
        return
    from hall.server.cluster.dispatch import SharedWorkers
    from hall.server.cluster.link import meanwhile
    from hall.server.cluster.publisher import Publisher

    with closing(SharedWorkers(count, nats)) as shared:
        publisher = Publisher(nats, live.public, lambda: (clock.now(), clock.rate), shared.counts)
        async with meanwhile(shared.keep_linked(), publisher.keep_linked()):
            yield shared


@asynccontextmanager
async def serve(
    folder: Path,
    *,
    host: str = LOOPBACK,
    port: int | None = 0,
    address: str | None = None,
    tls: ssl.SSLContext | None = None,
    workers: int = 2,
    nats: Address | None = None,
    speed: float = 1,
    downtime_counts: bool = True,
    wait_for_scans: bool = False,
    source: TimeSource = SYSTEM_TIME,
    takeover: Takeover | None = None,
) -> AsyncIterator[Server]:
    """Serve an event while the block runs. `address` is the one to put in links.

    With no `port` it does not listen, which leaves that to `Server.relayed`.
    """
    if takeover:
        await takeover.look_first()
    async with AsyncExitStack() as stack:
        ledger = stack.enter_context(
            open_event(folder, speed=speed, count_down_time=downtime_counts, source=source)
        )
        live = LiveEvent(ledger)
        ledger.notices += takeover.begin(live) if takeover else []
        local = await stack.enter_async_context(_workers(live, workers, nats))
        keys = stack.enter_context(closing(Keys(folder, live.state.puzzles, local)))
        keys.solve_ahead()
        cameras = Cameras(live.state, live.now, keys, local)
        stack.callback(cameras.close)
        intake = Intake(live, keys, local, cameras, wait_for_scans)
        stack.push_async_callback(intake.close)
        execute = partial(live.execute, actor=SERVER)
        filer = Filer(ledger.pictures, live.state, keys, execute)
        remarker = Remarker(ledger.pictures, live.state, keys, local, execute)
        inbox = Inbox(folder, filer, local)
        stack.push_async_callback(inbox.close)
        stack.enter_context(live.keeping_deadlines())

        def unlogged() -> object:
            stacks = [(it.pages, it.tally.pages, it.done) for it in inbox.deliveries]
            return stacks, cameras.health()

        for keeping in (live.keep_views(unlogged), keep_logbook(live), keep_marked(live, remarker)):
            stack.callback(asyncio.create_task(keeping).cancel)

        server = Server(live, local, host, address, tls)
        hall = Hall(
            live,
            live.public,
            keys,
            local,
            intake,
            inbox,
            Stations(live, intake, inbox, filer, local),
            cameras,
            lambda: server.staff_url,
            lambda: server.slip_url,
            tls,
            takeover,
        )
        server.routes = guarded(hall, ROUTES)
        if port is not None:
            server.port = await stack.enter_async_context(server.listening(port))
        yield server
