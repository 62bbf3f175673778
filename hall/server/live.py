"""The event as it runs: commands go to the ledger, deadlines fall due, and views follow."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, takewhile

from display.feed import Feed, View
from display.views.bulletin import paced_bulletin
from display.views.change_counts import ChangeCounts
from display.views.roles import Running, view_for
from hall.folder.slip_links import owed_links
from hall.log.ledger import Ledger
from hall.paper.printing.runs import take_up_runs
from hall.server import limits
from hall.server.presence import Presence
from hall.server.refusals import Refused
from hall.server.spectators.public import Public
from judge.engine.actors import PUBLIC, SERVER, Actor, Role
from judge.engine.messages import Command
from judge.playoff.silence import silences
from judge.refusal import Refusal
from judge.results.silence import silent_phones
from judge.state import State

_NEAR_MS = 1500

_log = logging.getLogger(__name__)


class LiveEvent:
    """Only the loop's thread uses it, so nothing comes between a command's check and its record."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.feed = Feed(self._time)
        self.presence = Presence(self.now)
        self.public = Public(
            self.feed,
            self._public_view,
            lambda: paced_bulletin(self.state, self._view_time),
            self.presence,
        )
        self.preparing = asyncio.Lock()
        """Edits to the folder take turns, and so do print runs, which leaves a core for scans."""
        self.previews: dict[str, tuple[Command, str]] = {}
        """The latest commands that were previewed, each with a digest of what was shown."""
        self._counts = ChangeCounts()
        self._published = ledger.state.seq
        self._sockets = limits.Seats("connections", limits.SOCKETS_EACH)
        self._drops: dict[Callable[[], None], str] = {}
        self._changed = asyncio.Event()
        self._alarm: asyncio.TimerHandle | None = None
        # Were views built with the time of each event, a secret event could show as a change.
        self._view_time = self.now()
        self._public: tuple[tuple[int, int], View] | None = None

    @property
    def state(self) -> State:
        return self.ledger.state

    def now(self) -> int:
        return self.ledger.clock.now()

    def _time(self) -> tuple[int, float]:
        return self.now(), self.ledger.clock.rate

    def execute(
        self, command: Command, actor: Actor, key: str | None = None, referring: bool = False
    ) -> None:
        with self._writing():
            self.ledger.execute(command, actor, key, referring)

    def execute_all(self, commands: Sequence[Command], actor: Actor) -> None:
        with self._writing():
            self.ledger.execute_all(commands, actor)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if refusal.source:  # The log's file is at fault, not the command.
                raise Refused(507, refusal.cause) from None
            raise
        finally:  # Even a refused command may have let a deadline fall due.
            self._publish()
            self._deadlines_moved()

    def require_folder(self) -> None:
        """Ask before writing a file there."""
        try:
            self.ledger.log.require_in_place()
        except Refusal as refusal:
            raise Refused(507, refusal.cause) from None

    async def store(self, picture: bytes) -> str:
        try:
            return await asyncio.to_thread(self.ledger.pictures.put, picture)
        except Refusal as refusal:
            raise Refused(507, refusal.cause) from None

    async def changed(self) -> None:
        """Wait for the next event."""
        await self._changed.wait()

    def _publish(self) -> None:
        if self._published == self.state.seq:
            return
        for record in takewhile(lambda it: it.seq > self._published, reversed(self.ledger.recent)):
            self._counts.add(self.state, record.event)
        self._published = self.state.seq
        for drop, token_hash in list(self._drops.items()):
            if token_hash not in self.state.tokens:
                drop()
        self.feed.refresh()
        self._changed.set()
        self._changed = asyncio.Event()

    @contextlib.contextmanager
    def keeping_deadlines(self) -> Iterator[None]:
        """A plain timer, since a task would wake a turn of the loop later."""
        self._alarm = asyncio.get_running_loop().call_later(0, self._tick)
        try:
            yield
        finally:
            self._alarm.cancel()
            self._alarm = None

    def _deadlines_moved(self) -> None:
        self._tick_in(0)

    def _tick_in(self, seconds: float) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = asyncio.get_running_loop().call_later(seconds, self._tick)

    def _tick(self) -> None:
        try:
            self.ledger.tick()
            self._publish()
            wait = self.ledger.seconds_to_tick()
        except Exception as error:  # A full disk must delay verdicts, not end them.
            _log.error("What is due cannot be recorded, and will be tried again: %s", error)
            wait = 1
        self._tick_in(wait)

    async def keep_views(self, unlogged: Callable[[], object]) -> None:
        """Time alone can make a place final. Devices' health is shown at this pace too."""
        for turn in count():
            with contextlib.suppress(Refusal, OSError):  # They wait in the folder.
                record = partial(self.execute, actor=SERVER)
                take_up_runs(self.ledger.folder, self.state, record, first=not turn)
            with contextlib.suppress(Refusal, OSError):
                self.grant_slip_links()
            with contextlib.suppress(Refusal):
                self._note_silences()
            await asyncio.sleep(1)
            self._view_time = self.now()
            self._counts.compare(unlogged())
            self.feed.refresh()

    def grant_slip_links(self) -> None:
        """`hall print` may have printed them, beside this server or before it started."""
        if owed := owed_links(self.ledger.folder, self.state):
            self.execute_all(owed, SERVER)

    def _note_silences(self) -> None:
        proctors = (it.number for it in self.state.tokens.values() if it.role is Role.PROCTOR)
        health = {number: self.presence.device(number) for number in proctors}
        lost = {number: at for number, it in health.items() if (at := it["heard_at"]) is not None}
        clear = {number: not it["waiting"] for number, it in health.items() if it["connected"]}
        if notes := [*silences(self.state, lost, clear), *silent_phones(self.state, lost, clear)]:
            self.execute_all(notes, SERVER)

    def verdict_near(self) -> bool:
        """From the public view, so that not even a pause can tell of a secret."""
        view, now = self._public_view(), self.now()
        heats = view["side_by_side"]["heats"] if "side_by_side" in view else [view["heat"]]
        releases = [lane["release_at"] for heat in heats if heat for lane in heat["lanes"]]
        return any(at and abs(at - now) <= _NEAR_MS * self.ledger.clock.speed for at in releases)

    @contextlib.contextmanager
    def hold(self) -> Iterator[None]:
        """Stop the event's clock, as only a simulation may."""
        self._set_clock(self.ledger.clock.hold)
        try:
            yield
        finally:
            self._set_clock(self.ledger.clock.release)

    def _set_clock(self, change: Callable[[], None]) -> None:
        rate = self.ledger.clock.rate
        change()
        if rate != self.ledger.clock.rate:
            self.feed.announce_clock()
            self._deadlines_moved()

    def view(self, actor: Actor) -> View:
        known = Running(self.presence.device, self.presence.screens, self._counts.seen_by)
        return view_for(self.state, actor, self._view_time, known)

    def _public_view(self) -> View:
        """Screens and relays share one, which they must not alter."""
        moment = self.state.seq, self._view_time
        if not self._public or self._public[0] != moment:
            self._public = moment, self.view(PUBLIC)
        return self._public[1]

    @contextlib.contextmanager
    def connected(self, actor: Actor, drop: Callable[[], None]) -> Iterator[None]:
        """Drop a device's socket if its token stops working."""
        try:
            with self._sockets.taken(actor.grant):
                self._drops[drop] = self.state.grants[actor.grant].token_hash
                yield
        finally:
            self._drops.pop(drop, None)
