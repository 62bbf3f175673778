"""Opening the log's file, wherever it is kept."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath

_UNWRITABLE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)


def wal_of(path: Path) -> Path:
    """SQLite's second file, which holds the latest commits."""
    return path.with_name(f"{path.name}-wal")


def uri_of(path: PurePath, mode: str) -> str:
    """SQLite takes no host in a URI, so a Windows share's server goes into the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{'' if rest.startswith('/') else '//'}{rest}?mode={mode}"


def connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(uri_of(path.resolve(), mode), uri=True, check_same_thread=False)


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """Even to read, SQLite makes files beside the log. Where it cannot, a copy is read."""
    with ExitStack() as stack:
        connection = stack.enter_context(closing(connect(path, "ro")))
        try:
            connection.execute("pragma user_version")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in _UNWRITABLE:
                raise
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / path.name
            shutil.copyfile(path, copy)
            if wal_of(path).exists():
                shutil.copyfile(wal_of(path), wal_of(copy))
            connection = stack.enter_context(closing(connect(copy, "ro")))
        yield connection
