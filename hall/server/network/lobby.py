"""Connections with no request in hand: new, slow, idle, or not reading their answer.

Nobody is turned away at the door, since only a whole request shows who has a token. When there are
too many, those who have waited longest make room.
"""

import time
from collections import OrderedDict, defaultdict
from typing import Protocol

from hall.server import limits
from hall.server.refusals import Refused


class Guest(Protocol):
    def drop(self) -> None: ...


_Queue = OrderedDict[Guest, float]
"""When each began to wait, earliest first."""


class Lobby:
    def __init__(self) -> None:
        self._room = limits.room().strangers
        self._new: _Queue = OrderedDict()
        self._idle: _Queue = OrderedDict()
        self._staff: defaultdict[int, _Queue] = defaultdict(OrderedDict)
        self._places: dict[Guest, _Queue] = {}
        self._strangers: set[Guest] = set()
        """All that have shown no token, waiting or not."""
        self._known: OrderedDict[str, None] = OrderedDict()
        """The addresses from which a token has come, the latest last."""
        self._jumps = limits.queue_jumps()

    def may_be_staff(self, address: str) -> bool:
        """Only a few a second, since the crowd may share their address."""
        if address not in self._known:
            return False
        try:
            self._jumps.spend(address)
        except Refused:
            return False
        return True

    def arrive(self, guest: Guest) -> None:
        if len(self._strangers) >= self._room:
            self.make_room()
        self._strangers.add(guest)
        self._join(guest, self._new)

    def make_room(self) -> None:
        if firsts := [next(iter(queue.items())) for queue in (self._idle, self._new) if queue]:
            self._drop(min(firsts, key=lambda it: it[1])[0])

    def attend(self, guest: Guest) -> None:
        if (queue := self._places.pop(guest, None)) is not None:
            del queue[guest]

    def vouch_for(self, guest: Guest, address: str) -> None:
        self._strangers.discard(guest)
        self._known[address] = None
        self._known.move_to_end(address)
        if len(self._known) > limits.STAFF_ADDRESSES:
            self._known.popitem(last=False)

    def wait(self, guest: Guest, grant: int) -> None:
        """Its request has been handled. The grant is 0 if it has shown no token."""
        queue = self._staff[grant] if grant else self._idle
        if grant and len(queue) >= limits.IDLE_EACH:
            self._drop(next(iter(queue)))
        self._join(guest, queue)

    def leave(self, guest: Guest) -> None:
        self.attend(guest)
        self._strangers.discard(guest)

    def sweep(self) -> None:
        """One sweep costs less than a timer for each connection."""
        now = time.monotonic()
        allowed = [(self._new, limits.FIRST_REQUEST_S), (self._idle, limits.IDLE_S)]
        allowed += [(queue, limits.STAFF_IDLE_S) for queue in self._staff.values()]
        for queue, seconds in allowed:
            while queue and now - queue[guest := next(iter(queue))] >= seconds:
                self._drop(guest)

    def clear(self) -> None:
        for guest in list(self._places):
            self._drop(guest)

    def _join(self, guest: Guest, queue: _Queue) -> None:
        self._places[guest] = queue
        queue[guest] = time.monotonic()

    def _drop(self, guest: Guest) -> None:
        self.leave(guest)
        guest.drop()
