"""The server's end of the work queue. It gives scans to workers, and never depends on them."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js import api
from nats.js.errors import ServiceUnavailableError

from hall.cluster.address import Address
from hall.cluster.link import ASK_S, TROUBLE, Teller, answer_at, keep_linked, meanwhile
from hall.cluster.parcels import Parcel, Shelf, fetch
from hall.cluster.readings import pack_template, unpack_scanned
from hall.cluster.tickets import (
    CALL_S,
    CONSUMER,
    GONE_S,
    Here,
    Result,
    Subjects,
    Ticket,
    reader_version,
)
from hall.workers.local import LocalWorkers
from judge.reading import Scanned, Template
from judge.service import WorkerFailure

UNCLAIMED_S = 3
"""A scan that no worker has in hand by now is read here too."""
SLOW_S = 5
"""So is one that a worker still has."""
LIMIT_S = 30
"""One that neither can read by now goes to a judge, with half the minute left."""
_LOOK_S = 0.1
_TICKET_S = 60
_MOST_TICKETS = 1000
_MOST_WORKERS = 256

_log = logging.getLogger(__name__)


@dataclass
class _Job:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    results: asyncio.Queue[Result] = field(default_factory=lambda: asyncio.Queue(1))
    suspect: bool = False
    """A worker failed on the picture, which may do the same here."""


class SharedWorkers(LocalWorkers):
    """Only reading is shared. Marking and solving need the solution, which never leaves."""

    def __init__(self, count: int, path_of: Callable[[str], Path], address: Address) -> None:
        super().__init__(count, path_of)
        self._address, self._subjects = address, Subjects(address)
        self._id, self._shelf = secrets.token_hex(8), Shelf()
        self._client: Client | None = None
        self._queue_in_doubt = False
        self._heard: dict[str, tuple[float, Here]] = {}
        self._jobs: dict[str, _Job] = {}
        self._second_opinion = asyncio.Lock()  # Pictures that hang get one of our workers at most.
        self._teller, self._versions = Teller(_log), Teller(_log, folded=True)
        self.counts.update(
            nats_connected=0, workers=0, read_by_workers=0, taken_back=0, worker_failures=0
        )

    async def read(self, picture: str, template: Template) -> Scanned:
        client = self._client
        if client is None or not self._workers():
            return await super().read(picture, template)
        job, began = _Job(), time.monotonic()
        async with meanwhile(self._read_there(client, job, picture, template)) as tasks:
            (there,) = tasks
            while not there.done() and self._worth_waiting(client, job, time.monotonic() - began):
                await asyncio.wait(tasks, timeout=_LOOK_S)
            if not (there.done() and there.result()):
                self.counts["taken_back"] += 1
                here = asyncio.create_task(self._read_here(job, picture, template, began))
                tasks.append(here)
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                if not (there.done() and there.result()):
                    return await here
            self.counts["read_by_workers"] += 1
            scanned: Scanned = there.result()
            return scanned

    def _workers(self) -> list[Here]:
        since = time.monotonic() - GONE_S
        self._heard = {key: it for key, it in self._heard.items() if it[0] > since}
        return [here for _, here in self._heard.values()]

    def _in_hand(self, job: _Job) -> bool:
        return any(job.id in it.tickets for it in self._workers())

    def _worth_waiting(self, client: Client, job: _Job, waited_s: float) -> bool:
        patience = SLOW_S if self._in_hand(job) else UNCLAIMED_S
        return client.is_connected and bool(self._workers()) and waited_s < patience

    async def _read_here(
        self, job: _Job, picture: str, template: Template, began: float
    ) -> Scanned:
        if not (job.suspect or (self._in_hand(job) and self._client)):
            return await super().read(picture, template)
        try:
            async with asyncio.timeout(began + LIMIT_S - time.monotonic()), self._second_opinion:
                return await super().read(picture, template)
        except TimeoutError:
            raise WorkerFailure(f"no worker could read it in {LIMIT_S:g} s") from None

    async def _read_there(
        self, client: Client, job: _Job, picture: str, template: Template
    ) -> Scanned | None:
        def wrapped() -> list[tuple[Parcel, bytes]]:
            both = self._path_of(picture).read_bytes(), pack_template(template)
            return [(Parcel.of(data), data) for data in both]

        self._jobs[job.id] = job
        try:
            photo, form = await asyncio.to_thread(wrapped)
            ticket = Ticket(id=job.id, server=self._id, picture=photo[0], template=form[0])
            with self._shelf.holding(*photo), self._shelf.holding(*form):
                await self._post(client, ticket)
                result = await job.results.get()
            if result.scanned is None:
                job.suspect = True
                raise ValueError(ascii(result.failure))
            packed = await fetch(client, self._subjects.shelf(result.worker), result.scanned)
            return await asyncio.to_thread(unpack_scanned, packed, template)
        except TROUBLE as error:
            self.counts["worker_failures"] += 1
            why = str(error).partition("\n")[0]  # The rest would quote the reading.
            _log.warning("No worker read picture %s, so it is read here: %s", picture[:12], why)
            return None
        finally:
            del self._jobs[job.id]

    async def _post(self, client: Client, ticket: Ticket) -> None:
        try:
            body = ticket.model_dump_json().encode()
            await client.jetstream().publish(self._subjects.queue, body, timeout=ASK_S)
        except TROUBLE:
            self._queue_in_doubt = True
            raise

    async def keep_linked(self) -> NoReturn:
        await keep_linked(self._address, "scans", self._subjects.inbox, self._attend)

    async def _attend(self, client: Client) -> None:
        subjects = self._subjects
        await self._shelf.open(client, subjects.shelf(self._id), subjects.inbox)
        await answer_at(client, subjects.roll_call, subjects.inbox, self._note_worker)
        await client.subscribe(subjects.results(self._id), cb=self._note_result)
        try:
            while client.is_connected:
                if self._client is None or self._queue_in_doubt:
                    self._queue_in_doubt = False
                    self._client = client if await self._make_queue(client) else None
                self._take_stock()
                await asyncio.sleep(CALL_S / 2 if self._client else ASK_S)
        finally:
            self._client = None
            self._heard.clear()
            self._take_stock()

    async def _make_queue(self, client: Client) -> bool:
        """It lives in NATS's memory: the log, not the queue, knows which scans are unread."""
        stream = api.StreamConfig(
            name=self._subjects.stream,
            subjects=[self._subjects.queue],
            retention=api.RetentionPolicy.WORK_QUEUE,
            storage=api.StorageType.MEMORY,
            max_age=_TICKET_S,
            duplicate_window=_TICKET_S,
            max_msgs=_MOST_TICKETS,
        )
        consumer = api.ConsumerConfig(
            durable_name=CONSUMER, ack_policy=api.AckPolicy.EXPLICIT, ack_wait=GONE_S, max_deliver=2
        )
        try:
            jetstream = client.jetstream(timeout=ASK_S)
            await jetstream.add_stream(stream)
            await jetstream.add_consumer(self._subjects.stream, consumer)
        except TROUBLE as error:
            off = isinstance(error, ServiceUnavailableError)
            why = "start nats-server with -js" if off else error
            self._teller.tell(f"NATS keeps no queue, so scans are read here: {why}.")
            return False
        return True

    def _take_stock(self) -> None:
        workers = len(self._workers()) if self._client else 0
        self.counts.update(nats_connected=int(self._client is not None), workers=workers)
        if workers:
            self._teller.tell(f"Workers that read scans: {workers}.", logging.INFO)
        elif self._client:
            self._teller.tell("No worker is connected, so scans are read here.")

    def _note_worker(self, message: bytes) -> bytes:
        here, ours = Here.model_validate_json(message), reader_version()
        if here.version != ours:
            self._versions.tell(f"A worker is not used: it has {here.version}, not {ours}.")
        elif here.worker in self._heard or len(self._workers()) < _MOST_WORKERS:
            self._heard[here.worker] = time.monotonic(), here
        return ours.encode()

    async def _note_result(self, message: Msg) -> None:
        """A ticket may be delivered twice. The first result counts."""
        with contextlib.suppress(ValueError, KeyError, asyncio.QueueFull):
            result = Result.model_validate_json(message.data)
            self._jobs[result.ticket].results.put_nowait(result)
