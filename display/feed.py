"""The feed: a snapshot of a view, then its numbered changes."""

import asyncio
import json
import logging
import secrets
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

VERSION = 1
BACKLOG_BYTES = 32 << 10
"""Of each view's latest changes. Whoever has missed more gets a snapshot."""
LINGER_S = 300
"""How long a view can be resumed after its last viewer has gone."""
QUIET_S = 2.0
"""A beat is sent after so long without a message."""
CHUNK = 128
"""Viewers written to in one turn of the loop: a millisecond or two."""

_log = logging.getLogger(__name__)

View: TypeAlias = Mapping[str, Any]
"""The feed carries any JSON object. `display.views` says what is in ours."""
Path: TypeAlias = tuple[str | int, ...]
Changes: TypeAlias = list[tuple[Path, object]]


class Timed(TypedDict):
    now: int
    """The event's clock as the message left."""
    rate: float
    """How fast that clock runs: 1, except in a demo or a replay, where it may also be 0."""


class SnapshotHead(Timed):
    type: Literal["snapshot"]
    version: int
    stream: str
    """Names this numbering of changes. Give it, with the last `seq`, to resume."""
    seq: int


class Resumed(Timed):
    """The client's view still stands, and the changes that it missed follow."""

    type: Literal["resumed"]
    seq: int


class Change(TypedDict):
    type: Literal["change"]
    seq: int
    """One more than the last. On a gap, connect again."""
    changes: Changes
    """Each is a path of keys and indexes, and its new value. An empty path is the whole."""


class Beat(TypedDict):
    """A sign of life on a quiet feed."""

    type: Literal["beat"]
    seq: int
    """Of the last change."""


class Clock(Timed):
    """The answer to a ping. It also comes unasked when the rate changes."""

    type: Literal["clock"]
    sent: float | None
    """As in the ping."""


class Ease(TypedDict):
    """The director's list has no room for this screen's name, so it need not ping often."""

    type: Literal["ease"]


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


def serialised(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


class Bookmark(NamedTuple):
    """The last message that a returning viewer had."""

    stream: str
    seq: int


@dataclass(eq=False, slots=True)
class Viewer:
    send: Callable[[bytes], Awaitable[None]]
    """It must not wait for the client. It raises ConnectionError if that is gone or far behind."""
    drop: Callable[[], None]
    urgent: bool = False
    """Staff and listed screens are written to before the crowd."""
    unsent: list[bytes] = field(default_factory=list)


class _Channel:
    def __init__(self, build: Callable[[], View], tell: Callable[[Viewer, bytes], None]) -> None:
        self.build = build
        self.view = build()
        self.stream = secrets.token_hex(8)
        """Numbers start again with each channel, so they mean nothing without it."""
        self.seq = 0
        self.viewers: set[Viewer] = set()
        self.left_s = monotonic()
        self._tell = tell
        self._beat: asyncio.TimerHandle | None = None
        self._text: bytes | None = None
        self._backlog: deque[bytes] = deque()
        self._backlog_bytes = 0

    def refresh(self) -> None:
        view = self.build()
        if found := list(changes(self.view, view)):
            text = serialised(Change(type="change", seq=self.seq + 1, changes=found))
            self.view, self._text = view, None
            self.seq += 1
            self._backlog.append(text)
            self._backlog_bytes += len(text)
            while self._backlog_bytes > BACKLOG_BYTES:
                self._backlog_bytes -= len(self._backlog.popleft())
            self.send(text)

    def send(self, text: bytes) -> None:
        for viewer in self.viewers:
            self._tell(viewer, text)
        self.schedule_beat()

    def schedule_beat(self) -> None:
        """Only this view's own messages move the beat, so its timing betrays no secret."""
        if self._beat:
            self._beat.cancel()
        if self.viewers:
            beat = serialised(Beat(type="beat", seq=self.seq))
            self._beat = asyncio.get_running_loop().call_later(QUIET_S, self.send, beat)

    def snapshot(self, now: int, rate: float) -> bytes:
        self._text = self._text or serialised(self.view)
        head = SnapshotHead(
            type="snapshot", version=VERSION, stream=self.stream, seq=self.seq, now=now, rate=rate
        )
        return b'%b,"view":%b}' % (serialised(head)[:-1], self._text)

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
        self._counts = dict.fromkeys(("messages", "dropped", "resumed"), 0)
        self._urgent: deque[Viewer] = deque()
        self._crowd: deque[Viewer] = deque()
        self._delivery: asyncio.Task[None] | None = None

    @contextmanager
    def watching(
        self,
        key: Hashable,
        build: Callable[[], View],
        viewer: Viewer,
        bookmark: Bookmark | None = None,
    ) -> Iterator[None]:
        """Viewers with one key share a view."""
        if not (channel := self._channels.get(key)):
            channel = self._channels[key] = _Channel(build, self.tell)
        elif viewer.urgent or not channel.viewers:
            channel.build = build
            channel.refresh()
        channel.viewers.add(viewer)
        try:
            if len(channel.viewers) == 1:
                channel.schedule_beat()
            self._greet(viewer, channel, bookmark)
            yield
        finally:
            channel.viewers.remove(viewer)
            viewer.unsent.clear()
            channel.left_s = monotonic()

    def _greet(self, viewer: Viewer, channel: _Channel, bookmark: Bookmark | None) -> None:
        now, rate = self._time()
        if bookmark is None or (missed := channel.missed(bookmark)) is None:
            self.tell(viewer, channel.snapshot(now=now, rate=rate))
            return
        self._counts["resumed"] += 1
        resumed = serialised(Resumed(type="resumed", seq=bookmark.seq, now=now, rate=rate))
        for text in (resumed, *missed):
            self.tell(viewer, text)

    @property
    def behind(self) -> bool:
        """Whether messages come faster than the crowd can be sent them."""
        return bool(self._crowd) and len(self._crowd[0].unsent) > 1

    def tell(self, viewer: Viewer, text: bytes) -> None:
        """It arrives after all that the viewer was told before, which pages rely on."""
        if not viewer.unsent:
            (self._urgent if viewer.urgent else self._crowd).append(viewer)
        viewer.unsent.append(text)
        if not self._delivery:
            self._delivery = asyncio.create_task(self._deliver())

    async def _deliver(self) -> None:
        """One task writes to everyone, which costs far less than waking a task for each."""
        served = 0
        try:
            while queue := self._urgent or self._crowd:
                await self._flush(queue.popleft())
                if (served := served + 1) % CHUNK == 0:
                    await asyncio.sleep(0)
        finally:
            self._delivery = None

    async def _flush(self, viewer: Viewer) -> None:
        texts, viewer.unsent = viewer.unsent, []
        try:
            for text in texts:
                await viewer.send(text)
            self._counts["messages"] += len(texts)
        except ConnectionError:
            self._counts["dropped"] += 1
            viewer.drop()

    def refresh(self) -> None:
        """Send what has changed in each view. A view that is the same sends nothing."""
        for key, channel in list(self._channels.items()):
            if not channel.viewers:  # It catches up in one change if anyone returns.
                if monotonic() - channel.left_s > LINGER_S:
                    del self._channels[key]
                continue
            try:
                channel.refresh()
            except Exception:  # One broken view must not stop the others, nor look live.
                _log.exception("A view could not be built")
                del self._channels[key]
                for viewer in list(channel.viewers):
                    viewer.drop()

    def counts(self) -> dict[str, int]:
        """Viewers now; and messages sent, viewers dropped and viewers resumed since the start."""
        return {"viewers": sum(len(it.viewers) for it in self._channels.values()), **self._counts}

    def clock(self, sent: float | None = None) -> bytes:
        now, rate = self._time()
        return serialised(Clock(type="clock", sent=sent, now=now, rate=rate))

    def announce_clock(self) -> None:
        text = self.clock()
        for channel in self._channels.values():
            channel.send(text)
