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


class Blob(BaseModel, frozen=True):
    digest: str = Field(pattern=r"^[0-9a-f]{64}$")
    size: int = Field(ge=0, le=MOST_BYTES)

    @classmethod
    def of(cls, data: bytes) -> "Blob":
        return cls(digest=hashlib.sha256(data).hexdigest(), size=len(data))


class _Wanted(BaseModel):
    digest: str
    start: int = Field(ge=0)


class BlobStore:
    """Only what has been put in it can be fetched."""

    def __init__(self) -> None:
        self._data: dict[str, bytes] = {}
        self._holders: Counter[str] = Counter()

    def put(self, blob: Blob, data: bytes) -> None:
        self._data[blob.digest] = data
        self._holders[blob.digest] += 1

    def remove(self, blob: Blob) -> None:
        self._holders[blob.digest] -= 1
        if not self._holders[blob.digest]:
            del self._holders[blob.digest], self._data[blob.digest]

    @contextmanager
    def holding(self, blob: Blob, data: bytes) -> Iterator[None]:
        self.put(blob, data)
        try:
            yield
        finally:
            self.remove(blob)

    async def open(self, client: Client, subject: str, askers: str) -> None:
        size = min(_PIECE_BYTES, client.max_payload)

        def piece(request: bytes) -> bytes:
            wanted = _Wanted.model_validate_json(request)
            return self._data.get(wanted.digest, b"")[wanted.start : wanted.start + size]

        await answer_at(client, subject, askers, piece)


class Withdrawn(ValueError):
    """Its holder no longer offers the blob."""


async def fetch(client: Client, subject: str, blob: Blob) -> bytes:
    data, digest = bytearray(), hashlib.sha256()
    while len(data) < blob.size:
        wanted = _Wanted(digest=blob.digest, start=len(data)).model_dump_json().encode()
        if not (piece := (await client.request(subject, wanted, ASK_S)).data):
            raise Withdrawn("it was withdrawn")
        data += piece
        digest.update(piece)
    if digest.hexdigest() != blob.digest:
        raise ValueError("it arrived damaged")
    return bytes(data)
