"""An event as a row of the log, and the hash that chains it to the row before."""

import hashlib
import json
from functools import lru_cache
from typing import NamedTuple

from hall.log.upcasting import Upcaster
from judge.catalogue import EVENTS
from judge.engine.actors import Actor, Role
from judge.engine.messages import Event, Record
from judge.refusal import Refusal

ORIGIN = "0" * 64


def stored_kind(event: type[Event]) -> str:
    return f"{event.kind}.{event.version}" if event.version > 1 else event.kind


_STORED = {stored_kind(event): event for event in EVENTS.values()}


class Row(NamedTuple):
    seq: int
    at: int
    wall: int
    """Unix milliseconds, which with `at` anchor the event's clock for a restart."""
    actor: str
    kind: str
    """With its version after the first, as in `scan_marked.2`."""
    data: str
    key: str | None
    """The client's key for the command that caused it."""
    command: str | None
    """A digest of that command, to tell a retry from a key used twice."""
    hash: str = ""

    def chained(self, previous: str) -> str:
        content = json.dumps([previous, *self[:-1]], separators=(",", ":"), default=repr)
        return hashlib.sha256(content.encode()).hexdigest()


def to_row(record: Record, wall: int, key: str | None, command: str | None, previous: str) -> Row:
    who, event = record.actor, record.event
    actor = json.dumps([who.role, who.label, who.desks, who.grant])
    try:
        data = event.model_dump_json()
        type(event).model_validate_json(data)  # What cannot be read back would stop a restart.
    except ValueError:
        raise Refusal("that cannot be recorded: it holds text that is not Unicode") from None
    row = Row(record.seq, record.at, wall, actor, stored_kind(type(event)), data, key, command)
    return row._replace(hash=row.chained(previous))


def to_record(row: Row, upcaster: Upcaster) -> Record:
    try:
        if row.kind in upcaster.KINDS:
            kind, data = upcaster.upcast(row.seq, row.at, row.kind, json.loads(row.data))
            event = EVENTS[kind].model_validate(data)
        else:
            event = _STORED[row.kind].model_validate_json(row.data)
        return Record(row.seq, row.at, _actor(row.actor), event)
    except (LookupError, ValueError):
        raise Refusal(
            f"event {row.seq} ({row.kind}) is not understood; upgrade Puzzle Hall"
        ) from None


@lru_cache(maxsize=1024)
def _actor(text: str) -> Actor:
    role, label, desks, grant = json.loads(text)
    return Actor(Role(role), label, tuple(desks), grant)
