"""What a server tells its organiser as it runs."""

import asyncio
import logging
import shutil
import time
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hall.server.monitoring.lines import UNFOLDED, Lines, Writer, to_file, to_terminal
from hall.server.monitoring.news import device, news, on_opening
from hall.server.monitoring.pulse import pulse_of
from judge.engine.actors import SERVER
from judge.engine.messages import Record
from judge.people.access import GrantAccess
from judge.playoff.deadlines import VerdictReleased
from judge.playoff.scans import ScanMarked

if TYPE_CHECKING:
    from hall.server.live import LiveEvent

TICK_S = 0.25
STEADY_LOOKS = 3
"""A device must stay, or stay away, for so many looks, so that reloading a page is no news."""
LOW_DISK_BYTES = 500 << 20
_TICKS_A_LOOK = 4
_STALL_S = 1
_OPENING_MS = 1000
_OURS = ("hall", "judge", "display", "scanner")

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # A program that embeds a server hears nothing unasked.
_unopened: dict[Path, Writer] = {}


def start_logging(folder: Path | None) -> logging.Handler:
    """Lines for the folder's file wait until its event is open, and so known to be ours."""
    writers = [Writer(to_terminal)]
    writers[0].start()
    if folder:
        writers.append(Writer(partial(to_file, folder)))
        _unopened[folder] = writers[1]
    lines = Lines(writers)
    logging.getLogger().addHandler(lines)
    logging.captureWarnings(True)
    for name in _OURS:
        logging.getLogger(name).setLevel(logging.INFO)
    return lines


def keep_logbook(live: "LiveEvent") -> Coroutine[Any, Any, None]:
    """The place in the log is taken at once, since verdicts may fall due before the task runs."""
    for handler in logging.getLogger().handlers:
        if isinstance(handler, Lines):
            handler.token_hashes = live.state.tokens
    if writer := _unopened.pop(live.ledger.folder, None):
        writer.start()
    # What fell due while the server was down was recorded as the event was opened.
    since = live.now() - _OPENING_MS
    due = (it for it in live.ledger.recent if it.at >= since and it.actor == SERVER)
    for level, sentence in on_opening(live.state, due):
        _tell(level, sentence)
    return _keep(live, live.state.seq)


def _tell(level: int, sentence: str) -> None:
    _log.log(level, "%s", sentence, extra=UNFOLDED)


async def _keep(live: "LiveEvent", seq: int) -> None:
    looking = asyncio.create_task(_keep_looking(live))
    try:
        while True:
            seq = _follow(live, seq)
            await live.changed()
    finally:
        looking.cancel()
        _follow(live, seq)
        _tell(logging.INFO, "The server has stopped.")


def _follow(live: "LiveEvent", seq: int) -> int:
    fresh = takewhile(lambda it: it.seq > seq, reversed(live.ledger.recent))
    for record in reversed(list(fresh)):
        if isinstance(record.event, GrantAccess) and record.actor == SERVER:
            continue  # The terminal is showing that link, and a line might cut through its code.
        with suppress(LookupError):  # A later event has already removed what this one names.
            _measure(live, record)
            if told := news(live.state, record):
                _tell(*told)
    return live.state.seq


def _measure(live: "LiveEvent", record: Record) -> None:
    state, pulse = live.state, pulse_of(live)
    match record.event:
        case ScanMarked(scan=number):
            pulse.reading.add((record.at - state.scans[number].at) / 1000)
        case VerdictReleased(attempt=number):
            attempt = state.attempts[number]
            heat = state.heats[attempt.heat]
            pulse.lateness.add(max(0, heat.played_ms(record.at) - heat.due_ms(attempt)) / 1000)


async def _keep_looking(live: "LiveEvent") -> None:
    register, disk = _Register(), _Disk(live.ledger.folder)
    for tick in count():
        due = time.monotonic() + TICK_S
        await asyncio.sleep(TICK_S)
        lag = max(0, time.monotonic() - due)
        pulse_of(live).lag.add(lag)
        if lag >= _STALL_S:
            _log.warning("The server stood still for %.0f s. Is this computer busy?", lag)
        if tick % _TICKS_A_LOOK == 0:
            register.call(dict(_attendance(live)))
            disk.look()


def _attendance(live: "LiveEvent") -> Iterator[tuple[tuple[int, str], bool]]:
    for grant in live.state.tokens.values():
        yield (grant.number, device(grant)), live.presence.device(grant.number)["connected"]
    for screen in live.presence.screens():
        yield (0, f'screen "{screen["name"]}"'), screen["connected"]


class _Register:
    """Devices and named screens, by their grant's number and their name."""

    def __init__(self) -> None:
        self._told: dict[tuple[int, str], bool] = {}
        self._unsteady: dict[tuple[int, str], int] = {}

    def call(self, present: dict[tuple[int, str], bool]) -> None:
        self._told = {who: self._told.get(who, False) for who in present}
        changed = [who for who, here in present.items() if here != self._told[who]]
        self._unsteady = {who: self._unsteady.get(who, 0) + 1 for who in changed}
        for who in changed:
            if self._unsteady[who] >= STEADY_LOOKS:
                self._told[who] = present[who]
                del self._unsteady[who]
                grant, name = who
                what = "is connected" if present[who] else "has gone"
                if grant:
                    _tell(logging.INFO, f"The {name} {what}.")
                else:  # Anyone may name a screen, so these are folded.
                    _log.info(f"The %s {what}.", name)


class _Disk:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._warn_below = LOW_DISK_BYTES

    def look(self) -> None:
        """It warns again each time that the room left has halved."""
        with suppress(OSError):
            free = shutil.disk_usage(self._folder).free
            if free < self._warn_below:
                self._warn_below = free // 2 if free >> 20 else 0
                _tell(logging.WARNING, f"The disk has only {free >> 20} MB left. Make room on it.")
            elif free > 2 * LOW_DISK_BYTES:
                self._warn_below = LOW_DISK_BYTES
