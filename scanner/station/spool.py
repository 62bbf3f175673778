"""Scans on the station's own disk, kept until the server has answered for them."""

import hashlib
import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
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

    def tidy(self) -> None:
        """Clear what a killed station left half done. Call it only while no station runs."""
        clear_parts(self._waiting)
        for path in self._waiting.glob("?" * 64):
            if (self._answered / f"{path.name}.json").exists():
                with suppress(OSError):
                    path.unlink()

    def add(self, picture: bytes, name: str, taken_at: float, competitor: int | None) -> bool:
        """False if this picture has been here before."""
        scan = Spooled(hashlib.sha256(picture).hexdigest(), name, taken_at, competitor)
        if any(_note(folder, scan).exists() for folder in (self._waiting, self._answered)):
            return False
        self._taken[scan.digest] = time.monotonic() - (time.time() - taken_at)
        write_whole(self._waiting / scan.digest, picture)
        note = json.dumps({"version": VERSION, **asdict(scan)})
        write_whole(_note(self._waiting, scan), note.encode())
        return True

    def waiting(self) -> list[Spooled]:
        """On Windows, a virus scanner may hold a note for a while. The others go on."""
        scans = []
        for path in self._waiting.glob(_NOTES):
            with suppress(OSError, ValueError, KeyError, TypeError):
                n = json.loads(path.read_bytes())
                scans.append(Spooled(n["digest"], n["name"], n["taken_at"], n["competitor"]))
        return sorted(scans, key=lambda scan: (scan.taken_at, scan.name))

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
