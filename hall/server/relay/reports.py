"""What the relay process is started with, and the lines of JSON that it reports to the server."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from pydantic import BaseModel

from hall.server.presence import Presence

Certificate = tuple[str, str]
"""The files of a PEM certificate and of its key, which may be the same."""

_LONGEST_LOG = 500
_links = count()


class Settings(BaseModel):
    host: str
    port: int
    certificate: Certificate | None
    server_port: int
    """Where the server listens for the relay, on loopback."""


def report(*fields: object) -> None:
    with suppress(OSError):  # The server has gone, and this process is about to follow.
        print(json.dumps(fields), flush=True)


class ReportedLog(logging.Handler):
    """The server's logbook hides tokens and folds repeats, so the relay's lines go through it."""

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage().partition("\n")[0]
        if record.exc_info:
            text += f" ({record.exc_info[1]!r})"
        report("log", record.levelno, text[:_LONGEST_LOG])


class ReportedPresence(Presence):
    """The director's page lists the named screens, so the server is told of each."""

    @contextmanager
    def attending(self, who: int | str) -> Iterator[Callable[[float | None, int], None]]:
        report("joined", link := next(_links), who)
        try:
            with super().attending(who):
                yield lambda trip_ms, waiting: report("pinged", link, trip_ms, waiting)
        finally:
            report("left", link)
