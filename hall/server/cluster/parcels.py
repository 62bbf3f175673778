"""Data of any size, fetched in pieces from whoever holds it, since NATS carries 1 MB at a time.

Nothing rests on the NATS server, so a crash leaves nothing there to clear away.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from nats.aio.client import Client
from pydantic import BaseModel, Field

from hall.server.cluster.link import ASK_S, answer_at

MOST_BYTES = 64 << 20
_PIECE_BYTES = 256 << 10


class Parcel(BaseModel, frozen=True):
    digest: str = Field(pattern=r"^[0-9a-f]{64}$")
    size: int = Field(ge=0, le=MOST_BYTES)

    @classmethod
    def of(cls, data: bytes) -> "Parcel":
        return cls(digest=hashlib.sha256(data).hexdigest(), size=len(data))


class _Wanted(BaseModel):
    digest: str
    start: int = Field(ge=0)


class Shelf:
    """Only what has been put on it can be fetched."""

    def __init__(self) -> None:
        self._data: dict[str, bytes] = {}
        self._holders: Counter[str] = Counter()

    def put(self, parcel: Parcel, data: bytes) -> None:
        self._data[parcel.digest] = data
        self._holders[parcel.digest] += 1

    def remove(self, parcel: Parcel) -> None:
        self._holders[parcel.digest] -= 1
        if not self._holders[parcel.digest]:
            del self._holders[parcel.digest], self._data[parcel.digest]

    @contextmanager
    def holding(self, parcel: Parcel, data: bytes) -> Iterator[None]:
        self.put(parcel, data)
        try:
            yield
        finally:
            self.remove(parcel)

    async def open(self, client: Client, subject: str, askers: str) -> None:
        size = min(_PIECE_BYTES, client.max_payload)

        def piece(request: bytes) -> bytes:
            wanted = _Wanted.model_validate_json(request)
            return self._data.get(wanted.digest, b"")[wanted.start : wanted.start + size]

        await answer_at(client, subject, askers, piece)


class Withdrawn(ValueError):
    """Its holder no longer offers the parcel."""


async def fetch(client: Client, subject: str, parcel: Parcel) -> bytes:
    data, digest = bytearray(), hashlib.sha256()
    while len(data) < parcel.size:
        wanted = _Wanted(digest=parcel.digest, start=len(data)).model_dump_json().encode()
        if not (piece := (await client.request(subject, wanted, ASK_S)).data):
            raise Withdrawn("it was withdrawn")
        data += piece
        digest.update(piece)
    if digest.hexdigest() != parcel.digest:
        raise ValueError("it arrived damaged")
    return bytes(data)
