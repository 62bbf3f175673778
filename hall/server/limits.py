"""How much the server takes. docs/feed.md lists the same figures."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from hall.server.refusals import Refused
from scanner.station import sender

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
STOP_S = 1


class Rate:
    """A bucket for each key. Keys are devices, never addresses, which a whole hall may share."""

    def __init__(self, each_second: float, burst: int) -> None:
        self._each_second = each_second
        self._burst = burst
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def spend(self, key: Hashable = None) -> None:
        now = time.monotonic()
        left, then = self._buckets.get(key, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._each_second)
        if left < 1:
            raise Refused(429, "too many requests; wait a moment")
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


def uploads() -> Seats:
    return Seats("uploads", 12)


def own_uploads() -> Seats:
    return Seats("uploads from one device", 10)


def spectators() -> Seats:
    return Seats("spectators", 6000)


def cameras() -> Seats:
    return Seats("desk cameras", 64)


def pings() -> Rate:
    return Rate(each_second=10, burst=50)
