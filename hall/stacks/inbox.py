"""Stacks that were uploaded. Each stays on disk until its last page is filed."""

import asyncio
import logging
import os
import re
import shutil
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from pathlib import Path

from hall.stacks.files import Refused
from hall.stacks.filing import Filer, Tally
from hall.stacks.stack import Stack
from judge.championship.messages import Command
from judge.championship.state import State

INBOX = "inbox"
_ARRIVING = ".arriving"
_log = logging.getLogger(__name__)


@dataclass
class Delivery:
    path: Path
    pages: int = 0
    tally: Tally = field(default_factory=Tally)
    done: bool = False


class Inbox:
    """Stacks are read one at a time, by workers of their own, so a heat's scans never queue."""

    def __init__(
        self, folder: Path, state: State, execute: Callable[[Command], None], workers: int
    ) -> None:
        self._root, self._filer = folder / INBOX, Filer(folder, state)
        self._execute, self._workers = execute, workers
        self._waiting: asyncio.Queue[Delivery] = asyncio.Queue()
        self.deliveries: deque[Delivery] = deque()
        for tray in sorted(self._root.glob("stack-*")):  # Left by a server that stopped.
            if whole := [it for it in tray.glob("*") if not it.name.startswith(".")]:
                self._queue(whole[0])
            else:
                shutil.rmtree(tray, ignore_errors=True)
        self._task = asyncio.create_task(self._work())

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
            self._queue((tray / _ARRIVING).rename(tray / label))
        except BaseException:
            shutil.rmtree(tray, ignore_errors=True)
            raise

    def _queue(self, path: Path) -> None:
        self.deliveries.append(Delivery(path))
        self._waiting.put_nowait(self.deliveries[-1])

    async def _work(self) -> None:
        while True:
            batch = [await self._waiting.get()]
            while not self._waiting.empty():  # Single photos then share the workers' start-up.
                batch.append(self._waiting.get_nowait())
            try:
                await self._file(batch)
            except Exception as error:  # Such as a full disk. The files wait for the next start.
                _log.error("A stack was not filed to its end: %s", error)
                for it in (it for it in batch if not it.done):
                    it.tally.troubles.append(f"{it.path.name}: send it again: {error}")
                    it.done = True
            else:
                for it in batch:
                    shutil.rmtree(it.path.parent, ignore_errors=True)

    async def _file(self, batch: list[Delivery]) -> None:
        by_file = {str(it.path): it for it in batch}
        stack = await asyncio.to_thread(Stack, by_file, self._workers, isolated=True)
        try:
            for page in stack.pages:
                by_file[(page.page if isinstance(page, Refused) else page).file].pages += 1
            pages = self._filer.sort(stack)
            while read := await asyncio.to_thread(next, pages, None):
                if not isinstance(read, Refused) and (command := read.command):
                    self._execute(command)
                delivery = by_file[read.page.file]
                delivery.tally.add(read)
                delivery.done = delivery.tally.pages == delivery.pages
        finally:
            await asyncio.to_thread(stack.close)

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)
