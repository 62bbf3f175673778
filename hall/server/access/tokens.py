"""Tokens, and the links that carry them."""

import secrets
from dataclasses import dataclass, field

import segno

from judge.people.access import token_hash as token_hash


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Pass:
    """What a device is handed. The server keeps no copy."""

    id: int
    page: str
    token: str = field(repr=False)

    @property
    def link(self) -> str:
        """Browsers keep what follows `#` out of requests, and so out of logs and Referer."""
        return f"{self.page}#{self.token}"

    @property
    def qr(self) -> segno.QRCode:
        return segno.make_qr(self.link, error="L")
