"""The work queue: what a server and its workers say to each other, and where."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

import hall.workers
import judge
import scanner
from hall.server.cluster.address import Address
from hall.server.cluster.blobs import Blob
from hall.workers.orders import MOST_KEYS

PROTOCOL = 2
CONSUMER = "workers"
CALL_S = 0.5
"""How often a worker says that it is there, and that it is still at work on a ticket."""
GONE_S = 1.5
"""After this much silence it is taken to be gone, and its tickets go to another."""

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
"""Random for each ticket and each run of a process, so that leftovers match nothing."""
Version = Annotated[str, Field(pattern=r"^[ -~]{1,64}$")]


@cache
def reader_version() -> str:
    """It covers the scanner, its weights and the rules: a sheet must get the same findings."""
    digest = hashlib.sha256(str(PROTOCOL).encode())
    for package in (scanner, judge, hall.workers):
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".lp", ".onnx", ".npz"):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{version('puzzle-hall')}+{digest.hexdigest()[:8]}"


class Subjects:
    """Each version has its own queue, so a worker never takes a ticket that it might misread."""

    def __init__(self, address: Address) -> None:
        self._root, reader = address.scans, reader_version()[-8:]
        self.stream = f"hall_{address.name}_{reader}"
        self.queue = f"{self._root}.queue.{reader}"
        self.roll_call = f"{self._root}.here"
        self.inbox = f"{self._root}.to"

    def store(self, holder: str) -> str:
        return f"{self._root}.shelf.{holder}"

    def results(self, server: str) -> str:
        return f"{self._root}.done.{server}"


class Ticket(BaseModel):
    """An order whose picture and keys are in the server's store."""

    id: Id
    server: Id
    picture: Blob
    key: Blob | None = None
    keys: dict[int, Blob] = Field(default={}, max_length=MOST_KEYS)
    keep: bool = False
    specimen: Blob | None = None


class Here(BaseModel):
    worker: Id
    version: Version
    room: int = Field(default=1, ge=1, le=64)
    """How many pages it reads at once."""
    tickets: list[Id] = Field(default=[], max_length=64)


class Result(BaseModel):
    ticket: Id
    worker: Id
    examined: Blob | None = None
    failure: str = Field(default="", max_length=300)
