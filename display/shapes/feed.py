"""The messages that carry a view and its changes."""

from typing import Literal

from pydantic import JsonValue

from display.shapes import Shape
from display.shapes.view import PublicView


class Timed(Shape):
    now: int
    """The event's clock as the message left."""
    rate: float
    """How fast that clock runs: 1, except in a demo or a replay, where it may also be 0."""


class Snapshot(Timed):
    """The whole view. It replaces whatever the client held."""

    type: Literal["snapshot"]
    version: int
    stream: str
    """Names this numbering of changes. Give it, with the last `seq`, to resume."""
    seq: int
    view: PublicView


class Resumed(Timed):
    """The client's view still stands, and the changes that it missed follow."""

    type: Literal["resumed"]
    seq: int


Changes = list[tuple[list[str | int], JsonValue]]


class Change(Shape):
    type: Literal["change"]
    seq: int
    """One more than the last. On a gap, connect again."""
    changes: Changes
    """Each is a path of keys and indexes, and its new value. An empty path is the whole."""


class Beat(Shape):
    """A sign of life on a quiet feed."""

    type: Literal["beat"]
    seq: int
    """Of the last change."""


class Clock(Timed):
    """The answer to a ping. It also comes unasked when the rate changes."""

    type: Literal["clock"]
    sent: float | None
    """As in the ping."""


class Ease(Shape):
    """The director's list has no room for this screen's name, so it need not ping often."""

    type: Literal["ease"]


FeedMessage = Snapshot | Resumed | Change | Beat | Clock | Ease


class Ping(Shape):
    type: Literal["ping"]
    sent: float
    """Any number, such as the client's own time. It comes back in the answer."""
