"""A folder that a document scanner or a camera drops files into. It is only ever read.

A scanner may add to a file for minutes, or write another under the same name. So what is taken is
the page: each one once, and only when it can be decoded to its end.
"""

import hashlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from judge.files.names import numbered
from judge.refusal import Refusal
from scanner.pictures import Scan

SUFFIXES = {".jpg", ".jpeg", ".png", ".heic", ".heif", ".tif", ".tiff", ".pdf"}
QUIET_S = 5.0
"""A file that has rested so long is gone through once more, or named if it is not whole."""
_QUIET_S_A_PAGE = 0.05  # So that going through a long file takes a fixed share of the time.
_LONGEST_WAIT_S = 30
_CHECKED_SIDE = 1000
_DAMAGED = b"%PDF-, cut short "
"""Begins what is sent in place of a damaged page."""

_Stamp = tuple[int, float, int]
"""A file's size, time and number."""


class Arrival(NamedTuple):
    picture: bytes
    name: str
    taken_at: float
    page: int | None
    """Its place in a file of several."""
    digest: str


@dataclass
class _File:
    stamp: _Stamp
    since: float
    """When it was first seen with that stamp, on the monotonic clock."""
    old: bool = False
    """Whether it was here, just so, before the station started."""
    due: float | None = 0
    """When to open it next."""
    sweep: bool = False
    """Whether all its pages are then looked at, and not only those that were added."""
    told: bool = False
    taken: int = 0
    probes: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The place and digest of its last page and its largest. Blank ones may all be alike."""
    largest: int = 0


class Watcher:
    """Polls, since change notices do not cross the network shares that scanners write to."""

    def __init__(
        self, folder: Path, limit: int, say: Callable[[str], None], has: Callable[[str], bool]
    ) -> None:
        """`has` tells whether the page with a digest has been taken before."""
        self._folder, self._limit, self._say, self._has = folder, limit, say, has
        now = time.monotonic()
        self._files = {path: _File(it, now, old=True) for path, it in self._listing().items()}

    def arrivals(self) -> Iterator[Arrival]:
        """The new pages of each file that has not changed since the last look, in order."""
        now, before, resting = time.monotonic(), self._files, []
        files = {}
        for path, stamp in self._listing().items():
            file = files[path] = before.get(path) or _File(stamp, now)
            if file.stamp != stamp:
                file.stamp, file.since, file.due = stamp, now, 0
                file.old = file.sweep = file.told = False
            elif path in before and stamp[0] and file.due is not None and file.due <= now:
                resting.append(path)
        self._files = files
        for path in sorted(resting, key=lambda it: [numbered(part) for part in it.parts]):
            file = files[path]
            try:
                with Scan(path) as scan:
                    yield from self._new_pages(path, file, scan)
            except Refusal as refusal:  # Half written, or locked by the program that writes it.
                rested = now - file.since
                file.due = now + min(rested / 4, _LONGEST_WAIT_S)
                if rested >= QUIET_S and not file.told:
                    file.told = True
                    self._say(f"{path.name}: NOT SENT YET: {refusal.cause}")

    def _new_pages(self, path: Path, file: _File, scan: Scan) -> Iterator[Arrival]:
        count = len(scan)
        if not all(_still_has(scan, *it) for it in file.probes.values()):
            file.taken, file.probes, file.largest = 0, {}, 0
        # A share's clock may be wrong, so it dates only the files that were here first.
        taken_at = file.stamp[1] if file.old else time.time() - (time.monotonic() - file.since)
        for index in range(0 if file.sweep else file.taken, count):
            picture, digest = self._page(path, scan, index)
            if _stamp(path) != file.stamp:  # What was read may be half old and half new.
                return
            if len(picture) > self._limit:
                if not file.sweep:
                    where = f"{path.name}, page {index + 1}" if count > 1 else path.name
                    self._say(f"{where}: NOT SENT, as it is over {self._limit >> 20} MB")
            elif picture:
                yield Arrival(
                    picture, path.name, taken_at, index + 1 if count > 1 else None, digest
                )
            elif count == 1 and not (file.old or file.sweep or file.taken):
                self._say(f"{path.name}: not sent, as this same picture has been here before")
            file.taken = max(file.taken, index + 1)
            if not picture.startswith(_DAMAGED):
                file.probes["last"] = index, digest
                if len(picture) >= file.largest:
                    file.probes["largest"], file.largest = (index, digest), len(picture)
        # A page in the middle may have been replaced, or the file's time be too coarse to change.
        finished, file.sweep = file.sweep or file.old, True
        file.due = None if finished else time.monotonic() + QUIET_S + count * _QUIET_S_A_PAGE

    def _page(self, path: Path, scan: Scan, index: int) -> tuple[bytes, str]:
        """A file of one page, and its digest. The file is empty if the page was taken before."""
        try:
            if self._has(digest := scan.fingerprint(index)):
                return b"", digest
            scan.page(index, side=_CHECKED_SIDE)
        except Refusal:
            # With a whole page after it, it is damaged for good. The server must hear of that,
            # as it may be a back on which an answer was drawn again.
            scan.fingerprint(len(scan) - 1)
            scan.page(len(scan) - 1, side=_CHECKED_SIDE)
            digest = hashlib.sha256(
                f"{self._files[path].stamp} {path} {index}".encode()
            ).hexdigest()
            return b"" if self._has(digest) else _DAMAGED + digest.encode(), digest
        if len(scan) == 1 and self._files[path].stamp[0] <= self._limit:
            try:
                return path.read_bytes(), digest
            except OSError as error:
                raise Refusal(f"cannot be opened: {error.strerror}") from None
        return scan.alone(index), digest

    def _listing(self) -> dict[Path, _Stamp]:
        found = {}
        for path in self._folder.rglob("*"):
            hidden = any(part.startswith(".") for part in path.relative_to(self._folder).parts)
            if path.suffix.lower() in SUFFIXES and not hidden and (stamp := _stamp(path)):
                found[path] = stamp
        return found


def _still_has(scan: Scan, index: int, digest: str) -> bool:
    try:
        return index < len(scan) and scan.fingerprint(index) == digest
    except Refusal:
        return False


def _stamp(path: Path) -> _Stamp | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    return (stat.st_size, stat.st_mtime, stat.st_ino) if S_ISREG(stat.st_mode) else None
