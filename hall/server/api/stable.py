"""The routes and commands that every later release keeps. Think before adding to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from display import feed
from display.views.bulletin import BulletinJson
from display.views.roles import SharedView
from hall.server import limits
from hall.server.consoles.devices import Device
from hall.server.scans.cameras import FrameAnswer
from hall.server.scans.desk_feed import Desk, DeskBeat
from hall.server.scans.intake import Label, ScanAnswer
from hall.server.scans.uploads import StationAnswer, StationRefusal
from hall.server.spectators.editions import BulletinChanges
from judge.engine.messages import Command


class Done(TypedDict):
    ok: Literal[True]


class Ping(TypedDict):
    type: Literal["ping"]
    sent: float
    """Any number, such as the client's own time. It comes back in the answer."""


class PublicView(SharedView):
    """All that anyone may know of the event now."""

    role: Literal["public"]


class Snapshot(feed.SnapshotHead):
    """The whole view. It replaces whatever the client held."""

    view: PublicView


@dataclass(frozen=True)
class Promise:
    """A body or an answer is a type, for JSON, or else a media type."""

    name: str
    summary: str
    more: str = ""
    query: Mapping[str, tuple[Any, str]] = field(default_factory=dict)
    headers: Mapping[str, tuple[Any, str]] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    body: Any = None
    answer: Any = None
    statuses: Mapping[int, str] = field(default_factory=dict)
    """Those with a meaning of their own here."""
    socket: Mapping[str, Any] = field(default_factory=dict)
    """A websocket's text messages, from the `client` and from the `server`."""


COMMANDS = {
    "raise_hand": "A solver has finished a puzzle. The judging minute starts.",
    "cue_scene": "Put a scene on one screen, or on all.",
    "announce": "Show a message on the screens.",
    "clear_announcement": "Take that message away.",
}

_Number = Annotated[int, Field(ge=1)]
_STALE = {503: "A relay has nothing fresh to show. Try again shortly."}

ROUTES = {
    "GET /feed": Promise(
        "feed",
        "The public view, and each change to it.",
        "The first message is a snapshot, unless the client asks to resume and can.",
        query={
            "screen": (str, "A name under which the director sees that this client is well."),
            "stream": (str, "To resume: the last snapshot's `stream`."),
            "seq": (Annotated[int, Field(ge=0)], "To resume: the last `seq` that was applied."),
        },
        statuses=_STALE,
        socket={
            "client": Ping,
            "server": Snapshot | feed.Resumed | feed.Change | feed.Beat | feed.Clock | feed.Ease,
        },
    ),
    "GET /api/bulletin": Promise(
        "bulletin",
        "The published standings and the play-off's ladder.",
        'Its `ETag` is `W/"EDITION"`, and the feed\'s `show.edition` says when that changes.',
        query={"since": (str, "An edition that the client has. The answer may then be changes.")},
        headers={"If-None-Match": (str, "An `ETag` that the client has.")},
        answer=BulletinJson | BulletinChanges,
        statuses={304: "The client has this edition.", **_STALE},
    ),
    "GET /api/desks": Promise(
        "desks",
        "The finalists' sheets as they are being solved. Keep them from the solvers' sight.",
        "A binary message is a desk's number in two bytes, big-endian, and then a JPEG.",
        query={"desks": (str, "Such as `1,2`. Without it, every desk of the heat.")},
        socket={"server": Desk | DeskBeat},
    ),
    "GET /api/me": Promise("me", "Whose token this is.", answer=Device),
    "POST /api/commands": Promise(
        "command",
        "Give a command.",
        "Each has its own `x-roles` and `x-stability`. The answer comes once the log is on disk.",
        headers={
            "Idempotency-Key": (
                Annotated[str, Field(min_length=1, max_length=limits.KEY_LENGTH)],
                "Random ASCII. A retry with the same key has no second effect.",
            )
        },
        required=("Idempotency-Key",),
        body=Command,
        answer=Done,
        statuses={409: "The rules do not allow it now."},
    ),
    "POST /api/scans": Promise(
        "scan",
        "Hand in the picture of a sheet.",
        "The answer comes when it is stored and read. The same file again changes nothing.",
        query={
            "competitor": (_Number, "Without it, the sheet's code says whose it is."),
            "submission": (_Number, "The hand that the picture was taken for."),
            "age_ms": (Annotated[int, Field(ge=0)], "How long ago the picture was taken."),
            "name": (str, "What the operator knows it as."),
            "page": (_Number, "Its place in a file of several pages."),
            "source": (Annotated[int, Field(ge=0)], "Tells apart devices that share a link."),
            "take": (Literal["stand", "photo", "insist"], "The paper is still under the camera."),
        },
        body="application/octet-stream",
        answer=ScanAnswer,
        statuses={
            409: "The picture cannot belong to any hand.",
            425: "No hand is up yet. Send it again, with its age.",
        },
    ),
    "GET /api/station": Promise(
        "station",
        "Hand in many pictures over one connection.",
        "Send a label, then the picture as one binary message, and wait for the answer.",
        socket={"client": Label, "server": StationAnswer | StationRefusal},
    ),
    "GET /api/camera": Promise(
        "camera",
        "Film a desk.",
        "Send a JPEG as one binary message, and take the next only after its answer. "
        "Close code 4001 means that another camera has the desk.",
        query={"desk": (_Number, "The desk that is filmed.")},
        required=("desk",),
        socket={"server": FrameAnswer},
    ),
    "GET /healthz": Promise(
        "health", "Whether this server is serving.", answer=Done, statuses=_STALE
    ),
    "GET /api/metrics": Promise("metrics", "Figures for Prometheus.", answer="text/plain"),
    "GET /api/schema": Promise("schema", "This document.", answer=dict[str, Any]),
}
