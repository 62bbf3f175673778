"""Scans on the station's own disk, kept until the server has answered for them."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path, PurePath

VERSION = 1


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

    def add(self, picture: bytes, name: str, taken_at: float, competitor: int | None) -> bool:
        """False if this picture has been here before."""
        scan = Spooled(hashlib.sha256(picture).hexdigest(), name, taken_at, competitor)
        if any(_note(folder, scan).exists() for folder in (self._waiting, self._answered)):
            return False
        _write(self._waiting / scan.digest, picture)
        _write(
            _note(self._waiting, scan), json.dumps({"version": VERSION, **asdict(scan)}).encode()
        )
        return True

    def waiting(self) -> list[Spooled]:
        notes = [json.loads(path.read_bytes()) for path in self._waiting.glob("*.json")]
        scans = [Spooled(n["digest"], n["name"], n["taken_at"], n["competitor"]) for n in notes]
        return sorted(scans, key=lambda scan: (scan.taken_at, scan.name))

    def picture(self, scan: Spooled) -> bytes:
        return (self._waiting / scan.digest).read_bytes()

    def sent(self, scan: Spooled) -> None:
        _note(self._waiting, scan).replace(_note(self._answered, scan))
        (self._waiting / scan.digest).unlink()

    def refused(self, scan: Spooled) -> Path:
        """The server will not take it, so the picture is kept for a person."""
        kept = self._refused / (scan.digest[:16] + PurePath(scan.name).suffix)
        _write(kept, self.picture(scan))
        self.sent(scan)
        return kept


def _note(folder: Path, scan: Spooled) -> Path:
    return folder / f"{scan.digest}.json"


def _write(path: Path, data: bytes) -> None:
    part = path.with_name(f"{path.name}.part")
    with part.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    part.replace(path)
