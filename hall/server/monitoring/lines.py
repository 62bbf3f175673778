"""From log records to lines on the terminal and in a file. The event never waits for either."""

import logging
import queue
import re
import sys
import threading
import time
import traceback
import unicodedata
from collections.abc import Callable, Container, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hall.log.ledger import LOGBOOK, OLDER_LOGBOOK
from hall.server.access.tokens import new_token, token_hash

FILE_BYTES = 2 << 20
LONGEST_LINE = 500
FOLD_S = 60
ALIKE = 3
"""So many different lines of one kind are shown in `FOLD_S`."""
UNFOLDED = {"unfolded": True}
"""The `extra` of a record that is news even if it repeats, such as a second pause."""

_WAITING_LINES = 1000
_TRACE_LINES = 100
_TOKEN_LENGTH = len(new_token())
_WORD = re.compile(rf"[A-Za-z0-9_-]{{{_TOKEN_LENGTH},}}")
_CREDENTIAL = re.compile(r"(?<=Bearer )[\w-]{16,}|(?<=://)[^/\s]+(?=@)", re.IGNORECASE)
_UNSHOWN = {"Cc", "Cs", "Zl", "Zp"}
_TURNING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Line(NamedTuple):
    at: float
    text: str
    kind: Hashable = None
    """Lines of one kind are folded."""
    trace: tuple[str, ...] = ()


def plain(text: str) -> str:
    """Nothing in it can start a line, move the cursor or turn the text round."""
    shown = "".join(
        " "
        if unicodedata.category(it) in _UNSHOWN or unicodedata.bidirectional(it) in _TURNING
        else it
        for it in text[:LONGEST_LINE]
    )
    return shown + "..." * (len(text) > LONGEST_LINE)


@dataclass
class _Spell:
    until: float
    shown: set[str] = field(default_factory=set)
    held: int = 0
    last: Line | None = None


class Folding:
    """A trouble that recurs is told at once, and then counted."""

    def __init__(self) -> None:
        self._spells: dict[Hashable, _Spell] = {}

    def passes(self, line: Line, now: float) -> bool:
        if line.kind is None:
            return True
        spell = self._spells.setdefault(line.kind, _Spell(now + FOLD_S))
        if line.text in spell.shown or len(spell.shown) >= ALIKE:
            spell.held, spell.last = spell.held + 1, line
            return False
        spell.shown.add(line.text)
        return True

    def counts(self, now: float) -> Iterator[Line]:
        for kind in [kind for kind, it in self._spells.items() if it.until <= now]:
            spell = self._spells.pop(kind)
            if last := spell.last:
                text = f"{spell.held:,} more like this, until {_clock(last.at)}: {last.text}"
                yield Line(time.time(), text)


class Writer(threading.Thread):
    """A terminal blocks while text is selected in it, and a disk may stall or fill."""

    def __init__(self, write: Callable[[Line], None]) -> None:
        super().__init__(name="logbook", daemon=True)
        self._write = write
        self._lines: queue.Queue[Line | None] = queue.Queue(_WAITING_LINES)
        self._folding = Folding()
        self._overflowed = self._failed = self._admitted = 0

    def put(self, line: Line) -> None:
        try:
            self._lines.put_nowait(line)
        except queue.Full:
            self._overflowed += 1

    def finish(self) -> None:
        if self.is_alive():
            with suppress(queue.Full):
                self._lines.put(None, timeout=1)
                self.join(1)

    def run(self) -> None:
        while True:
            try:
                line = self._lines.get(timeout=1)
            except queue.Empty:
                self._count(time.monotonic())
                continue
            self._count(time.monotonic() if line else float("inf"))
            if line is None:
                return
            if self._folding.passes(line, time.monotonic()):
                self._try(line)

    def _count(self, now: float) -> None:
        for line in self._folding.counts(now):
            self._try(line)

    def _try(self, line: Line) -> None:
        try:
            if missing := self._overflowed + self._failed - self._admitted:
                self._write(Line(line.at, f"Lines that could not be written here: {missing:,}."))
                self._admitted += missing
            self._write(line)
        except (OSError, ValueError):  # A full disk, or a closed terminal.
            self._failed += 1


def to_terminal(line: Line) -> None:
    if sys.stderr:
        sys.stderr.write(f"{_clock(line.at)} {line.text}\n")
        sys.stderr.flush()


def to_file(folder: Path, line: Line) -> None:
    """It is open only for a moment, so that Windows lets people read, copy and delete it."""
    path = folder / LOGBOOK
    with suppress(FileNotFoundError):
        if path.stat().st_size >= FILE_BYTES:
            path.replace(folder / OLDER_LOGBOOK)
    day = time.strftime("%Y-%m-%d", time.localtime(line.at))
    text = "\n    ".join((f"{day} {_clock(line.at)} {line.text}", *line.trace)) + "\n"
    with path.open("a+b") as file:
        if file.tell():
            file.seek(-1, 2)
            if file.read(1) != b"\n":  # A full disk or a power cut left half a line.
                text = "\n" + text
        file.write(text.encode())


class Lines(logging.Handler):
    def __init__(self, writers: list[Writer]) -> None:
        super().__init__()
        self.writers = writers
        self.token_hashes: Container[str] = ()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            text = record.getMessage()
        except (TypeError, ValueError):
            text = str(record.msg)
        trace: list[str] = []
        if record.name == "asyncio":  # Its further lines are for programmers.
            text, *trace = text.split("\n")
        if record.exc_info and (error := record.exc_info[1]):
            text = f"{text.rstrip('.')} ({type(error).__name__})."
            trace += "".join(traceback.format_exception(error)).split("\n")[:-1]
        if record.levelno >= logging.WARNING:
            text = f"{'TROUBLE' if record.levelno > logging.WARNING else 'Warning'}: {text}"
        kind = None if hasattr(record, "unfolded") else (record.name, str(record.msg))
        safe = tuple(map(self._safe, trace[-_TRACE_LINES:]))
        for writer in self.writers:
            writer.put(Line(record.created, self._safe(text), kind, safe))

    def _safe(self, text: str) -> str:
        """Nothing logs a token on purpose, but an error may quote a request."""
        text = _CREDENTIAL.sub("[hidden]", text[: 2 * LONGEST_LINE])
        return plain(_WORD.sub(self._unless_token, text))

    def _unless_token(self, found: re.Match[str]) -> str:
        word = found[0]
        parts = (word[n : n + _TOKEN_LENGTH] for n in range(len(word) - _TOKEN_LENGTH + 1))
        return "[hidden]" if any(token_hash(it) in self.token_hashes for it in parts) else word

    def close(self) -> None:
        for writer in self.writers:
            writer.finish()
        super().close()


def _clock(at: float) -> str:
    return time.strftime("%H:%M:%S", time.localtime(at))
