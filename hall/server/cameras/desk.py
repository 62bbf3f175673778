"""What is known of one desk, and of the sheet that its competitor is on."""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.verdicts.filming import Sight
from judge.verdicts.progress import Progress

SILENCE_S = 4
"""A camera that has sent nothing for so long is off."""
_MOST_KEPT = 30


class Frame(NamedTuple):
    jpeg: bytes
    hand: int | None
    """The attempt that was open already when the camera was asked for this frame."""
    at: int
    """When it came, on the event's clock."""


class Task(NamedTuple):
    """What a desk's competitor is solving."""

    heat: str
    competitor: int
    puzzle: int


class Offer(NamedTuple):
    attempt: int
    digest: str
    jpeg: bytes
    picture: bytes
    at: int


@dataclass
class Take:
    """One task as filmed. The next task starts with nothing of it."""

    task: Task | None
    key: bytes = b""
    track: bytes = b""
    searched_at: float = -math.inf
    arrivals: tuple[float, float] = (-math.inf, -math.inf)
    """Of the last two frames. The later was taken between them, however long it was on its way."""
    picture: bytes = b""
    """The latest that may be shown."""
    clear: Frame | None = None
    """The latest frame, if it is clear. It has a hand only if it may stand for a scan."""
    handed: tuple[Frame, bytes] | None = None
    """The first clear frame since a hand went up, and its picture, until the reader is free."""
    unread: bool = True
    read_at: float = -math.inf
    unreadable: str = ""
    progress: Progress = field(default_factory=Progress)
    offer: Offer | None = None
    read: deque[Frame] = field(default_factory=lambda: deque(maxlen=_MOST_KEPT))
    """The last frames that could be read. One is read whenever the sheet has changed."""

    def as_it_was(self, at: int) -> Frame | None:
        return next((it for it in reversed(self.read) if it.at <= at), None)


@dataclass
class Desk:
    take: Take = field(default_factory=lambda: Take(None))
    sight: Sight = Sight.OFF
    advice: str = ""
    heard_at: float = -math.inf
    last_jpeg: bytes = b""

    def state(self, now: float) -> Sight:
        return self.sight if now - self.heard_at < SILENCE_S else Sight.OFF
