"""The log: one append-only SQLite table, with one writer."""

import errno
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from sqlite_utils import Database

from hall.log.files import connect, read_only, wal_of
from hall.log.length import note_length, noted_length, too_short
from hall.log.rows import ORIGIN, Row, to_record, to_row
from hall.log.upcasting import Upcaster
from judge.engine.messages import Record
from judge.files.versions import too_new
from judge.files.writing import sync_folder
from judge.refusal import Refusal

FORMAT = 1
_APPLICATION = int.from_bytes(b"Hall")
_SELECT = f"select {', '.join(f'[{name}]' for name in Row._fields)} from events"


class InUse(Refusal):
    """Another process is writing to this log."""


class Log:
    def __init__(self, path: Path, *, write: bool = False) -> None:
        self.path = path
        with ExitStack() as stack, self._refusing("cannot be opened"):
            if write:
                self._lock(stack)
            known = noted_length(path.parent)  # First, since a server may be adding to both.
            refuse_if_gone(path)
            opening = closing(connect(path, "rwc")) if write else read_only(path)
            self._db = Database(stack.enter_context(opening), execute_plugins=False)
            self._blank = self._check_format()
            self.last = next(self._rows("order by seq desc limit 1"), None)
            if (events := self.last.seq if self.last else 0) < known:
                raise too_short(path, events, known)
            self._noted = known > 0
            if write:
                self._prepare()
            self._file = path.stat()
            self._open = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._open.close()

    def records(self) -> Iterator[Record]:
        """Every event in order, refusing at the first that breaks the chain."""
        previous, upcaster = ORIGIN, Upcaster()
        with self._refusing("cannot be read"):
            for seq, row in enumerate(self._rows("order by seq"), 1):
                if row.seq != seq:
                    raise Refusal(f"event {seq} is missing")
                if row.chained(previous) != row.hash:
                    raise Refusal(f"event {seq} was altered or moved")
                previous = row.hash
                yield to_record(row, upcaster)

    def keyed(self, key: str) -> Row | None:
        with self._refusing("cannot be read"):
            return next(self._rows("where [key] = ? order by seq limit 1", key), None)

    def append(
        self,
        records: Sequence[Record],
        wall: int,
        key: str | None = None,
        command: str | None = None,
    ) -> None:
        """Commit all of these to disk, or none. The first carries the key of its command."""
        rows: list[Row] = []
        previous = self.last.hash if self.last else ORIGIN
        for record in records:
            rows.append(to_row(record, wall, key, command, previous))
            previous, key, command = rows[-1].hash, None, None
        with self._refusing("nothing was recorded"), self._db.atomic():
            for row in rows:
                self._db.execute(f"insert into events values ({', '.join('?' * len(row))})", row)
            self.require_in_place()
        if rows:
            self.last = rows[-1]
            note_length(self.path.parent, self.last.seq, synced=not self._noted)
            self._noted = True

    def require_in_place(self) -> None:
        """An open file can still be written after it is moved or deleted, but no start finds it."""
        with suppress(OSError):
            if os.path.samestat(self.path.stat(), self._file) and wal_of(self.path).exists():
                return
        cause = (
            "nothing was recorded: the event's folder or its log was moved, renamed or deleted. "
            "Undo that, or stop the server and serve the folder where it now is"
        )
        raise Refusal(cause, str(self.path))

    def check_pages(self) -> None:
        """Refuse a file whose SQLite structure is damaged."""
        with self._refusing("cannot be read"):
            (found,) = self._db.execute("pragma integrity_check(1)").fetchone()
            if found != "ok":
                raise Refusal(f"is damaged: {found}")

    def _rows(self, clause: str, *values: str) -> Iterator[Row]:
        if self._blank:
            return iter(())
        return map(Row._make, self._db.execute(f"{_SELECT} {clause}", values))

    def _lock(self, stack: ExitStack) -> None:
        lock = FileLock(self.path.with_suffix(".lock"), thread_local=False)
        try:
            stack.enter_context(lock.acquire(timeout=0))
        except Timeout:
            raise InUse(
                "a server is already running on this event", str(self.path.parent)
            ) from None
        except OSError as error:
            if error.errno not in (errno.EROFS, errno.EACCES):
                raise
            cause = "is read-only. Copy it with `hall backup`, and use the copy"
            raise Refusal(cause, str(self.path.parent)) from None

    def _check_format(self) -> bool:
        """Refuse what is not ours to read, and say whether the file is still blank."""
        (application,) = self._db.execute("pragma application_id").fetchone()
        (version,) = self._db.execute("pragma user_version").fetchone()
        if not application and not self._db.table_names():
            return True
        if application != _APPLICATION:
            raise Refusal("is not a Puzzle Hall log")
        if version > FORMAT:
            raise Refusal(too_new(version, FORMAT))
        return False

    def _prepare(self) -> None:
        self._db.enable_wal()
        self._db.execute("pragma synchronous = full")
        self._db.execute("pragma fullfsync = on")  # On macOS a plain fsync stops at the drive.
        if self._blank:
            self._create()
        # A killed server may have written a commit and not synced it, yet a retry is told "done".
        with suppress(sqlite3.OperationalError):  # A full disk must not keep it from starting.
            self._db.execute("pragma wal_checkpoint(passive)")
        sync_folder(self.path.parent)

    def _create(self) -> None:
        with self._db.atomic():
            columns = {name: int if name in ("seq", "at", "wall") else str for name in Row._fields}
            required = set(Row._fields) - {"key", "command"}
            self._db.table("events").create(columns, pk="seq", not_null=required)
            self._db.execute("create index events_key on events ([key]) where [key] is not null")
            for change in ("update", "delete"):
                self._db.execute(
                    f"create trigger no_{change} before {change} on events "
                    "begin select raise(abort, 'the log is append-only'); end"
                )
            self._db.execute(f"pragma application_id = {_APPLICATION}")
            self._db.execute(f"pragma user_version = {FORMAT}")
        self._blank = False

    @contextmanager
    def _refusing(self, what: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise Refusal(f"{what}: {_cause(error)}", str(self.path)) from None
        except Refusal as refusal:
            refusal.source = refusal.source or str(self.path)
            raise


def refuse_if_gone(path: Path) -> None:
    """Before SQLite sees an empty log, since it would delete the second file beside one."""
    if _size(path):
        return
    if known := noted_length(path.parent):
        raise too_short(path, 0, known)
    if _size(wal_of(path)):
        cause = f"is empty or missing, but {wal_of(path).name} is not. Copy the whole folder again"
        raise Refusal(cause, str(path))


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _cause(error: Exception) -> str:
    """SQLite calls a full disk an I/O error when it meets a quota, or cannot grow its index."""
    name = getattr(error, "sqlite_errorname", "")
    may_be_full = name in ("SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_SHMOPEN")
    return f"{error}; the disk may be full" if may_be_full else str(error)
