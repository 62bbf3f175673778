"""The relay process. `hall serve` starts it with its settings as the one argument."""

import asyncio
import gc
import logging
import os
import signal
import ssl
import sys
import threading
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from aiohttp import web

from hall.server import limits
from hall.server.listening import listening
from hall.server.relay.mirror import LocalMirror
from hall.server.relay.proxy import proxying
from hall.server.relay.reports import Certificate, ReportedLog, ReportedPresence, Settings, report
from hall.server.spectators.routes import PUBLIC_ROUTES, public_routes
from judge.refusal import Refusal

_REPORT_S = 1

_log = logging.getLogger(__name__)


class _Tls:
    """Follows the certificate's files, which are renewed when the laptop's address changes."""

    def __init__(self, files: Certificate) -> None:
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._files, self._loaded = files, list[int]()
        self.refresh()

    def refresh(self) -> None:
        try:
            if (times := [Path(it).stat().st_mtime_ns for it in self._files]) != self._loaded:
                self.context.load_cert_chain(*self._files, password="")
                self._loaded = times
        except OSError as error:
            _log.warning("The certificate cannot be read: %s", error)


async def _relay(settings: Settings) -> None:
    mirror = LocalMirror(settings.server_port, ReportedPresence)
    public, tls = mirror.public, settings.certificate and _Tls(settings.certificate)
    async with AsyncExitStack() as stack:
        following = asyncio.create_task(mirror.run())
        await mirror.started.wait()
        forward = await stack.enter_async_context(proxying(settings.server_port))
        routes = [*public_routes(public, PUBLIC_ROUTES), web.route("*", "/{path:.*}", forward)]
        context = tls.context if tls else None
        serving = listening(routes, public, settings.host, settings.port, context)
        report("listening", await stack.enter_async_context(serving))
        gc.freeze()  # Else each full collection walks all the modules too.
        reported = Counter(viewers=1)  # The server counts the relay as a viewer, which it is not.
        while not (await asyncio.wait([following], timeout=_REPORT_S))[0]:
            counts = Counter(public.feed.counts())
            report("counts", {name: count - reported[name] for name, count in counts.items()})
            reported = counts
            if tls:
                tls.refresh()
        following.result()


def _die_with_server() -> None:
    """The server holds the other end of our input, and the system closes that however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if not (settings := sys.stdin.buffer.readline()):
        return  # The server could not open its event.
    threading.Thread(target=_die_with_server, daemon=True).start()
    logging.getLogger().addHandler(ReportedLog())
    limits.raise_file_limit()
    try:
        asyncio.run(_relay(Settings.model_validate_json(settings)))
    except Refusal as refusal:
        report("refused", refusal.cause)


if __name__ == "__main__":
    main()
