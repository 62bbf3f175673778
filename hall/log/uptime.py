"""Ties the event's clock to the computer's uptime, which nobody can step.

A restart then counts the time down exactly. After a reboot, or on another computer, the wall clock
gives only a guess, and the director is asked. The note is no part of the record, and may be lost.
"""

import contextlib
import json
from pathlib import Path

from hall.log.clock import Clock, TimeSource
from judge.files.writing import write_whole

UPTIME_FILE = "events.uptime"
_FORMAT = 1


def time_by_uptime(folder: Path, source: TimeSource) -> int | None:
    """The event's time now, if its clock last ran since this computer started."""
    with contextlib.suppress(OSError, ValueError):
        match json.loads((folder / UPTIME_FILE).read_bytes()):
            case {"format": 1, "boot": boot, "ahead_ms": int(ahead)} if boot == source.boot():
                return source.uptime_ms() + ahead
    return None


def note_uptime(folder: Path, source: TimeSource, clock: Clock | None) -> None:
    """None stands for a clock that does not keep real time."""
    with contextlib.suppress(OSError):  # A full disk must not keep the server from starting.
        (folder / UPTIME_FILE).unlink(missing_ok=True)
        if clock and (boot := source.boot()):
            note = {"format": _FORMAT, "boot": boot, "ahead_ms": clock.now() - source.uptime_ms()}
            write_whole(folder / UPTIME_FILE, json.dumps(note).encode())
