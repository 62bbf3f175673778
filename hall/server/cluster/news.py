"""What a server and its relays say to each other, and where. All of it is public."""

import zlib
from functools import cache
from importlib.metadata import version

from pydantic import BaseModel, Field

from display import feed
from hall.server.cluster.address import Address
from hall.server.cluster.blobs import MOST_BYTES, Blob
from hall.server.cluster.tickets import PROTOCOL, Id, Version


@cache
def pages_version() -> str:
    """A relay serves its own copy of the pages, which must understand the server's view."""
    return f"{version('puzzle-hall')}+{PROTOCOL}.{feed.VERSION}"


class Subjects:
    def __init__(self, address: Address) -> None:
        self._ask = address.ask
        self.news = f"{address.public}.news"
        self.inbox = f"{address.public}.to"

    def latest(self, server: str) -> str:
        return f"{self._ask}.latest.{server}"

    def store(self, server: str) -> str:
        return f"{self._ask}.shelf.{server}"


class News(BaseModel):
    """Sent each second and at each change. It only prompts a relay to ask."""

    version: Version
    server: Id
    event: str


class Latest(BaseModel):
    now: int
    rate: float = Field(ge=0, allow_inf_nan=False)
    view: Blob
    bulletin: Blob
    edition: str = Field(pattern=r"^[\w.-]{1,64}$")


def inflated(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    try:
        whole = inflater.decompress(data, MOST_BYTES)
    except zlib.error as error:
        raise ValueError(str(error)) from None
    if not inflater.eof:
        raise ValueError("it is cut short or too large")
    return whole
