"""A selector that cannot be swamped: staff are heard in every turn, the crowd a few at a time."""

import selectors
import time
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from _typeshed import FileDescriptorLike, HasFileno

LEAST_A_TURN, MOST_A_TURN = 4, 32
LONG_TURN_S = 0.008
"""Of our own CPU time: on a busy laptop every turn is slow, and shorter ones would not help."""

_Ready: TypeAlias = list[tuple[selectors.SelectorKey, int]]


class FairSelector(selectors.BaseSelector):
    """asyncio runs all that is ready before it looks at a timer, so a turn must be kept short."""

    def __init__(self) -> None:
        self._all = selectors.DefaultSelector()
        self._few = selectors.DefaultSelector()
        self._favoured: dict[int, HasFileno] = {}
        self._queue: dict[int, int] = {}
        """What the others are ready for, first come first served."""
        self._share = MOST_A_TURN
        self._began_s = time.thread_time()

    def favour(self, connection: "HasFileno") -> None:
        number = connection.fileno()
        if number >= 0:
            self._favoured[number] = connection
            self._mirror(number)

    def disfavour(self, connection: "HasFileno") -> None:
        number = connection.fileno()
        if self._favoured.pop(number, None) and number in self._few.get_map():
            self._few.unregister(number)

    def _mirror(self, number: int) -> None:
        if not (connection := self._favoured.get(number)):
            return
        if number in self._few.get_map():
            self._few.unregister(number)
        self._queue.pop(number, None)
        if connection.fileno() != number:  # It was closed, and its number may go to anyone.
            del self._favoured[number]
        elif key := self._all.get_map().get(number):
            self._few.register(number, key.events, key.data)

    def register(
        self, fileobj: "FileDescriptorLike", events: int, data: Any = None
    ) -> selectors.SelectorKey:
        key = self._all.register(fileobj, events, data)
        self._mirror(key.fd)
        return key

    def modify(
        self, fileobj: "FileDescriptorLike", events: int, data: Any = None
    ) -> selectors.SelectorKey:
        key = self._all.modify(fileobj, events, data)
        self._mirror(key.fd)
        return key

    def unregister(self, fileobj: "FileDescriptorLike") -> selectors.SelectorKey:
        key = self._all.unregister(fileobj)
        self._queue.pop(key.fd, None)
        self._mirror(key.fd)
        return key

    def select(self, timeout: float | None = None) -> _Ready:
        long = time.thread_time() - self._began_s > LONG_TURN_S
        share = self._share // 2 if long else self._share + 2
        self._share = min(MOST_A_TURN, max(LEAST_A_TURN, share))
        ready: _Ready = []
        if self._queue:  # Asking about thousands again would itself make the turn long.
            ready = self._few.select(0)
        else:
            for key, events in self._all.select(timeout):
                if key.fd in self._favoured:
                    ready.append((key, events))
                else:  # kqueue reports reading and writing apart.
                    self._queue[key.fd] = self._queue.get(key.fd, 0) | events
        for number in list(islice(self._queue, self._share)):
            key = self._all.get_key(number)
            ready.append((key, self._queue.pop(number) & key.events))
        self._began_s = time.thread_time()
        return ready

    def get_key(self, fileobj: "FileDescriptorLike") -> selectors.SelectorKey:
        return self._all.get_key(fileobj)

    def get_map(self) -> Mapping["FileDescriptorLike", selectors.SelectorKey]:
        return self._all.get_map()

    def close(self) -> None:
        self._few.close()
        self._all.close()
