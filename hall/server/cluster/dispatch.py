"""The server's end of the work queue. It gives scans to workers, and never depends on them."""

import asyncio
import contextlib
import logging
import secrets
import time
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NoReturn

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js import api
from nats.js.errors import ServiceUnavailableError

from hall.server.cluster.address import Address
from hall.server.cluster.blobs import Blob, BlobStore, fetch
from hall.server.cluster.link import ASK_S, TROUBLE, StatusLog, answer_at, keep_linked, meanwhile
from hall.server.cluster.tickets import (
    CALL_S,
    CONSUMER,
    GONE_S,
    Here,
    Result,
    Subjects,
    Ticket,
    reader_version,
)
from hall.workers import jobs
from hall.workers.local import Workers
from hall.workers.orders import MOST_KEYS, Examined, Order, unpack_examined
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.refusal import Refusal

UNCLAIMED_S = 3
"""A scan that no worker has in hand by now is read here too."""
SLOW_S = 5
"""So is one that a worker still has."""
LIMIT_S = 30
"""One that neither can read by now goes to a judge, with half the minute left."""
_CHECK_S = 0.1
_TICKET_S = 60
_MOST_TICKETS = 1000
_MOST_WORKERS = 256

_log = logging.getLogger(__name__)
_blob_of = lru_cache(maxsize=2 * MOST_KEYS)(Blob.of)


@dataclass
class _Job:
    order: Order
    priority: Priority
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    results: asyncio.Queue[Result] = field(default_factory=lambda: asyncio.Queue(1))
    suspect: bool = False
    """A worker failed on the picture, which may do the same here."""


class SharedWorkers(Workers):
    """Pages are examined on other machines too. Solving and desk cameras stay here."""

    def __init__(self, count: int, address: Address) -> None:
        super().__init__(count, for_photos=True)
        self._pages_out = 0
        self._address, self._subjects = address, Subjects(address)
        self._id, self._store = secrets.token_hex(8), BlobStore()
        self._client: Client | None = None
        self._queue_in_doubt = False
        self._heard: dict[str, tuple[float, Here]] = {}
        self._jobs: dict[str, _Job] = {}
        self._second_opinion = asyncio.Lock()  # Pictures that hang get one of our workers at most.
        self._status, self._versions = StatusLog(_log), StatusLog(_log, folded=True)
        self.counts.update(
            nats_connected=0,
            workers=0,
            read_by_workers=0,
            pages_by_workers=0,
            taken_back=0,
            worker_failures=0,
        )

    def room(self) -> int:
        return self.size + self._room_there()

    def _room_there(self) -> int:
        return sum(it.room for it in self._workers()) if self._client else 0

    async def examine(self, order: Order, priority: Priority) -> Examined:
        """A stack's pages never queue at NATS, so a photo waits there for one page at most."""
        client, is_photo = self._client, priority is Priority.PHOTO
        if client is None or self._room_there() <= (0 if is_photo else self._pages_out):
            return await super().examine(order, priority)
        self._pages_out += not is_photo
        try:
            return await self._share(client, _Job(order, priority))
        finally:
            self._pages_out -= not is_photo

    async def _share(self, client: Client, job: _Job) -> Examined:
        began, counted = time.monotonic(), job.priority is Priority.PHOTO and bool(job.order.key)
        async with meanwhile(self._read_there(client, job)) as tasks:
            (there,) = tasks
            while not there.done() and self._worth_waiting(client, job, time.monotonic() - began):
                await asyncio.wait(tasks, timeout=_CHECK_S)
            if not (there.done() and there.result()):
                self.counts["taken_back"] += 1
                here = asyncio.create_task(self._read_here(job, began))
                tasks.append(here)
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                if not (there.done() and there.result()):
                    return await here
            self.counts["read_by_workers" if counted else "pages_by_workers"] += 1
            examined: Examined = there.result()
            return examined

    def _workers(self) -> list[Here]:
        since = time.monotonic() - GONE_S
        self._heard = {key: it for key, it in self._heard.items() if it[0] > since}
        return [here for _, here in self._heard.values()]

    def _in_hand(self, job: _Job) -> bool:
        return any(job.id in it.tickets for it in self._workers())

    def _worth_waiting(self, client: Client, job: _Job, waited_s: float) -> bool:
        patience = SLOW_S if self._in_hand(job) else UNCLAIMED_S
        return client.is_connected and bool(self._workers()) and waited_s < patience

    async def _read_here(self, job: _Job, began: float) -> Examined:
        risky = job.suspect or (self._in_hand(job) and self._client)
        if not (risky and job.priority is Priority.PHOTO):
            return await super().examine(job.order, job.priority)
        try:
            async with asyncio.timeout(began + LIMIT_S - time.monotonic()), self._second_opinion:
                return await super().examine(job.order, job.priority)
        except TimeoutError:
            raise WorkerFailure(f"no worker could read it in {LIMIT_S:g} s") from None

    async def _picture(self, job: _Job) -> bytes:
        source = job.order.source
        if isinstance(source, bytes):
            return source
        if job.priority is Priority.PHOTO:
            return await asyncio.to_thread(Path(source).read_bytes)
        return await self.run(Priority.FRAME, jobs.page_alone, source, job.order.index)

    async def _read_there(self, client: Client, job: _Job) -> Examined | None:
        order = job.order
        self._jobs[job.id] = job
        try:
            picture = await self._picture(job)
            ticket = Ticket(
                id=job.id,
                server=self._id,
                picture=await asyncio.to_thread(Blob.of, picture),
                key=_blob_of(order.key) if order.key else None,
                keys={number: _blob_of(key) for number, key in order.keys.items()},
                keep=order.keep,
                specimen=Blob.of(order.specimen) if order.specimen else None,
            )
            with contextlib.ExitStack() as stored:
                stored.enter_context(self._store.holding(ticket.picture, picture))
                for key in filter(None, (order.key, *order.keys.values())):
                    stored.enter_context(self._store.holding(_blob_of(key), key))
                if ticket.specimen:
                    stored.enter_context(self._store.holding(ticket.specimen, order.specimen))
                await self._post(client, ticket)
                result = await job.results.get()
            if result.examined is None:
                job.suspect = True
                raise ValueError(ascii(result.failure))
            packed = await fetch(client, self._subjects.store(result.worker), result.examined)
            return await asyncio.to_thread(unpack_examined, packed, order)
        except (*TROUBLE, Refusal, WorkerFailure) as error:
            self.counts["worker_failures"] += 1
            why = str(error).partition("\n")[0]  # The rest would quote the findings.
            _log.warning("No worker read a picture, so it is read here: %s", why)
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
        await self._store.open(client, subjects.store(self._id), subjects.inbox)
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
            self._status.tell(f"NATS keeps no queue, so scans are read here: {why}.")
            return False
        return True

    def _take_stock(self) -> None:
        workers = len(self._workers()) if self._client else 0
        self.counts.update(nats_connected=int(self._client is not None), workers=workers)
        if workers:
            self._status.tell(f"Workers that read scans: {workers}.", logging.INFO)
        elif self._client:
            self._status.tell("No worker is connected, so scans are read here.")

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
