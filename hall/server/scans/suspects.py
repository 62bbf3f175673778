"""Pictures that may be what keeps bringing the server down, as by taking all of the memory."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from judge.files.writing import write_whole

SUSPECTS_FILE = "events.unread"
MOST_STARTS = 2
"""How many restarts try again to read a picture."""


def suspects(folder: Path, unread: Iterable[str]) -> set[str]:
    """Count this start against each unread picture, and give those that have had their tries."""
    path, before = folder / SUSPECTS_FILE, []
    with contextlib.suppress(OSError, ValueError):
        before = path.read_text("ascii").split()
    starts = {picture: before.count(picture) + 1 for picture in unread}
    with contextlib.suppress(OSError):
        if starts:
            write_whole(path, "".join(f"{it}\n" * n for it, n in starts.items()).encode())
        else:
            path.unlink(missing_ok=True)
    return {picture for picture, count in starts.items() if count > MOST_STARTS}
