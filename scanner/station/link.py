"""A station's link, and the websockets that it opens."""

import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from judge.refusal import Refusal


@dataclass(frozen=True)
class Link:
    origin: str
    token: str = field(repr=False)
    tls: ssl.SSLContext | None = None

    @classmethod
    def parse(cls, text: str, certificate: Path | None = None) -> "Link":
        wrong = Refusal("a station's link looks like http://192.168.1.5:8000/station#TOKEN")
        try:
            parts = urlsplit(text.strip())
            scheme = {"http": "ws", "https": "wss"}[parts.scheme]
            token = parts.fragment
            if not (parts.hostname and parts.port != 0 and token.isascii() and token.isprintable()):
                raise wrong
        except (KeyError, ValueError):
            raise wrong from None
        if not token:
            raise wrong
        if certificate and scheme == "ws":
            raise Refusal("a certificate is for a link that starts with https")
        tls = _trusting(certificate) if scheme == "wss" else None
        return cls(f"{scheme}://{parts.netloc}", token, tls)

    @asynccontextmanager
    async def connect(self, path: str) -> AsyncIterator[ClientConnection]:
        try:
            async with connect(
                self.origin + path,
                ssl=self.tls,
                additional_headers={"Authorization": f"Bearer {self.token}"},
                proxy=None,  # The server is in the hall, whatever the proxy variables say.
                compression=None,
                open_timeout=5,
                ping_interval=None,  # A ping stuck behind a slow upload would end it.
                close_timeout=1,
            ) as socket:
                yield socket
        except ssl.SSLCertVerificationError as error:
            raise Refusal(
                f"the server's certificate is not trusted ({error.verify_message}); copy "
                "tls/authority.pem from the event's folder, and give it as --certificate"
            ) from None


def _trusting(certificate: Path | None) -> ssl.SSLContext:
    if certificate is None:
        return ssl.create_default_context()
    try:
        held = certificate.read_bytes()
        text = b"-----BEGIN" in held  # Phones are given the binary form, which may be passed on.
        return ssl.create_default_context(
            cadata=(held.decode("ascii", "ignore") if text else held) or b"\0"
        )
    except (OSError, ValueError):
        raise Refusal("is not a certificate", str(certificate)) from None
