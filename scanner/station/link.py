"""A station's link, and the websockets that it opens."""

import asyncio
import hashlib
import http.client
import json
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.client import ClientConnection, connect

from judge.refusal import Refusal
from scanner.station import CLAIM, CLAIM_ROUTE, FINGERPRINT, FINGERPRINT_DIGITS

_ANSWER_S = 5
_MOST_BYTES = 1 << 20
_NEW_LINK = "ask the director for a new station's link. Waiting scans are kept"


@dataclass
class Link:
    address: str
    token: str = field(repr=False)
    tls: ssl.SSLContext | None = None
    fingerprint: str = ""
    """Of the event's authority, until that has been fetched."""
    claim: str = ""
    """Of the latest server to take over. An earlier one stops when it is shown this."""

    @classmethod
    def parse(cls, text: str, certificate: Path | None = None) -> "Link":
        wrong = Refusal("a station's link looks like https://192.168.1.5:8100/station?…#TOKEN")
        try:
            parts = urlsplit(text.strip())
            secure = {"http": False, "https": True}[parts.scheme]
            token = parts.fragment
            if not (parts.hostname and parts.port != 0 and token.isascii() and token.isprintable()):
                raise wrong
        except (KeyError, ValueError):
            raise wrong from None
        if not token:
            raise wrong
        if certificate and not secure:
            raise Refusal("a certificate is for a link that starts with https")
        if not secure:
            return cls(parts.netloc, token)
        pinned = "" if certificate else parse_qs(parts.query).get(FINGERPRINT, [""])[0]
        return cls(parts.netloc, token, _trusting(certificate), pinned.lower())

    @asynccontextmanager
    async def connect(self, path: str) -> AsyncIterator[ClientConnection]:
        try:
            await asyncio.to_thread(self._meet)
            async with connect(
                f"{'wss' if self.tls else 'ws'}://{self.address}{path}",
                ssl=self.tls,
                additional_headers={"Authorization": f"Bearer {self.token}", CLAIM: self.claim},
                proxy=None,  # The server is in the hall, whatever the proxy variables say.
                compression=None,
                open_timeout=_ANSWER_S,
                ping_interval=None,  # A ping stuck behind a slow upload would end it.
                close_timeout=1,
            ) as socket:
                yield socket
        except ssl.SSLCertVerificationError as error:
            raise Refusal(
                f"the server's certificate is not trusted ({error.verify_message}); give "
                f"tls/authority.pem from the event's folder as --certificate, or {_NEW_LINK}"
            ) from None

    def _meet(self) -> None:
        """Find out whether the token is safe with this server, before it is sent."""
        if pinned := self.fingerprint:
            anyone = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            anyone.check_hostname, anyone.verify_mode = False, ssl.CERT_NONE
            status, _, authority = self._get("/authority.crt", anyone)
            if status >= 500:
                raise ConnectionError
            if hashlib.sha256(authority).hexdigest()[:FINGERPRINT_DIGITS] != pinned:
                raise Refusal(f"the server's certificate is not the one in this link; {_NEW_LINK}")
            tls = ssl.create_default_context(cadata=authority)
            tls.check_hostname = False  # It signs for the event's server alone, at any address.
            self.tls, self.fingerprint = tls, ""
        status, claim, _ = self._get(CLAIM_ROUTE, self.tls)
        if status == HTTPStatus.FORBIDDEN:
            raise Refusal(f"this server takes links only over HTTPS; {_NEW_LINK}")
        self.claim = max(self.claim, claim, key=_term)

    def ask(self, path: str) -> Any:
        """The answer of a route, or None if it is refused."""
        try:
            self._meet()
        except Refusal:  # The sender says why.
            return None
        status, _, answer = self._get(path, self.tls, f"Bearer {self.token}")
        return json.loads(answer) if status == HTTPStatus.OK else None

    def _get(
        self, path: str, tls: ssl.SSLContext | None, token: str = "None"
    ) -> tuple[int, str, bytes]:
        """The stand-in for a token is refused wherever the real one would be overheard."""
        server = (
            http.client.HTTPSConnection(self.address, timeout=_ANSWER_S, context=tls)
            if tls
            else http.client.HTTPConnection(self.address, timeout=_ANSWER_S)
        )
        try:
            with closing(server):
                server.request("GET", path, headers={"Authorization": token, CLAIM: self.claim})
                answer = server.getresponse()
                return answer.status, answer.getheader(CLAIM, ""), answer.read(_MOST_BYTES)
        except http.client.HTTPException:
            raise ConnectionError from None


def _term(claim: str) -> int:
    digits = claim.partition(".")[0]
    return int(digits) if digits.isdecimal() else -1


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
