"""Stacks that were uploaded. Each stays on disk until its last page is filed."""

import asyncio
import contextlib
import importlib
import logging
import os
import re
import shutil
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from hall.log.pictures import NOT_STORED
from hall.stacks.files import Refused
from judge.championship.messages import Command
from judge.championship.state import State
from judge.refusal import Refusal
from scanner.station.disk import sync_folder

if TYPE_CHECKING:
    from hall.stacks.filing import Filer, Tally

INBOX = "inbox"
UNREAD = "unread"
"""Where a file is kept if one of its pages crashes or hangs its worker."""
RETRY_S = 2.0
_ARRIVING = ".arriving"
_WORKER_FAILED = "could not be read: "
_log = logging.getLogger(__name__)


@dataclass
class Delivery:
    path: Path
    tally: "Tally"
    pages: int = 0
    done: bool = False
    unread: bool = False


class _NoRoom(Exception):
    """A page or its event could not be written."""


class Inbox:
    """Stacks are read one at a time, by workers of their own, so a heat's scans never queue."""

    def __init__(
        self, folder: Path, state: State, execute: Callable[[Command], None], workers: int
    ) -> None:
        self._folder, self._root, self._state = folder, folder / INBOX, state
        self._execute, self._workers = execute, workers
        self._filer: Filer | None = None
        self._waiting: asyncio.Queue[Delivery] = asyncio.Queue()
        self.deliveries: deque[Delivery] = deque()
        left = []
        for tray in sorted(self._root.glob("stack-*")):  # By a server that stopped.
            if whole := [it for it in tray.glob("*") if not it.name.startswith(".")]:
                left.append(whole[0])
            else:
                shutil.rmtree(tray, ignore_errors=True)
        self._task = asyncio.create_task(self._work(left))

    async def receive(self, name: str, chunks: AsyncIterator[bytes]) -> None:
        """It returns once the file would outlive a power cut."""
        self._root.mkdir(exist_ok=True)
        tray = Path(tempfile.mkdtemp(prefix="stack-", dir=self._root))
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
            await self._queue(path)
        except BaseException:
            shutil.rmtree(tray, ignore_errors=True)
            raise

    async def _queue(self, path: Path) -> None:
        self.deliveries.append(delivery := Delivery(path, await _new_tally()))
        self._waiting.put_nowait(delivery)

    async def _work(self, left: list[Path]) -> None:
        for path in sorted((self._folder / UNREAD).glob("stack-*/[!.]*")):
            self.deliveries.append(kept := Delivery(path, await _new_tally(), done=True))
            kept.tally.troubles.append(self._kept_as(path))
        for path in left:
            await self._queue(path)
        while True:
            batch = [await self._waiting.get()]
            while not self._waiting.empty():  # Single photos then share the workers' start-up.
                batch.append(self._waiting.get_nowait())
            try:
                await self._file(batch)
            except _NoRoom as error:
                await self._wait_for_room([it for it in batch if not it.done], error)
            except Exception as error:  # The files wait for the next start.
                _log.error("A stack was not filed to its end: %s", error)
                for it in (it for it in batch if not it.done):
                    it.tally.troubles.append(f"{it.path.name}: send it again: {error}")
                    it.done = True
                continue
            for it in (it for it in batch if it.done):
                self._put_away(it)

    async def _wait_for_room(self, unfinished: list[Delivery], error: _NoRoom) -> None:
        """Then they are read from the start, and the pages already filed count as repeats."""
        _log.error("A stack waits until it can be recorded: %s", error)
        for it in unfinished:
            it.tally.troubles.append(f"{it.path.name} waits until it can be recorded: {error}")
        await asyncio.sleep(RETRY_S)
        for it in unfinished:
            it.tally, it.pages, it.unread = await _new_tally(), 0, False
            self._waiting.put_nowait(it)

    def _put_away(self, delivery: Delivery) -> None:
        tray = delivery.path.parent
        if not delivery.unread:
            shutil.rmtree(tray, ignore_errors=True)
            return
        with contextlib.suppress(OSError):  # It then stays in the inbox, for the next start.
            (self._folder / UNREAD).mkdir(exist_ok=True)
            kept = tray.rename(self._folder / UNREAD / tray.name) / delivery.path.name
            delivery.tally.troubles.append(self._kept_as(kept))

    def _kept_as(self, path: Path) -> str:
        place = path.relative_to(self._folder).as_posix()
        return f"{path.name} was not all read: mark the rest by eye from {place}, then delete it"

    async def _file(self, batch: list[Delivery]) -> None:
        from hall.stacks.filing import Filer
        from hall.stacks.stack import Stack

        self._filer = self._filer or Filer(self._folder, self._state)
        by_file = {str(it.path): it for it in batch}
        stack = await asyncio.to_thread(Stack, by_file, self._workers, unattended=True)
        try:
            for page in stack.pages:
                by_file[(page.page if isinstance(page, Refused) else page).file].pages += 1
            pages = self._filer.sort(stack)
            while read := await asyncio.to_thread(next, pages, None):
                delivery = by_file[read.page.file]
                if isinstance(read, Refused):
                    if read.cause.startswith(NOT_STORED):
                        raise _NoRoom(read.cause)
                    delivery.unread |= read.cause.startswith(_WORKER_FAILED)
                elif command := read.command:
                    try:
                        self._execute(command)
                    except Refusal as refusal:  # Only the log can refuse a page.
                        raise _NoRoom(refusal.cause) from None
                delivery.tally.add(read)
                delivery.done = delivery.tally.pages == delivery.pages
            for it in batch:
                it.done = True
        finally:
            await asyncio.to_thread(stack.close)

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)


async def _new_tally() -> "Tally":
    """Filing loads OpenCV and PDFium, which neither a restart nor the server's loop waits for."""
    filing = await asyncio.to_thread(importlib.import_module, "hall.stacks.filing")
    tally: Tally = filing.Tally()
    return tally
