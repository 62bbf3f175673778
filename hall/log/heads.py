"""A log's head: the hash of its last event, which vouches for every event before it."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hall.log.files import read_only
from hall.log.store import Log
from judge.refusal import Refusal

SHORT = 32
"""Hex digits on paper. With 128 bits, nobody can make a second log that fits them."""
_LOOKALIKES = str.maketrans("oil", "011")


def printed(head: str) -> str:
    return " ".join(head[at : at + 4] for at in range(0, SHORT, 4)).upper()


def typed(text: str) -> str:
    """The digits of a head as someone copied it from paper."""
    digits = re.sub(r"[\s:.-]", "", text).lower().translate(_LOOKALIKES)
    if not re.fullmatch(r"[0-9a-f]*", digits):
        raise Refusal("a head has only the digits 0 to 9 and the letters A to F")
    if not SHORT <= len(digits) <= 64:
        raise Refusal(f"a head has {SHORT} to 64 digits, and this has {len(digits)}")
    return digits


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that cannot write, so that the server's stays the only one that does."""
    Log(path).close()  # It refuses what is not a log of ours.
    with read_only(path) as connection:
        connection.isolation_level = None
        yield connection


def hash_at(log: sqlite3.Connection, seq: int) -> str | None:
    row = log.execute("select hash from events where seq = ?", (seq,)).fetchone()
    return row[0] if row else None


def seq_of(log: sqlite3.Connection, digits: str) -> int | None:
    query = "select seq from events where substr(hash, 1, ?) = ?"
    row = log.execute(query, (len(digits), digits)).fetchone()
    return row[0] if row else None
