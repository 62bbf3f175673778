"""How much the server takes. docs/access.md lists the same figures."""

import sys
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from hall.server.refusals import Refused
from scanner.station import sender

BACKLOG = 8192
HEAD_BYTES = 16 << 10
LINE_BYTES = 8 << 10
HEADERS = 64
PIPELINED = 8
FIRST_REQUEST_S = 15
"""From a connection's start, through any TLS handshake, to the end of its first headers."""
IDLE_S = 30
STAFF_IDLE_S = 600
"""Long enough to download a round's booklets."""
IDLE_EACH = 256
STAFF_ADDRESSES = 1000
SWEEP_S = 1
STALL_S = 20
"""How long a body may go without a byte."""
JSON_DEPTH = 16
JSON_BYTES = 16 << 10
JSON_S = 10
KEY_LENGTH = 64
PICTURE_BYTES = sender.PICTURE_BYTES
UPLOAD_S = 120
HAND_WAIT_S = 15
"""How long a phone's picture waits for its hand."""
TAP_MS = 60_000
"""How long a station keeps offering one, since the tap too may be held up."""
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


class Room(NamedTuple):
    spectators: int
    strangers: int
    """Connections that have shown no token, the spectators' among them."""


def room() -> Room:
    """Less where the system allows few open files, of which staff and pictures need their share."""
    files = 10_000
    if sys.platform != "win32":
        import resource

        if (allowed := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) != resource.RLIM_INFINITY:
            files = min(files, allowed)
    return Room(spectators=files * 6 // 10, strangers=files * 8 // 10)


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


def requests() -> Rate:
    return Rate(each_second=100, burst=300)


def failed_logins() -> Rate:
    return Rate(each_second=10, burst=200, what="tries with a link that is not valid")


def queue_jumps() -> Rate:
    return Rate(each_second=5, burst=20)


def warnings() -> Rate:
    """For a line of the log that a stranger can cause."""
    return Rate(each_second=1 / 60, burst=1)


def uploads() -> Seats:
    """Besides each device's first."""
    return Seats("uploads", 12)


def own_uploads() -> Seats:
    return Seats("uploads from one device", 10)


def spectators() -> Seats:
    return Seats("spectators", room().spectators)


def cameras() -> Seats:
    return Seats("desk cameras", 64)


def pings() -> Rate:
    return Rate(each_second=10, burst=50)
