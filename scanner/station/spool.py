"""Scans on the station's own disk, kept until the server has answered for them."""

import fnmatch
import hashlib
import json
import os
import socket
import time
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from itertools import count
from pathlib import Path, PurePath

from judge.files.versions import refuse_newer
from judge.files.writing import clear_parts, write_whole

VERSION = 1
_NOTES = "[!.]*.json"
"""On a stick or a share, macOS puts a `._` file beside each."""


@dataclass(frozen=True)
class Spooled:
    digest: str
    name: str
    taken_at: float
    """Seconds on this machine's wall clock."""
    competitor: int | None
    page: int | None = None
    """Its place in a file of several."""
    take: str | None = None
    """How it was taken, if its paper is still under the camera."""
    turn: int = 0
    """Scans go in the order in which they came, so that a back stays beside its front."""

    def __str__(self) -> str:
        return f"{self.name}, page {self.page}" if self.page else self.name


class Spool:
    """`waiting/` holds a picture and a note for each scan; the note then moves to `answered/`."""

    def __init__(self, path: Path) -> None:
        self._waiting = path / "waiting"
        self._answered = path / "answered"
        self._refused = path / "refused"
        for folder in (self._waiting, self._answered, self._refused):
            folder.mkdir(parents=True, exist_ok=True)
        for note in self._waiting.glob(_NOTES):
            with suppress(OSError):  # A running station may have just sent it.
                refuse_newer(note.read_bytes(), VERSION, str(note), "version")
        self._taken: dict[str, float] = {}
        """On the monotonic clock, for the scans added since the station started."""
        self._read: dict[str, Spooled] = {}
        self._turns = count(1 + max((it.turn for it in self.waiting()), default=0))
        self.source = zlib.crc32(f"{socket.gethostname()} {path.resolve()}".encode()) % 10**9
        """Tells this station from others that use the same link."""

    def tidy(self) -> None:
        """Clear what a killed station left half done. Call it only while no station runs."""
        clear_parts(self._waiting)
        for path in self._waiting.glob("?" * 64):
            if (self._answered / f"{path.name}.json").exists():
                with suppress(OSError):
                    path.unlink()

    def has(self, digest: str) -> bool:
        return any((it / f"{digest}.json").exists() for it in (self._waiting, self._answered))

    def add(
        self,
        picture: bytes,
        name: str,
        taken_at: float,
        competitor: int | None,
        *,
        page: int | None = None,
        take: str | None = None,
        digest: str = "",
    ) -> bool:
        """False if this picture has been here before. `digest` stands in for that of its bytes."""
        digest = digest or hashlib.sha256(picture).hexdigest()
        if self.has(digest):
            return False
        scan = Spooled(digest, name, taken_at, competitor, page, take, next(self._turns))
        self._taken[scan.digest] = time.monotonic() - (time.time() - taken_at)
        write_whole(self._waiting / scan.digest, picture)
        note = json.dumps({"version": VERSION, **asdict(scan)})
        write_whole(_note(self._waiting, scan), note.encode())
        return True

    def waiting(self) -> list[Spooled]:
        """On Windows, a virus scanner may hold a note for a while. The others go on."""
        scans = {}
        with suppress(OSError):
            for name in fnmatch.filter(os.listdir(self._waiting), _NOTES):  # noqa: PTH208 (Speed.)
                with suppress(OSError, ValueError, TypeError):
                    scans[name] = self._read.get(name) or _spooled(self._waiting / name)
        self._read = scans
        return sorted(scans.values(), key=lambda scan: (scan.turn, scan.taken_at, scan.name))

    def age_ms(self, scan: Spooled) -> int:
        """The greater age by the two clocks, so that setting the time back cannot lessen it."""
        steady = time.monotonic() - self._taken.get(scan.digest, time.monotonic())
        return round(1000 * max(0, steady, time.time() - scan.taken_at))

    def picture(self, scan: Spooled) -> bytes | None:
        """None if it was taken out of the spool, which then forgets the scan."""
        try:
            return (self._waiting / scan.digest).read_bytes()
        except FileNotFoundError:
            _note(self._waiting, scan).unlink(missing_ok=True)
            return None

    def sent(self, scan: Spooled) -> None:
        # Not synced: if a power cut undoes it, the server knows the picture when it comes again.
        _note(self._waiting, scan).replace(_note(self._answered, scan))
        with suppress(OSError):  # The next start tidies it away.
            (self._waiting / scan.digest).unlink()
        self._taken.pop(scan.digest, None)

    def refused(self, scan: Spooled) -> Path:
        """The server will not take it, so the picture is kept for a person."""
        kept = self._refused / (scan.digest[:16] + PurePath(scan.name).suffix)
        (self._waiting / scan.digest).replace(kept)  # A move needs no room on the disk.
        self.sent(scan)
        return kept


def _note(folder: Path, scan: Spooled) -> Path:
    return folder / f"{scan.digest}.json"


def _spooled(note: Path) -> Spooled:
    noted = json.loads(note.read_bytes())
    return Spooled(**{it.name: noted[it.name] for it in fields(Spooled) if it.name in noted})
