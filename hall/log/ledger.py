"""A running event: each command is checked, appended and committed, or leaves no trace."""

import gc
import hashlib
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from hall.log.clock import SYSTEM_TIME, Clock, TimeSource
from hall.log.pictures import Pictures
from hall.log.store import Log, refuse_if_gone
from hall.log.uptime import note_uptime, time_by_uptime
from judge.engine.actors import SERVER, Actor
from judge.engine.clock import ClockAnchored, Outage, after_time_down
from judge.engine.fold import advance, apply, enact, play
from judge.engine.messages import Command, Event, Record
from judge.engine.referrals import Referred, refer
from judge.files.writing import clear_parts
from judge.refusal import Refusal
from judge.state import State, fold

LOG_FILE = "events.db"
PICTURES = "pictures"
LOGBOOK, OLDER_LOGBOOK = "logbook.txt", "logbook-older.txt"
LONGEST_KEY = 100
HEARTBEAT_S = 5
"""While a heat or round runs, the log is never quiet for longer, so an outage has a known start."""
_REFERRED = "The director has it, and will decide"
_STALL_S = 3 * HEARTBEAT_S
_LEAST_SLEEP_MS = 2000
"""Less may be only a delay between the readings of two clocks."""


class Ledger:
    """The one writer of an event's log. Use it from one thread at a time.

    Deadlines that pass on the way are applied too, so watch `state.seq` for changes.
    """

    def __init__(
        self,
        folder: Path,
        *,
        speed: float = 1,
        count_down_time: bool = True,
        source: TimeSource = SYSTEM_TIME,
    ) -> None:
        self.folder = folder
        self.pictures = Pictures(folder / PICTURES)
        self.notices: list[str] = []
        """What the organiser should be told about the folder's files."""
        self.state = State()
        self.recent: deque[Record] = deque(maxlen=500)
        """The latest events of this run, without the clock's."""
        self._source = source
        self._counts_down_time = count_down_time
        self._asleep_ns = source.asleep_ns()
        self._down: Outage | None = None
        """The time down before this start, while that is not yet in the log."""
        self._real = count_down_time and speed == 1
        self.log = Log(folder / LOG_FILE, write=True)
        try:
            self._fold()
            refuse_if_emptied(folder, self.state)
            self._written_ns = source.monotonic_ns()
            clear_parts(folder)
            clear_parts(self.pictures.root)
            self._down = self._time_down()
            self.clock = Clock(self._down.until_at, speed, source)
            with suppress(Refusal):  # On a full disk, serve what there is and wait for room.
                self._now()
        except BaseException:
            self.log.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._racing():
            with suppress(Refusal):
                self._record([ClockAnchored()], self._now())
        self.log.close()

    def execute(
        self, command: Command, actor: Actor, key: str | None = None, referring: bool = False
    ) -> list[Record]:
        """Carry out a command, and all that it makes due. A key seen before has no second effect.

        A refusal has a `source` only when the log could not be written, and a retry may succeed.
        If `referring`, what the rules refuse goes to the director.
        """
        digest = None
        if key is not None:
            if not (0 < len(key) <= LONGEST_KEY and key.isprintable()):
                raise Refusal(f"a command's key is 1 to {LONGEST_KEY} printable characters")
            key, digest = _own(actor, key), _digest(command)
            if row := self.log.keyed(key):
                if row.command != digest:
                    raise Refusal("that key was already used for another command")
                if row.kind == Referred.kind:
                    raise Refusal(f"it was not taken. {_REFERRED}")
                return []
        now = self._caught_up()
        try:
            return self._commit(lambda: play(self.state, command, actor, now), key, digest)
        except Refusal as refusal:
            if not referring or refusal.source:
                raise
            if (referred := refer(self.state, command, actor, refusal)) is None:
                raise
            self._commit(lambda: enact(self.state, [referred], actor, now), key, digest)
            raise Refusal(f"{refusal.cause}. {_REFERRED}") from None

    def execute_all(self, commands: Sequence[Command], actor: Actor) -> None:
        """All of them, or none."""
        now = self._caught_up()
        self._commit(lambda: [it for each in commands for it in play(self.state, each, actor, now)])

    def first_event(self, actor: Actor, key: str) -> int | None:
        """The number of the event that this actor's command with this key became."""
        row = self.log.keyed(_own(actor, key))
        return row.seq if row else None

    def tick(self) -> None:
        """Record what has fallen due. Call it again within `seconds_to_tick`."""
        now = self._caught_up()
        if self._racing() and self._quiet_s() >= HEARTBEAT_S:
            self._record([ClockAnchored()], now)

    def seconds_to_tick(self) -> float:
        """Real seconds until `tick` has work. Ask again after each command."""
        if self.state.due(self.clock.now()):
            return 0
        wait = max(0, HEARTBEAT_S - self._quiet_s()) if self._racing() else HEARTBEAT_S
        due = self.state.next_due()
        return wait if due is None else min(wait, self.clock.real_seconds_until(due))

    def _fold(self) -> None:
        collecting = gc.isenabled()
        gc.disable()  # The state only grows here, so collections would find nothing.
        try:
            for record in self.log.records():
                apply(self.state, record)
        finally:
            if collecting:
                gc.enable()

    def _time_down(self) -> Outage:
        """Only uptime can measure it. The wall clock may have been set, or be another laptop's."""
        last, wall = self.log.last, self._source.wall_ms()
        if not last:
            return Outage(wall, wall)
        exact = time_by_uptime(self.folder, self._source) if self._real else None
        if exact is not None and exact >= last.at:
            return Outage(last.at, exact)
        down_ms = max(0, wall - last.wall) if self._counts_down_time else 0
        return Outage(last.at, last.at + down_ms, guessed=self._real)

    def _now(self) -> int:
        """Time down is logged before any deadline is looked at: the hall may have paused.

        A laptop that slept was down, as far as the hall can tell.
        """
        if down := self._down:
            if self._racing():
                self._record(after_time_down(self.state, *down), down.until_at)
            self._down = None
            # Not sooner, or a kill in between would pass a guess off as measured.
            note_uptime(self.folder, self._source, self.clock if self._real else None)
        asleep_ns = self._source.asleep_ns()
        slept_ms = (asleep_ns - self._asleep_ns) // 1_000_000
        if slept_ms >= _LEAST_SLEEP_MS and self._counts_down_time:
            if self._racing():
                at = self.clock.now() + slept_ms
                self._record(after_time_down(self.state, self.state.at, at), at)
            self.clock.skip(slept_ms)
            self._asleep_ns = asleep_ns
        # Windows' clock runs on in sleep, and selecting text in its terminal stops the program.
        if self._real and self._source.real and self._racing() and self._quiet_s() > _STALL_S:
            at = self.clock.now()
            with suppress(Refusal):  # On a full disk, nothing else can be recorded either.
                self._record(after_time_down(self.state, self.state.at, at), at)
        return self.clock.now()

    def _caught_up(self) -> int:
        now = self._now()
        self._commit(lambda: advance(self.state, now))
        return now

    def _record(self, events: list[Event], now: int) -> None:
        self._commit(lambda: enact(self.state, events, SERVER, now))

    def _commit(
        self, apply: Callable[[], list[Record]], key: str | None = None, digest: str | None = None
    ) -> list[Record]:
        """Events are applied first, so the log never takes one that could not be folded again."""
        with self.state.journal.transaction():
            if records := apply():
                self.log.append(records, self._source.wall_ms(), key, digest)
                self._written_ns = self._source.monotonic_ns()
        self.recent.extend(it for it in records if not isinstance(it.event, ClockAnchored))
        return records

    def _racing(self) -> bool:
        return any(it.counting(self.state.at) for it in self.state.clocks())

    def _quiet_s(self) -> float:
        return (self._source.monotonic_ns() - self._written_ns) / 1e9


def read_state(folder: Path) -> State:
    """The state so far, without disturbing a server that may be running."""
    refuse_if_gone(folder / LOG_FILE)
    if not (folder / LOG_FILE).exists():
        return State()
    with Log(folder / LOG_FILE) as log:
        return fold(log.records())


def refuse_if_emptied(folder: Path, state: State) -> None:
    """A folder from before lengths were noted still shows by its pictures that it had events."""
    if not state.seq and any((folder / PICTURES).glob("??/*")):
        cause = (
            f"holds no events, though the event has pictures. Copy the whole folder again, with "
            f"{LOG_FILE}-wal, or use a backup. To start afresh, move {PICTURES} away"
        )
        raise Refusal(cause, str(folder / LOG_FILE))


def _own(actor: Actor, key: str) -> str:
    return f"{actor.role}/{actor.grant}/{key}"


def _digest(command: Command) -> str:
    # A client may work its times out again for a retry, from a fresher clock offset.
    content = command.model_dump_json(exclude={"tapped_at", "taken_at"})
    return hashlib.sha256(f"{command.kind} {content}".encode()).hexdigest()[:16]
