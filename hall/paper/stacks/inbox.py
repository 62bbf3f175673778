"""Stacks that were uploaded. Each stays on disk until its last page is filed."""

import asyncio
import contextlib
import logging
import os
import re
import shutil
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from pathlib import Path

from hall.paper.stacks.files import Page, Refused
from hall.paper.stacks.filing import Filer, Sorted, Tally
from hall.paper.stacks.stack import Stack
from hall.workers.local import Workers
from judge.files.writing import sync_folder
from judge.refusal import Refusal

INBOX = "inbox"
UNREAD = "unread"
"""Where a file is kept if one of its pages crashes or hangs its worker."""
RETRY_S = 2.0
_ARRIVING = ".arriving"
_MOST_SOURCES = 256
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Delivery:
    path: Path
    source: str = ""
    """The station that sent it. Empty for the marking desk."""
    hear: Callable[[Sorted | Refused], None] | None = None
    """Is told of each page as it is filed."""
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    tally: Tally = field(default_factory=Tally)
    pages: int = 0
    done: bool = False
    unread: bool = False


class Inbox:
    """Each source's stacks are filed in the order in which they came, and sources side by side."""

    def __init__(self, folder: Path, filer: Filer, workers: Workers) -> None:
        self._folder, self._root = folder, folder / INBOX
        self._filer, self._workers = filer, workers
        self._filers: dict[str, Filer] = {}
        self._waiting: dict[str, list[Delivery]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._closed = False
        self.deliveries: deque[Delivery] = deque()
        for path in sorted((folder / UNREAD).glob("stack-*/[!.]*")):
            self.deliveries.append(kept := Delivery(path, done=True))
            kept.tally.troubles.append(self._kept_as(path))
        for tray in sorted(self._root.glob("stack-*")):  # Left by a server that stopped.
            if whole := [it for it in tray.glob("*") if not it.name.startswith(".")]:
                self._queue(Delivery(whole[0], "".join(tray.name.split("-")[2:-1])))
            else:
                shutil.rmtree(tray, ignore_errors=True)

    async def receive(
        self,
        name: str,
        chunks: AsyncIterator[bytes],
        source: str = "",
        hear: Callable[[Sorted | Refused], None] | None = None,
    ) -> Delivery:
        """Returns once the file is synced to disk."""
        self._root.mkdir(exist_ok=True)
        # Each upload's folder sorts by arrival, so pages keep their order after a restart.
        prefix = f"stack-{time.time_ns():020}-{source}-"
        tray = Path(tempfile.mkdtemp(prefix=prefix, dir=self._root))
        # The name is only a label, and must be one that every system can store.
        label = re.sub(r"[^\w.-]+", "-", name)[-50:].strip(".") or "scan"
        label = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)\b", r"\1_", label)
        try:
            with (tray / _ARRIVING).open("wb") as file:
                async for chunk in chunks:
                    await asyncio.to_thread(file.write, chunk)
                file.flush()
                await asyncio.to_thread(os.fsync, file.fileno())
            path = (tray / _ARRIVING).rename(tray / label)
            for folder in (tray, self._root, self._folder):
                await asyncio.to_thread(sync_folder, folder)
            return self._queue(Delivery(path, source, hear))
        except BaseException:
            shutil.rmtree(tray, ignore_errors=True)
            raise

    def _queue(self, delivery: Delivery) -> Delivery:
        self.deliveries.append(delivery)
        self._waiting.setdefault(source := delivery.source, []).append(delivery)
        if source not in self._tasks and not self._closed:
            self._tasks[source] = asyncio.create_task(self._work(source))
        return delivery

    def _filer_for(self, source: str) -> Filer:
        self._filers[source] = (
            self._filers.pop(source) if source in self._filers else self._filer.fork()
        )
        if len(self._filers) > _MOST_SOURCES:
            del self._filers[next(iter(self._filers))]
        return self._filers[source]

    async def _work(self, source: str) -> None:
        batch: list[Delivery] = []
        while batch := batch + self._waiting.pop(source, []):  # Single photos share the workers.
            try:
                await self._file(self._filer_for(source), batch)
            except Refusal as refusal:
                await self._wait_for_room([it for it in batch if not it.done], refusal.cause)
            except Exception as error:  # The files wait for the next start.
                _log.error("A stack was not filed to its end: %s", error)
                for it in (it for it in batch if not it.done):
                    it.tally.troubles.append(f"{it.path.name}: send it again: {error}")
                    it.done = True
                    it.ended.set()
                batch = []
            for it in (it for it in batch if it.done):
                self._put_away(it)
                if it.path.exists():  # Windows cannot remove it while a worker has it open.
                    asyncio.get_running_loop().call_later(RETRY_S, self._put_away, it)
                it.ended.set()
                if source and not it.tally.troubles:  # A station sends thousands.
                    self.deliveries.remove(it)
            batch = [it for it in batch if not it.done]
        del self._tasks[source]

    async def _wait_for_room(self, unfinished: list[Delivery], cause: str) -> None:
        """Wait, then have the stacks read again. Pages already filed will count as repeats."""
        _log.error("A stack waits until it can be recorded: %s", cause)
        for it in unfinished:
            it.tally.troubles.append(f"{it.path.name} waits until it can be recorded: {cause}")
        await asyncio.sleep(RETRY_S)
        for it in unfinished:
            it.tally, it.pages, it.unread = Tally(), 0, False

    def _put_away(self, delivery: Delivery) -> None:
        tray = delivery.path.parent
        if not delivery.unread:
            shutil.rmtree(tray, ignore_errors=True)
            return
        with contextlib.suppress(OSError):  # It then stays in the inbox, for the next start.
            (self._folder / UNREAD).mkdir(exist_ok=True)
            sync_folder(self._folder)
            kept = tray.rename(self._folder / UNREAD / tray.name) / delivery.path.name
            sync_folder(self._folder / UNREAD)
            delivery.tally.troubles.append(self._kept_as(kept))

    def _kept_as(self, path: Path) -> str:
        place = path.relative_to(self._folder).as_posix()
        return f"{path.name} was not all read: mark the rest by eye from {place}, then delete it"

    async def _file(self, filer: Filer, batch: list[Delivery]) -> None:
        by_file, stack = {str(it.path): it for it in batch}, Stack(self._workers)
        await stack.add([Page(file, file) for file in by_file])
        for page in stack.pages:
            by_file[(page.page if isinstance(page, Refused) else page).file].pages += 1
        async with contextlib.aclosing(filer.file(stack)) as pages:
            async for read in pages:
                delivery = by_file[read.page.file]
                delivery.unread |= isinstance(read, Refused) and read.our_fault
                delivery.tally.add(read)
                if delivery.hear:
                    delivery.hear(read)
                delivery.done = delivery.tally.pages == delivery.pages
        for it in batch:
            it.done = True

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
