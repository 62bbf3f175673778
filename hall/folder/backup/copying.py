"""Bringing a copy up to date, in an order that leaves it whole wherever it is cut short.

The events to copy are chosen first. Then come the files and pictures, which by then include all
that those events name, and last the events, in one transaction.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from hall.folder.backup.files import LABEL_FILE, Label, Mirror, outside_files, read_label
from hall.folder.event_file import EVENT_FILE
from hall.log.files import connect
from hall.log.heads import hash_at, reading
from hall.log.ledger import LOG_FILE
from hall.log.length import note_length
from hall.log.rows import ORIGIN, Row
from judge.files.writing import sync_folder
from judge.refusal import Refusal

_INBOX, _UNREAD = "inbox", "unread"
_FIRST_LOG = ".events.copying"
_LOCK = Path(LOG_FILE).with_suffix(".lock").name
_SYSTEMS_OWN = ("System Volume Information", "$RECYCLE.BIN", "lost+found", _LOCK)
_COLUMNS = ", ".join(f"[{name}]" for name in Row._fields)


class Setback(Refusal):
    """This pass failed, the copy is as it was, and a later pass may succeed."""


@dataclass(frozen=True)
class Copied:
    events: int
    head: str
    new_events: int
    new_files: int
    warnings: list[str]


class Backup:
    def __init__(self, source: Path, target: Path) -> None:
        self._source, self._target = source, target
        self._mirror = Mirror(source, target)
        self._label: Label | None = None
        """The label last written. If the target has another, the stick was swapped."""
        ours, theirs = source.resolve(), target.resolve()
        if theirs.is_relative_to(ours) or ours.is_relative_to(theirs):
            raise Refusal("the copy and the event cannot be inside each other", str(target))
        if not (source / LOG_FILE).exists():
            cause = f"has no {LOG_FILE}: give an event's folder that has been served or printed"
            raise Refusal(cause, str(source))
        if not theirs.parent.is_dir():
            raise Refusal("there is no such folder; is the disk plugged in?", str(target.parent))
        if target.exists() and not target.is_dir():
            raise Refusal("is a file, and the copy needs a folder", str(target))

    def run(self) -> Copied:
        try:
            with self._reading() as log, self._claim(log):
                return self._copy(log)
        except (OSError, sqlite3.OperationalError) as error:
            self._mirror = Mirror(self._source, self._target)
            cause = getattr(error, "strerror", None) or error
            raise Setback(f"the copy is not up to date: {cause}", str(self._target)) from None
        except sqlite3.DatabaseError as error:
            cause = f"a log is damaged ({error}); run `hall verify` on the event and on the copy"
            raise Refusal(cause, str(self._target)) from None

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """Opens the source's log. Once it has been copied, a failure is taken as temporary."""
        with ExitStack() as stack:
            try:
                log = stack.enter_context(reading(self._source / LOG_FILE))
            except Refusal as refusal:
                if not self._label:
                    raise
                raise Setback(f"the copy is not up to date: {refusal}", str(self._target)) from None
            yield log

    @contextmanager
    def _claim(self, log: sqlite3.Connection) -> Iterator[None]:
        """Hold the lock that a server of the copy would, and refuse what is not ours to change."""
        target, origin = self._target, hash_at(log, 1)
        if origin is None:
            raise Refusal("has no events yet", str(self._source))
        label, has_log = read_label(target), (target / LOG_FILE).exists()
        if self._label and not label and not has_log:
            raise Setback("the copy is not there; plug its disk in again", str(target))
        target.mkdir(mode=0o700, exist_ok=True)
        if label and label.origin != origin:
            raise Refusal("holds another event; name a new folder", str(target))
        if not label and not has_log and _holds_files(target):
            cause = f"holds other files; name a new folder, such as {target / 'spare'}"
            raise Refusal(cause, str(target))
        try:
            lock = FileLock(target / _LOCK).acquire(timeout=0)
        except Timeout:
            cause = "is being served, or written by another backup, so it is left alone"
            raise Refusal(cause, str(target)) from None
        with lock:
            if label != self._label:
                self._mirror = Mirror(self._source, target)
            if not label and not has_log:
                self._write_label(Label(origin=origin))
            yield

    def _copy(self, log: sqlite3.Connection) -> Copied:
        mirror, first = self._mirror, not (self._target / LOG_FILE).exists()
        had, head = (0, ORIGIN) if first else self._shared_head(log)
        mirror.copied = 0
        # A stack leaves the inbox once it is filed, perhaps by events too late for this pass.
        waiting = mirror.names(_INBOX)
        mirror.copy_files(waiting)

        log.execute("begin")
        events = had
        for row in _rows(log, had):
            events += 1
            if row.seq != events or row.chained(head) != row.hash:
                cause = f"event {events} is missing or altered, so the copy is left as it was"
                raise Refusal(cause, str(self._source / LOG_FILE))
            head = row.hash
        if first:
            self._draft_log(log)
        log.execute("commit")

        names = mirror.names()
        mirror.copy_files(names)
        mirror.copy_pictures()
        mirror.sync()
        if first:  # With event.toml and no log, a server would begin the event afresh.
            (self._target / _FIRST_LOG).replace(self._target / LOG_FILE)
            sync_folder(self._target)
        mirror.copy_files([Path(EVENT_FILE)])
        mirror.sync()
        if events > had and not first:
            self._append(log, had, events)
        self._clear_trays({Path(*name.parts[:2]) for name in (*waiting, *names)})

        label = read_label(self._target)
        if mirror.copied or not label or label.head != head:
            origin, now = hash_at(log, 1) or "", datetime.now(UTC).replace(microsecond=0)
            label = Label(origin=origin, events=events, head=head, copied_at=now)
            self._write_label(label)
            note_length(self._target, events, synced=True)
        self._label = label
        outside = [
            f"{name} is outside the event's folder, and so not in the copy; move it in"
            for name in outside_files(self._source)
        ]
        warnings = [*mirror.warnings.values(), *outside]
        return Copied(events, head, events - had, mirror.copied, warnings)

    def _shared_head(self, log: sqlite3.Connection) -> tuple[int, str]:
        """The copy's last event, which the source must have too."""
        with closing(self._open_copy()) as copy:
            origin = hash_at(copy, 1)
            last = copy.execute("select seq, hash from events order by seq desc").fetchone()
        if origin != hash_at(log, 1):
            raise Refusal("holds another event; name a new folder", str(self._target))
        if hash_at(log, last[0]) != last[1]:
            cause = (
                f"has moved on: it holds events that {self._source} lacks, so it is left alone. "
                "If it is the one in use, back it up to a new folder"
            )
            raise Refusal(cause, str(self._target))
        return last[0], last[1]

    def _open_copy(self) -> sqlite3.Connection:
        return connect(self._target / LOG_FILE, "rw")

    def _draft_log(self, log: sqlite3.Connection) -> None:
        draft = self._target / _FIRST_LOG
        for name in (LOG_FILE, _FIRST_LOG):  # SQLite would replay a stale one into the new file.
            for end in ("-wal", "-shm", "-journal"):
                (self._target / f"{name}{end}").unlink(missing_ok=True)
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            log.backup(copy)  # In one step: in several, each new event would restart it.
        with draft.open("r+b") as file:
            os.fsync(file.fileno())

    def _append(self, log: sqlite3.Connection, had: int, events: int) -> None:
        rows = list(_rows(log, had))[: events - had]
        marks = ", ".join("?" * len(Row._fields))
        with closing(self._open_copy()) as copy:
            copy.execute("pragma synchronous = full")
            copy.execute("pragma fullfsync = on")
            with copy:
                copy.executemany(f"insert into events ({_COLUMNS}) values ({marks})", rows)

    def _clear_trays(self, kept: set[Path]) -> None:
        """Delete the copies of stacks that are now filed, or a spare laptop would redo them."""
        for shelf in (_INBOX, _UNREAD):
            for tray in (self._target / shelf).glob("*"):
                if Path(shelf, tray.name) not in kept:
                    with suppress(NotADirectoryError):
                        shutil.rmtree(tray)

    def _write_label(self, label: Label) -> None:
        self._mirror.write(LABEL_FILE, label.model_dump_json(indent=1).encode())
        self._label = label


def _rows(log: sqlite3.Connection, after: int) -> Iterator[Row]:
    query = f"select {_COLUMNS} from events where seq > ? order by seq"
    return map(Row._make, log.execute(query, (after,)))


def _holds_files(folder: Path) -> bool:
    return any(it.name[0] != "." and it.name not in _SYSTEMS_OWN for it in folder.iterdir())
