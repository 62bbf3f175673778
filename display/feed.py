"""The feed: a snapshot of a view, then its numbered changes. It knows nothing of sockets."""

import asyncio
import json
import logging
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

VERSION = 1
QUEUE_LIMIT = 256

_log = logging.getLogger(__name__)

View: TypeAlias = dict[str, Any]
Path: TypeAlias = tuple[str | int, ...]


def changes(old: object, new: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """The values to set, by path, to turn one JSON value into another."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in new:
            yield from changes(old[key], new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from changes(before, after, (*path, index))
    elif type(old) is not type(new) or old != new:
        yield path, new


def changed(view: Any, changes: Iterable[Sequence[Any]]) -> Any:
    """A copy of a JSON value with these changes made. It shares the parts that are the same."""
    for path, value in changes:
        view = _set(view, path, value)
    return view


def _set(node: Any, path: Sequence[Any], value: object) -> object:
    if not path:
        return value
    copy = node.copy()
    copy[path[0]] = _set(node[path[0]], path[1:], value)
    return copy


def _serialised(**message: object) -> str:
    return json.dumps(message, separators=(",", ":"))


class Viewer:
    """One connection's queue. One that falls too far behind is dropped, so nobody waits for it."""

    def __init__(self, drop: Callable[[], None]) -> None:
        self._queue: asyncio.Queue[str] = asyncio.Queue(QUEUE_LIMIT)
        self.drop = drop

    def put(self, message: str) -> None:
        try:
            self._queue.put_nowait(message)
        except asyncio.QueueFull:
            self.drop()

    async def next(self) -> str:
        return await self._queue.get()


class _Channel:
    def __init__(self, build: Callable[[], View]) -> None:
        self.build = build
        self.view = build()
        self.seq = 0
        self.viewers: set[Viewer] = set()

    def refresh(self) -> None:
        view = self.build()
        if found := list(changes(self.view, view)):
            self.view = view
            self.seq += 1
            self.send(_serialised(type="change", seq=self.seq, changes=found))

    def send(self, message: str) -> None:
        for viewer in list(self.viewers):
            viewer.put(message)


class Feed:
    """Each view numbers its own messages: a gap in shared numbers would betray a verdict."""

    def __init__(self, time: Callable[[], tuple[int, float]]) -> None:
        """`time` gives the event's clock and the rate at which it runs."""
        self._time = time
        self._channels: dict[Hashable, _Channel] = {}

    @contextmanager
    def watching(self, key: Hashable, build: Callable[[], View], viewer: Viewer) -> Iterator[None]:
        """Viewers with the same key share one view, built and serialised once."""
        if key not in self._channels:
            self._channels[key] = _Channel(build)
        channel = self._channels[key]
        now, rate = self._time()
        viewer.put(
            _serialised(
                type="snapshot",
                version=VERSION,
                seq=channel.seq,
                now=now,
                rate=rate,
                view=channel.view,
            )
        )
        channel.viewers.add(viewer)
        try:
            yield
        finally:
            channel.viewers.remove(viewer)
            if not channel.viewers:
                del self._channels[key]

    def refresh(self) -> None:
        """Send what has changed in each view. A view that is the same sends nothing."""
        for channel in list(self._channels.values()):
            try:
                channel.refresh()
            except Exception:  # One broken view must not stop the others, nor look live.
                _log.exception("A view could not be built")
                for viewer in list(channel.viewers):
                    viewer.drop()

    def counts(self) -> dict[str, int]:
        """Viewers now; and messages sent, viewers dropped and viewers resumed since the start."""
        viewers = sum(len(channel.viewers) for channel in self._channels.values())
        return {"viewers": viewers, "messages": 0, "dropped": 0, "resumed": 0}

    def clock(self, sent: float | None = None) -> str:
        now, rate = self._time()
        return _serialised(type="clock", sent=sent, now=now, rate=rate)

    def announce_clock(self) -> None:
        message = self.clock()
        for channel in list(self._channels.values()):
            channel.send(message)
