"""A worker's open file. A stack is slow to open, so it stays open while its pages keep coming."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.refusal import Refusal
from scanner.pictures import Picture, Scan

OPEN_S = 1.0
"""How long an unused file stays open. Windows cannot delete an open file."""

_lock = threading.RLock()
_open: dict[str, tuple[Scan, threading.Timer]] = {}


def count_pages(file: str) -> int:
    with _opened(file) as scan:
        return len(scan)


def picture(source: str | bytes, index: int, colour: bool | None = False) -> Picture:
    with _opened(source) as scan:
        try:
            return scan.page(index, colour=colour)
        except Refusal as refusal:
            raise Refusal(refusal.cause.removeprefix(f"page {index + 1}: ")) from None


def alone(file: str, index: int) -> bytes:
    """A file of just this page, for another machine. It gives the same pixels."""
    with _opened(file) as scan:
        return Path(file).read_bytes() if len(scan) == 1 else scan.alone(index)


def forget() -> None:
    with _lock:
        while _open:
            scan, timer = _open.popitem()[1]
            timer.cancel()
            scan.close()


@contextmanager
def _opened(source: str | bytes) -> Iterator[Scan]:
    with _lock:
        if isinstance(source, str) and source in _open:
            scan, timer = _open.pop(source)
            timer.cancel()
        else:
            scan = Scan(source)
        try:
            yield scan
        finally:
            if isinstance(source, str) and len(scan) > 1:
                forget()
                _open[source] = scan, (timer := threading.Timer(OPEN_S, forget))
                timer.daemon = True
                timer.start()
            else:
                scan.close()
