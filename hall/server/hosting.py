"""Starting and stopping a server, for `hall serve` and for programs that embed one."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path

from hall.folder.event import open_event
from hall.log.clock import SYSTEM_TIME, TimeSource
from hall.paper.keys import Keys
from hall.paper.stacks.filing import Filer
from hall.paper.stacks.inbox import Inbox
from hall.server.access.devices import hand_out
from hall.server.access.tokens import Pass
from hall.server.cameras.studio import Cameras
from hall.server.cluster.address import Address
from hall.server.guard import Hall, guarded
from hall.server.live import LiveEvent
from hall.server.monitoring.logbook import keep_logbook
from hall.server.network.listening import listening, url_of
from hall.server.routes import ROUTES
from hall.server.scans.intake import Intake
from hall.workers.local import Workers
from judge.championship.state import State
from judge.roles import SERVER, Role


class Server:
    def __init__(
        self, live: LiveEvent, workers: Workers, host: str, address: str | None, secure: bool
    ) -> None:
        self.counts = workers.counts
        self._live = live
        self._secure = secure
        self._address = address or host
        self.port = 0

    @property
    def url(self) -> str:
        return url_of(self._address, self.port, self._secure)

    @property
    def state(self) -> State:
        return self._live.state

    @property
    def notices(self) -> list[str]:
        """What the organiser should know about how the event was opened."""
        return list(self._live.ledger.notices)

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
            self.url,
            role,
            label,
            tuple(desks),
            replaces=next((grant.number for grant in same), None),
            team=team,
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
    host: str = "127.0.0.1",
    port: int = 0,
    address: str | None = None,
    tls: ssl.SSLContext | None = None,
    workers: int = 2,
    nats: Address | None = None,
    speed: float = 1,
    downtime_counts: bool = True,
    wait_for_scans: bool = False,
    source: TimeSource = SYSTEM_TIME,
) -> AsyncIterator[Server]:
    """Serve an event while the block runs. `address` is the one to put in links."""
    async with AsyncExitStack() as stack:
        ledger = stack.enter_context(
            open_event(folder, speed=speed, count_down_time=downtime_counts, source=source)
        )
        live = LiveEvent(ledger)
        local = await stack.enter_async_context(_workers(live, workers, nats))
        keys = stack.enter_context(closing(Keys(folder, live.state.puzzles, local)))
        keys.solve_ahead()
        intake = Intake(live, keys, local, wait_for_scans)
        stack.push_async_callback(intake.close)
        filer = Filer(ledger.pictures, live.state, keys, partial(live.execute, actor=SERVER))
        inbox = Inbox(folder, filer, local)
        stack.push_async_callback(inbox.close)
        cameras = Cameras(live.state, live.now, keys, local)
        stack.callback(cameras.close)
        stack.enter_context(live.keeping_deadlines())
        for keeping in (live.keep_views(), keep_logbook(live)):
            stack.callback(asyncio.create_task(keeping).cancel)

        server = Server(live, local, host, address, secure=tls is not None)
        hall = Hall(live, live.public, keys, local, intake, inbox, cameras, lambda: server.url)
        server.port = await stack.enter_async_context(
            listening(guarded(hall, ROUTES), live.public, host, port, tls)
        )
        yield server
