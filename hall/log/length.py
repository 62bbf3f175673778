"""A note beside the log of how long it is, so that a log that lost its tail is not taken as whole.

After a kill the latest events are only in SQLite's second file, which a person copying may skip.
"""

import contextlib
import json
from pathlib import Path

from judge.files.writing import write_whole
from judge.refusal import Refusal

LENGTH_FILE = "events.length"


def noted_length(folder: Path) -> int:
    with contextlib.suppress(OSError, ValueError):
        match json.loads((folder / LENGTH_FILE).read_bytes()):
            case {"format": 1, "events": int(events)}:
                return events
    return 0


def note_length(folder: Path, events: int, *, synced: bool) -> None:
    """Call it after the commit. A note that is behind does no harm, so most need no sync."""
    note = json.dumps({"format": 1, "events": events}).encode()
    with contextlib.suppress(OSError):
        if synced:
            write_whole(folder / LENGTH_FILE, note)
        else:
            with (folder / LENGTH_FILE).open("r+b") as file:
                file.write(note)


def too_short(log: Path, events: int, known: int, witness: str = LENGTH_FILE) -> Refusal:
    cause = (
        f"holds {events:,} events, but {witness} says that there were {known:,}. Copy the whole "
        f"folder again, with {log.name}-wal, or use a backup. To give up the rest, delete {witness}"
    )
    return Refusal(cause, str(log))
