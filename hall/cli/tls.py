"""`hall serve`: which certificate is served, and what the organiser is told of it."""

import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.hashes import SHA256

from hall.cli.output import Output
from hall.server.access.address import own_addresses
from hall.server.access.authority import OwnTls, is_private
from hall.server.access.certificates import brought, covers
from hall.server.hosting import Server
from judge.refusal import Refusal

LOOK_EVERY_S = 5.0
_LEAST_LEFT = timedelta(days=1)
_WARN_FROM = timedelta(days=10)
_REPLACED = "The event's certificate is a new one: phones that had installed it must do so again."


def take(certificate: Path, key: Path | None, address: str | None) -> tuple[ssl.SSLContext, str]:
    """The organiser's own certificate, and an address for links that it is good for."""
    context, names = brought(certificate, key, datetime.now(UTC))
    offered = [address] if address else [*own_addresses(), *(it for it in names if "*" not in it)]
    if fitting := [it for it in offered if covers(names, it)]:
        return context, fitting[0]
    cause = f"it is for {', '.join(names)}; give --address with such a name for this computer"
    raise Refusal(cause, str(certificate))


def make(tls: OwnTls, folder: Path, server: Server, output: Output) -> None:
    if tls.renew(folder / "tls", _names(server), datetime.now(UTC), _LEAST_LEFT):
        output.say(_REPLACED)


def explain(tls: OwnTls, folder: Path, server: Server, output: Output) -> None:
    assert tls.authority is not None
    ends, fingerprint = tls.authority.not_valid_after_utc, tls.authority.fingerprint(SHA256())
    output.say(
        "Staff's browsers will warn of this event's own certificate. Choose Advanced, then "
        "Proceed; on an iPhone, Show Details, then visit this website. "
        f"To be rid of the warning, see {server.staff_url}/trust\n"
        f"It lasts until {ends:%Y-%m-%d}, and its SHA-256 is {fingerprint.hex(' ').upper()}"
    )
    if ends - datetime.now(UTC) < _WARN_FROM:
        output.say(f"If the event goes on past that day, delete {folder / 'tls'} and start again.")
    if not is_private(linked := _names(server)[0]):
        output.say(
            f"{linked} is not a private address, so the certificate cannot cover it, and "
            "installing it will not end the warning."
        )


async def keep_current(tls: OwnTls, folder: Path, server: Server, output: Output) -> None:
    """A laptop may join the hall's network after it starts, or be given another address."""
    trouble = ""
    while True:
        await asyncio.sleep(LOOK_EVERY_S)
        try:
            names = await asyncio.to_thread(_names, server)
            if tls.renew(folder / "tls", names, datetime.now(UTC)):
                output.say(_REPLACED)
        except OSError as error:
            if trouble != (trouble := str(error)):
                output.say(f"The certificate cannot be renewed: {error}")


def _names(server: Server) -> list[str]:
    return [urlsplit(server.url).hostname or "", *own_addresses()]
