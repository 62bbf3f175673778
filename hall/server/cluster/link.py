"""A connection to NATS that is made again for ever.

nats-py's own reconnecting will not do: it holds messages back and sends them late, and any error
from the server closes it for good. So each connection is a new client that starts from nothing.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from typing import Any, NoReturn

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error

from hall.server.cluster.address import Address
from hall.server.monitoring.lines import UNFOLDED

ASK_S = 2
RETRY_S = 0.5
_PING_S, _PINGS = 1, 4  # The library's defaults take six minutes to notice a pulled cable.
_CHECK_S = 0.1

TROUBLE = (Error, OSError, ValueError)
"""What talking to another machine may raise. They include timeouts and invalid messages."""

_log = logging.getLogger(__name__)


class StatusLog:
    """Logs how something stands, but only when that changes. Its last line is then always true."""

    def __init__(self, log: logging.Logger, *, folded: bool = False) -> None:
        """`folded` is for what strangers set off, perhaps several by turns."""
        self._log, self._last = log, ""
        self._extra = None if folded else UNFOLDED

    def tell(self, text: str, level: int = logging.WARNING) -> None:
        if text != self._last:
            self._last = text
            self._log.log(level, "%s", text, extra=self._extra)


async def keep_linked(
    address: Address, purpose: str, inbox: str, attend: Callable[[Client], Awaitable[None]]
) -> NoReturn:
    """Run `attend` on each connection. Answers come under `inbox`, never the shared `_INBOX`."""
    status, forbidden = StatusLog(_log), StatusLog(_log)

    async def note(error: Exception) -> None:
        if "permissions violation" in str(error).lower():
            forbidden.tell(f"The NATS user in the URL has no right to {purpose}.")

    while True:
        client = Client()
        try:
            await _connect(client, address, purpose, inbox, note)
            status.tell(f"Connected to {address} for {purpose}.", logging.INFO)
            attending = asyncio.ensure_future(attend(client))
            try:
                while client.is_connected and not attending.done():
                    await asyncio.wait([attending], timeout=_CHECK_S)
            finally:
                attending.cancel()
                await _close(client)  # The library can swallow a cancellation; this ends the rest.
                (outcome,) = await asyncio.gather(attending, return_exceptions=True)
            if isinstance(outcome, Exception) and not isinstance(outcome, TROUBLE):
                _log.error("The link for %s failed, and starts again.", purpose, exc_info=outcome)
            status.tell(f"Lost {address} for {purpose}. Trying again.")
        except TROUBLE as error:
            status.tell(f"Cannot use {address} for {purpose}: {_why(error)}. Trying again.")
        finally:
            await _close(client)
        await asyncio.sleep(RETRY_S)


async def _connect(
    client: Client,
    address: Address,
    purpose: str,
    inbox: str,
    note: Callable[[Exception], Awaitable[None]],
) -> None:
    has_password = address.password is not None
    await client.connect(
        address.server,
        name=f"Puzzle Hall: {purpose}",
        user=address.user if has_password else None,  # The library would not decode a URL's.
        password=address.password,
        token=None if has_password else address.user,
        inbox_prefix=inbox,
        error_cb=note,
        allow_reconnect=False,
        max_reconnect_attempts=1,  # It counts first attempts too, and takes 0 for no limit.
        reconnect_time_wait=0,
        connect_timeout=ASK_S,
        flush_timeout=ASK_S,
        ping_interval=_PING_S,
        max_outstanding_pings=_PINGS,
    )


def _why(error: Exception) -> str:
    text = str(error).removeprefix("nats: ").strip("'")
    if "authorization" in text.lower():
        return "it does not accept the user and password"
    return (
        "nothing answers there" if not text or "no servers" in text or "timeout" in text else text
    )


async def _close(client: Client) -> None:
    """Closing waits to write what is pending, so with a frozen NATS it is left to finish later."""
    with contextlib.suppress(Exception):
        await asyncio.wait_for(asyncio.shield(client.close()), ASK_S)


async def answer_at(
    client: Client, subject: str, askers: str, answer: Callable[[bytes], bytes]
) -> None:
    """NATS lets an asker name any subject for the answer, so only those under `askers` get one."""

    async def respond(message: Msg) -> None:
        if message.reply.startswith(f"{askers}."):
            with contextlib.suppress(*TROUBLE):
                await client.publish(message.reply, answer(message.data))

    await client.subscribe(subject, cb=respond, pending_msgs_limit=1024)


@contextlib.asynccontextmanager
async def meanwhile(*work: Coroutine[Any, Any, object]) -> AsyncIterator[list[asyncio.Task[Any]]]:
    """Tasks that end with the block."""
    tasks = [asyncio.create_task(it) for it in work]
    try:
        yield tasks
    finally:
        while running := [it for it in tasks if it.cancel()]:
            await asyncio.wait(running, timeout=_CHECK_S)
        await asyncio.gather(*tasks, return_exceptions=True)
