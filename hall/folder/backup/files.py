"""Copying the files beside the log. Each appears in the copy whole, or not at all.

Nothing here needs links, permissions or exact file times, which FAT and exFAT lack.
"""

import errno
import filecmp
import io
import os
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from pydantic import AwareDatetime, BaseModel, ValidationError

from hall.folder.audit import stored_pictures
from hall.folder.event_file import EVENT_FILE
from hall.folder.settings_file import MOST_BYTES
from hall.log.ledger import LOG_FILE, LOGBOOK, OLDER_LOGBOOK, PICTURES
from hall.log.length import LENGTH_FILE
from hall.log.pictures import Pictures
from hall.log.uptime import UPTIME_FILE
from judge.files.text import read_text
from judge.files.versions import refuse_newer
from judge.files.writing import sync_folder
from judge.refusal import Refusal

LABEL_FILE = "backup.json"
FORMAT = 1


class Label(BaseModel):
    """The file that says which event a backup is of, and how far it goes."""

    origin: str
    """The hash of the first event, which tells one event from another."""
    events: int = 0
    head: str | None = None
    """None until the first copy is whole."""
    copied_at: AwareDatetime | None = None


def read_label(folder: Path) -> Label | None:
    try:
        content = (folder / LABEL_FILE).read_bytes()
        refuse_newer(content, FORMAT, str(folder / LABEL_FILE))
        return Label.model_validate_json(content)
    except (FileNotFoundError, NotADirectoryError, ValidationError):
        return None


_DRAFT = ".copying"
_APART = {
    *(LOG_FILE + end for end in ("", "-wal", "-shm", "-journal")),
    *(Path(LOG_FILE).with_suffix(".lock").name, LENGTH_FILE, LABEL_FILE, EVENT_FILE, PICTURES),
    *(UPTIME_FILE, LOGBOOK, OLDER_LOGBOOK),  # These are about the laptop.
}
_UNSTORABLE = (errno.EINVAL, errno.EILSEQ, errno.ENAMETOOLONG, errno.EFBIG)


class Mirror:
    """Remembers what it has copied, so that a pass with no changes writes nothing."""

    def __init__(self, source: Path, target: Path) -> None:
        self._source, self._target = source, target
        self._files: dict[Path, tuple[int, int]] = {}
        self._pictures: set[str] = set()
        self._unsynced: set[Path] = set()
        self.copied = 0
        self.warnings: dict[Path, str] = {}

    def names(self, under: str = "") -> list[Path]:
        """The event's files, but for its log, its pictures and event.toml."""
        return sorted(_walk(self._source, Path(under), set()))

    def copy_files(self, names: list[Path]) -> None:
        seen: dict[str, Path] = {}
        for name in names:
            twin = seen.setdefault(str(name).casefold(), name)
            if twin != name:
                self.warnings[name] = f"{name} is left out: many disks cannot tell it from {twin}"
                continue
            try:
                self._copy_file(name)
            except OSError as error:
                unreadable = error.filename == str(self._source / name)
                if not unreadable and error.errno not in _UNSTORABLE:
                    raise
                if error.errno != errno.ENOENT:  # It was removed meanwhile.
                    self.warnings[name] = f"{name} is left out: {error.strerror}"

    def copy_pictures(self) -> None:
        ours, theirs = Pictures(self._source / PICTURES), Pictures(self._target / PICTURES)
        for digest in stored_pictures(ours.root) - self._pictures:
            path, copy = ours.path(digest), theirs.path(digest)
            name = path.relative_to(self._source)
            there = copy.exists()
            if not there or (copy.stat().st_size != path.stat().st_size and theirs.damage(digest)):
                if damage := ours.damage(digest):
                    self.warnings[name] = f"{path} is left out: the picture {damage}"
                    continue
                with path.open("rb") as file:
                    self._put(name, file)
            self._pictures.add(digest)

    def write(self, name: str, data: bytes) -> None:
        self._put(Path(name), io.BytesIO(data))
        self.sync()

    def sync(self) -> None:
        """Put the new files' names on the disk too."""
        while self._unsynced:
            sync_folder(self._unsynced.pop())

    def _copy_file(self, name: Path) -> None:
        path, copy = self._source / name, self._target / name
        stat = path.stat()
        stamp = stat.st_size, stat.st_mtime_ns
        if self._files.get(name) == stamp:
            return
        filecmp.clear_cache()  # Its cache relies on file times, which FAT rounds.
        if not (copy.is_file() and filecmp.cmp(path, copy, shallow=False)):
            with path.open("rb") as file:
                self._put(name, file)
        self._files[name] = stamp
        self.warnings.pop(name, None)

    def _put(self, name: Path, content: BinaryIO) -> None:
        # The target itself is never made here: with the stick pulled, it would be on this disk.
        for folder in reversed(name.parents[:-1]):
            (self._target / folder).mkdir(mode=0o700, exist_ok=True)
        draft = self._target / name.parent / _DRAFT
        try:
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as out:
                shutil.copyfileobj(content, out)
                out.flush()
                os.fsync(out.fileno())
            draft.replace(self._target / name)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
        self._unsynced.update(self._target / folder for folder in name.parents)
        self.copied += name.name != LABEL_FILE


def outside_files(folder: Path) -> list[str]:
    """Files that event.toml names, and that a copy of the folder would not find."""
    try:
        settings = tomllib.loads(read_text(folder / EVENT_FILE, MOST_BYTES))
    except (Refusal, ValueError, RecursionError):
        return []
    paths = {it: os.path.normpath(it.replace("\\", "/")) for it in _texts(settings)}
    return [
        name
        for name, path in paths.items()
        if (Path(path).is_absolute() or path.startswith("..")) and _is_file(folder / path)
    ]


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # The text may be no path at all, such as a very long title.
        return False


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _walk(root: Path, under: Path, above: set[Path]) -> Iterator[Path]:
    """Links are followed. Hidden files and drafts are passed over."""
    real = (root / under).resolve()
    try:
        entries = [] if real in above else list(os.scandir(real))
    except FileNotFoundError:
        return
    for entry in entries:
        name = under / entry.name
        if entry.name.startswith(".") or entry.name.endswith(".part") or str(name) in _APART:
            continue
        if entry.is_dir():
            yield from _walk(root, name, above | {real})
        elif entry.is_file():
            yield name
