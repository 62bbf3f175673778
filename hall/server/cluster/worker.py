"""A worker: takes tickets from the queue and examines their pages, each in a process."""

import asyncio
import contextlib
import logging
import os
import secrets
import time
from typing import NoReturn

from nats.aio.client import Client
from nats.aio.msg import Msg

from hall.server.cluster.address import Address
from hall.server.cluster.blobs import Blob, BlobStore, Withdrawn, fetch
from hall.server.cluster.link import ASK_S, RETRY_S, TROUBLE, StatusLog, keep_linked, meanwhile
from hall.server.cluster.tickets import (
    CALL_S,
    CONSUMER,
    Here,
    Result,
    Subjects,
    Ticket,
    reader_version,
)
from hall.server.monitoring.lines import UNFOLDED
from hall.workers.local import Workers
from hall.workers.orders import MOST_KEYS, Order
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.refusal import Refusal

_PULL_S = 1
_COLLECT_S = 15
"""How long a reading stays in the store for the server to fetch."""

_log = logging.getLogger(__name__)


class Worker:
    def __init__(self, address: Address, count: int) -> None:
        self._address, self._subjects, self._count = address, Subjects(address), count
        self._id, self._store = secrets.token_hex(8), BlobStore()
        self._in_hand: dict[str, Msg] = {}
        self._keys: dict[Blob, bytes] = {}
        self._status = StatusLog(_log)

    async def run(self) -> NoReturn:
        with contextlib.closing(Workers(self._count)) as pool:
            try:  # Take no ticket before it can be read at once.
                await pool.run(Priority.PHOTO, os.getpid)
            except WorkerFailure as failure:
                raise Refusal(f"this machine cannot read scans: {failure}") from None
            await keep_linked(
                self._address, "scans", self._subjects.inbox, lambda it: self._attend(it, pool)
            )

    async def _attend(self, client: Client, pool: Workers) -> None:
        await self._store.open(client, self._subjects.store(self._id), self._subjects.inbox)
        takers = (self._take_tickets(client, pool) for _ in range(self._count))
        async with meanwhile(self._call_in(client), self._keep_tickets(client), *takers) as tasks:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()

    async def _call_in(self, client: Client) -> None:
        ours = reader_version()
        while client.is_connected:
            here = Here(
                worker=self._id, version=ours, room=self._count, tickets=list(self._in_hand)
            )
            try:
                call = here.model_dump_json().encode()
                theirs = (await client.request(self._subjects.roll_call, call, ASK_S)).data
            except TROUBLE:
                self._status.tell(f"Waiting for `hall serve` on {self._address}.")
            else:
                if theirs == ours.encode():
                    self._status.tell("Reading the server's scans.", logging.INFO)
                else:
                    self._status.tell(
                        f"The server has {theirs[:64].decode('ascii', 'replace')} and this worker "
                        f"{ours}, so it gets no scans. Install the same version on both."
                    )
            await asyncio.sleep(CALL_S)

    async def _keep_tickets(self, client: Client) -> None:
        while client.is_connected:
            for message in list(self._in_hand.values()):
                await message.in_progress()
            await asyncio.sleep(CALL_S)

    async def _take_tickets(self, client: Client, pool: Workers) -> None:
        queue = await client.jetstream().pull_subscribe_bind(CONSUMER, self._subjects.stream)
        while client.is_connected:
            try:
                (message,) = await queue.fetch(1, _PULL_S)
            except TimeoutError:
                continue
            except TROUBLE:  # The server has yet to make the queue.
                await asyncio.sleep(RETRY_S)
                continue
            try:
                await self._serve(client, pool, message)
            except Withdrawn:
                pass  # The server has its reading already.
            except TROUBLE as error:
                _log.warning("A scan is left to the server: %s", str(error).partition("\n")[0])
            await message.ack()

    async def _key(self, client: Client, store: str, blob: Blob) -> bytes:
        """The pages of a stack come with the same keys, so the latest are kept."""
        key = self._keys.pop(blob, None) or await fetch(client, store, blob)
        self._keys[blob] = key
        if len(self._keys) > 2 * MOST_KEYS:
            del self._keys[next(iter(self._keys))]
        return key

    async def _serve(self, client: Client, pool: Workers, message: Msg) -> None:
        ticket, began = Ticket.model_validate_json(message.data), time.monotonic()
        if ticket.id in self._in_hand:
            return
        self._in_hand[ticket.id] = message
        try:
            store, name = self._subjects.store(ticket.server), ticket.picture.digest[:12]
            order = Order(
                await fetch(client, store, ticket.picture),
                key=await self._key(client, store, ticket.key) if ticket.key else b"",
                keys={n: await self._key(client, store, it) for n, it in ticket.keys.items()},
                keep=ticket.keep,
                specimen=await fetch(client, store, ticket.specimen) if ticket.specimen else b"",
            )
            result = Result(ticket=ticket.id, worker=self._id)
            try:
                packed = (await pool.examine(order, Priority.PHOTO)).model_dump_json().encode()
            except (WorkerFailure, Refusal) as failure:
                _log.warning("Picture %s could not be read: %s", name, failure)
                result.failure = str(failure)[:300]
            else:
                seconds = time.monotonic() - began
                _log.info("Read picture %s in %.1f s.", name, seconds, extra=UNFOLDED)
                result.examined = blob = Blob.of(packed)
                self._store.put(blob, packed)
                asyncio.get_running_loop().call_later(_COLLECT_S, self._store.remove, blob)
            subject = self._subjects.results(ticket.server)
            await client.publish(subject, result.model_dump_json().encode())
        finally:
            del self._in_hand[ticket.id]
