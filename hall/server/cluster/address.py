"""Where NATS is, and the subjects that one event uses on it."""

import importlib.util
import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from judge.refusal import Refusal

_PORT = 4222
_FORM = "nats://[USER:PASSWORD@]HOST[:PORT][/NAME]"


@dataclass(frozen=True)
class Address:
    server: str
    """It holds no credentials, so it may be shown."""
    name: str = "main"
    user: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"{self.server}/{self.name}"

    @property
    def public(self) -> str:
        """All that a relay hears lies under this, and only servers speak there."""
        return f"hall.{self.name}.public"

    @property
    def ask(self) -> str:
        """All that a relay says lies under this."""
        return f"hall.{self.name}.ask"

    @property
    def scans(self) -> str:
        """All that passes between a server and its workers lies under this."""
        return f"hall.{self.name}.scans"


def parse_address(url: str) -> Address:
    """No refusal repeats the URL, since a mistyped one may have its password anywhere."""
    if importlib.util.find_spec("nats") is None:
        raise Refusal('--nats needs the nats-py package: pip install "puzzle-hall[nats]"')
    url = url.strip()
    try:
        parts = urlsplit(url if "://" in url else f"nats://{url}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or port == 0 or re.search(r"[\s,]", host) or re.search(r"[?#]", url):
        raise Refusal(f"--nats takes {_FORM}; in a password, write / ? # as %2F %3F %23")
    if parts.scheme not in ("nats", "tls"):
        raise Refusal("--nats takes a URL that starts with nats:// or tls://")
    name = parts.path.strip("/").lower() or Address.name
    if not re.fullmatch(r"[a-z0-9-]{1,32}", name):
        raise Refusal(f"in {_FORM}, NAME is at most 32 letters, digits and hyphens")
    return Address(
        f"{parts.scheme}://{f'[{host}]' if ':' in host else host}:{port or _PORT}",
        name,
        unquote(parts.username) if parts.username else None,
        None if parts.password is None else unquote(parts.password),
    )
