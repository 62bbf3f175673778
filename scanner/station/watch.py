"""A folder that a document scanner or a camera drops files into. It is only ever read."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from stat import S_ISREG

SUFFIXES = {".jpg", ".jpeg", ".png", ".heic", ".heif", ".tif", ".tiff", ".pdf"}


class Watcher:
    """Polls, since change notices do not cross the network shares that scanners write to."""

    def __init__(self, folder: Path, limit: int, say: Callable[[str], None]) -> None:
        self._folder = folder
        self._limit = limit
        self._say = say
        self._last = self._listing()
        self._old = dict(self._last)
        self._taken: dict[Path, tuple[int, float]] = {}
        self._whole: dict[tuple[Path, tuple[int, float]], float] = {}
        """When each file was first ready, so that a retry after a full disk keeps its time."""

    def arrivals(self) -> Iterator[tuple[bytes, str, float]]:
        """Each file that has stopped growing since the last look: its bytes, name and time."""
        before, self._last = self._last, self._listing()
        self._whole = {
            (path, stamp): self._whole.get((path, stamp), time.monotonic())
            for path, stamp in sorted(self._last.items())
            if stamp[0] and before.get(path) == stamp and self._taken.get(path) != stamp
        }
        for (path, stamp), since in self._whole.items():
            size, modified = stamp
            if size > self._limit:
                self._say(f"{path.name}: not sent, as it is over {self._limit >> 20} MB")
            else:
                try:
                    picture = path.read_bytes()
                except OSError:
                    continue  # Windows keeps a file locked while it is written.
                # A share's clock may be wrong, so it dates only the files that were here first.
                seen = time.time() - (time.monotonic() - since)
                yield picture, path.name, modified if self._old.get(path) == stamp else seen
            self._taken[path] = stamp

    def _listing(self) -> dict[Path, tuple[int, float]]:
        found = {}
        for path in self._folder.rglob("*"):
            hidden = any(part.startswith(".") for part in path.relative_to(self._folder).parts)
            if path.suffix.lower() in SUFFIXES and not hidden:
                try:
                    stat = path.stat()
                except OSError:
                    continue
                if S_ISREG(stat.st_mode):
                    found[path] = stat.st_size, stat.st_mtime
        return found
