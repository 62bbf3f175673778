"""One run of messages for many viewers. Each is framed once, and nobody waits for a slow viewer."""

import asyncio
import json
import struct
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

CHUNK = 128
"""Viewers written to in one turn of the loop: a millisecond or two."""
DROPS = 8
"""A turn ends sooner once it has dropped so many, since clearing up after each costs far more."""
QUIET_S = 2.0


def serialised(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def framed(text: bytes) -> bytes:
    """A server's websocket frames have no mask, so the same bytes suit every connection."""
    size = len(text)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + text
    if size < 1 << 16:
        return struct.pack("!BBH", 0x81, 126, size) + text
    return struct.pack("!BBQ", 0x81, 127, size) + text


@dataclass(eq=False, slots=True)
class _Sent:
    """A link in the chain of messages. It is freed when the last viewer has passed it."""

    frame: bytes = b""
    next: "_Sent | None" = None


@dataclass(eq=False, slots=True)
class Viewer:
    write: Callable[[bytes], bool]
    """Never waits. False if the connection has too much unsent already, or has just broken."""
    drop: Callable[[], None]
    urgent: bool = False
    """Staff and the stage are written to at once, and the crowd in turns."""
    reached: _Sent | None = None


@dataclass(slots=True)
class Tally:
    messages: int = 0
    dropped: int = 0
    resumed: int = 0


class Broadcast:
    def __init__(self, beat: Callable[[], bytes], tally: Tally) -> None:
        """`beat` gives the frame to send after a quiet spell."""
        self.viewers: set[Viewer] = set()
        self._beat, self._tally = beat, tally
        self._loop = asyncio.get_running_loop()
        self._last = _Sent()
        self._urgent: set[Viewer] = set()
        self._served: set[Viewer] = set()
        self._queue: deque[Viewer] = deque()
        self._owed: dict[_Sent, tuple[bytes, int]] = {}
        self._turn: asyncio.Handle | None = None
        self._quiet: asyncio.TimerHandle | None = None

    def join(self, viewer: Viewer, greeting: list[bytes]) -> None:
        if not self.viewers:
            self._await_quiet()
        viewer.reached = self._last
        self.viewers.add(viewer)
        (self._urgent if viewer.urgent else self._served).add(viewer)
        self._write(viewer, b"".join(greeting), len(greeting))

    def leave(self, viewer: Viewer) -> None:
        viewer.reached = None
        for group in (self.viewers, self._urgent, self._served):
            group.discard(viewer)
        if not self.viewers and self._quiet:
            self._quiet.cancel()

    def send(self, frame: bytes) -> None:
        if not self.viewers:
            return
        self._last.next = sent = _Sent(frame)
        self._last = sent
        self._owed.clear()
        self._await_quiet()
        for viewer in list(self._urgent):
            self._catch_up(viewer)
        self._queue.extend(self._served)
        self._served.clear()
        if self._queue and not self._turn:
            self._turn = self._loop.call_soon(self._serve_some)

    def tell(self, viewer: Viewer, frame: bytes) -> None:
        """To one viewer, after all that was sent before: a page takes it as proof of that."""
        self._catch_up(viewer)
        if viewer.reached:
            self._write(viewer, frame, 1)

    def _serve_some(self) -> None:
        """Messages that come in mid-round join the same round, so none waits for two."""
        queue, most_dropped = self._queue, self._tally.dropped + DROPS
        try:
            for _ in range(min(CHUNK, len(queue))):
                viewer = queue.popleft()
                self._catch_up(viewer)
                if viewer.reached:
                    self._served.add(viewer)
                elif self._tally.dropped >= most_dropped:
                    break
        finally:
            self._turn = self._loop.call_soon(self._serve_some) if queue else None

    def _catch_up(self, viewer: Viewer) -> None:
        reached = viewer.reached
        if reached is None or reached is self._last:
            return
        if not (owed := self._owed.get(reached)):
            frames, sent = [], reached.next
            while sent:
                frames.append(sent.frame)
                sent = sent.next
            owed = self._owed[reached] = b"".join(frames), len(frames)
        viewer.reached = self._last
        self._write(viewer, *owed)

    def _write(self, viewer: Viewer, frames: bytes, count: int) -> None:
        if viewer.write(frames):
            self._tally.messages += count
        else:
            self._tally.dropped += 1
            self.leave(viewer)
            viewer.drop()

    def _await_quiet(self) -> None:
        """Only this run's own messages move the beat, so its timing tells of nothing else."""
        if self._quiet:
            self._quiet.cancel()
        self._quiet = self._loop.call_later(QUIET_S, lambda: self.send(self._beat()))
