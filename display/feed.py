"""The feed: a snapshot of a view, then its numbered changes."""

import logging
import secrets
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from time import monotonic
from typing import Any, NamedTuple, TypeAlias

from display.broadcast import Broadcast, Tally, Viewer, framed, serialised

VERSION = 1
BACKLOG_BYTES = 32 << 10
"""Of each view's latest changes. Whoever has missed more gets a snapshot."""
LINGER_S = 300
"""How long a view can be resumed after its last viewer has gone."""

_log = logging.getLogger(__name__)

View: TypeAlias = dict[str, Any]
Path: TypeAlias = tuple[str | int, ...]


def changes(old: object, new: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """The values to set, by path, to turn one JSON value into another."""
    if old is new or (old == new and repr(old) == repr(new)):  # To Python, True equals 1.
        return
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


def message(**fields: object) -> bytes:
    return framed(serialised(fields))


class Bookmark(NamedTuple):
    """The last message that a returning viewer had."""

    stream: str
    seq: int


class _Channel:
    def __init__(self, build: Callable[[], View], tally: Tally) -> None:
        self.build = build
        self.view = build()
        self.stream = secrets.token_hex(8)
        """Numbers start again with each channel, so they mean nothing without it."""
        self.seq = 0
        self.left_s = monotonic()
        self.broadcast = Broadcast(lambda: message(type="beat", seq=self.seq), tally)
        self._text: bytes | None = None
        self._backlog: deque[bytes] = deque()
        self._backlog_bytes = 0

    def refresh(self) -> None:
        view = self.build()
        if found := list(changes(self.view, view)):
            frame = message(type="change", seq=self.seq + 1, changes=found)
            self.view, self._text = view, None
            self.seq += 1
            self._backlog.append(frame)
            self._backlog_bytes += len(frame)
            while self._backlog_bytes > BACKLOG_BYTES:
                self._backlog_bytes -= len(self._backlog.popleft())
            self.broadcast.send(frame)

    def snapshot(self, **clock: float) -> bytes:
        self._text = self._text or serialised(self.view)
        head = {"type": "snapshot", "version": VERSION, "stream": self.stream, "seq": self.seq}
        return framed(b'%b,"view":%b}' % (serialised(head | clock)[:-1], self._text))

    def missed(self, bookmark: Bookmark) -> list[bytes] | None:
        had = len(self._backlog) - (self.seq - bookmark.seq)
        known = bookmark.stream == self.stream and 0 <= had <= len(self._backlog)
        return list(self._backlog)[had:] if known else None


class Feed:
    """Each view numbers its own messages: a gap in shared numbers would betray a verdict."""

    def __init__(self, time: Callable[[], tuple[int, float]]) -> None:
        """`time` gives the event's clock and the rate at which it runs."""
        self._time = time
        self._channels: dict[Hashable, _Channel] = {}
        self._tally = Tally()

    @contextmanager
    def watching(
        self,
        key: Hashable,
        build: Callable[[], View],
        viewer: Viewer,
        bookmark: Bookmark | None = None,
    ) -> Iterator[Callable[[bytes], None]]:
        """Viewers with one key share a view. Gives a function that tells this one a message."""
        if not (channel := self._channels.get(key)):
            channel = self._channels[key] = _Channel(build, self._tally)
        elif viewer.urgent or not channel.broadcast.viewers:
            channel.build = build
            channel.refresh()
        try:
            channel.broadcast.join(viewer, self._greeting(channel, bookmark))
            yield lambda frame: channel.broadcast.tell(viewer, frame)
        finally:
            channel.broadcast.leave(viewer)
            channel.left_s = monotonic()

    def _greeting(self, channel: _Channel, bookmark: Bookmark | None) -> list[bytes]:
        now, rate = self._time()
        if bookmark is None or (missed := channel.missed(bookmark)) is None:
            return [channel.snapshot(now=now, rate=rate)]
        self._tally.resumed += 1
        return [message(type="resumed", seq=bookmark.seq, now=now, rate=rate), *missed]

    def refresh(self) -> None:
        """Send what has changed in each view. A view that is the same sends nothing."""
        for key, channel in list(self._channels.items()):
            if not channel.broadcast.viewers:  # It catches up in one change if anyone returns.
                if monotonic() - channel.left_s > LINGER_S:
                    del self._channels[key]
                continue
            try:
                channel.refresh()
            except Exception:  # One broken view must not stop the others, nor look live.
                _log.exception("A view could not be built")
                del self._channels[key]
                for viewer in list(channel.broadcast.viewers):
                    viewer.drop()

    def counts(self) -> dict[str, int]:
        """Viewers now; and messages sent, viewers dropped and viewers resumed since the start."""
        viewers = sum(len(it.broadcast.viewers) for it in self._channels.values())
        return {"viewers": viewers, **asdict(self._tally)}

    def clock(self, sent: float | None = None) -> bytes:
        now, rate = self._time()
        return message(type="clock", sent=sent, now=now, rate=rate)

    def announce_clock(self) -> None:
        frame = self.clock()
        for channel in list(self._channels.values()):
            channel.broadcast.send(frame)
