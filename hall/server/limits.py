"""How much the server takes. docs/access.md lists the same figures."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from hall.server.refusals import Refused
from scanner import station

if sys.platform != "win32":
    import resource

BACKLOG = 8192
LINE_BYTES = 8 << 10
HEADERS = 64
HANDSHAKE_S = 15
IDLE_S = 30
"""To send a request's headers, and to read an answer."""
STAFF_SEND_S = 600
"""Long enough to download a round's booklets."""
FORWARDED_AT_ONCE = 4
"""Requests without a token that the relay has put to the server. The rest wait in the relay."""
STALL_S = 20
"""How long a body may go without a byte."""
JSON_DEPTH = 16
JSON_BYTES = 16 << 10
JSON_S = 10
KEY_LENGTH = 64
PICTURE_BYTES = station.PICTURE_BYTES
UPLOAD_S = 120
HAND_WAIT_S = 15
"""How long a phone's picture waits for its hand."""
TAP_MS = 60_000
"""How long a device keeps offering one, since the tap too may be held up."""
FRAME_BYTES = 4 << 20
FRAMES_A_SECOND = 10
MOST_DESKS = 5000
SOCKETS_EACH = 32
MESSAGE_BYTES = 1 << 10
SILENCE_S = 30
"""After so long, a websocket is pinged, and has half as long again to answer."""
CROWD_SILENCE_S = 80
"""A spectator's page pings more often than this."""
SESSION_S = 10
"""How long a polling session lasts without a poll."""
SPECTATOR_UNSENT_BYTES = 32 << 10
STAFF_UNSENT_BYTES = 4 << 20
STOP_S = 1
LONG_WORK_S = 0.75
"""Three times what a correction's preview takes with 1,000 competitors."""
BROADCAST_S = 0.25
GIVE_WAY_S = 3
_MOST_BUCKETS = 10_000
_FILES = 32768, 16384, 10240
"""To ask for, in turn. macOS may refuse all but the last."""


def raise_file_limit() -> None:
    """The usual limit is 1,024, or 256 on a Mac, and each screen needs one."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in _FILES:
            wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                if soft != resource.RLIM_INFINITY and soft < wanted:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


class Rate:
    """A bucket for each key. What has a token goes by its device: a hall may share an address."""

    def __init__(self, each_second: float, burst: int, what: str = "requests") -> None:
        self._each_second = each_second
        self._burst = burst
        self._what = what
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def spend(self, key: Hashable = None) -> None:
        now = time.monotonic()
        left, then = self._buckets.get(key, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._each_second)
        if left < 1:
            raise Refused(429, f"too many {self._what}; wait a moment")
        if key not in self._buckets and len(self._buckets) >= _MOST_BUCKETS:
            del self._buckets[next(iter(self._buckets))]
        self._buckets[key] = left - 1, now


class Seats:
    """How many may do something at once."""

    def __init__(self, what: str, limit: int) -> None:
        self._what = what
        self._limit = limit
        self._taken: dict[object, int] = {}

    @contextmanager
    def taken(self, key: Hashable = None) -> Iterator[None]:
        if self._taken.get(key, 0) >= self._limit:
            raise Refused(429, f"more than {self._limit} {self._what} at once; wait a moment")
        self._taken[key] = self._taken.get(key, 0) + 1
        try:
            yield
        finally:
            self._taken[key] -= 1

    def __contains__(self, key: object) -> bool:
        return bool(self._taken.get(key))


class Turns:
    """Competitors are answered one at a time, so staff never queue behind more than one."""

    def __init__(self) -> None:
        self.rate = Rate(each_second=5, burst=100)
        self._waiting = Seats("competitors", 400)
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        with self._waiting.taken():
            await self._lock.acquire()
        began = time.monotonic()
        try:
            yield
        finally:  # A rest as long as the work leaves half of the server's time to others.
            rest = min(time.monotonic() - began, LONG_WORK_S)
            asyncio.get_running_loop().call_later(rest, self._lock.release)


def requests() -> Rate:
    return Rate(each_second=100, burst=300)


def failed_logins() -> Rate:
    return Rate(each_second=10, burst=200, what="tries with a link that is not valid")


def warnings() -> Rate:
    """For a line of the log that a stranger can cause."""
    return Rate(each_second=1 / 60, burst=1)


def uploads() -> Seats:
    """Besides each device's first."""
    return Seats("uploads", 12)


def own_uploads() -> Seats:
    return Seats("uploads from one device", 10)


def spectators() -> Seats:
    """Fewer where the system allows few open files, since other requests need their share."""
    files = 10_000
    if sys.platform != "win32":
        allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        files = files if allowed == resource.RLIM_INFINITY else min(files, allowed)
    return Seats("spectators", files * 6 // 10)


def cameras() -> Seats:
    return Seats("desk cameras", 64)


def pings() -> Rate:
    return Rate(each_second=10, burst=50)
