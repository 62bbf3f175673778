"""An open stack: its pages in order, each examined by whichever worker is free."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from hall.paper.stacks.files import Page, Refused, first_pages
from hall.workers import jobs
from hall.workers.local import Workers, usable_cores
from hall.workers.orders import Examined, Order
from hall.workers.pool import Priority
from hall.workers.process import Crashed, WorkerFailure
from judge.refusal import Refusal

_AHEAD = 8  # Pages that each worker may finish while an earlier one is slow.

_Result = TypeVar("_Result")


@dataclass
class Stack:
    workers: Workers
    pages: list[Page | Refused] = field(default_factory=list)
    contents: dict[str, bytes] = field(default_factory=dict)
    """Of the files that are not on disk."""

    async def add(self, files: Sequence[Page | Refused]) -> None:
        """Add every page of these files, of which the first pages are given."""

        async def pages_of(_: int, first: Page) -> list[Page]:
            count = await _twice(
                lambda: self.workers.run(Priority.BATCH, jobs.count_pages, first.file)
            )
            return [replace(first, number=number + 1, of=count) for number in range(count)]

        async with aclosing(Stack(self.workers, list(files)).each(pages_of)) as counted:
            async for file in counted:
                self.pages += (
                    [replace(file, whole_file=True)] if isinstance(file, Refused) else file
                )

    async def examine(self, page: Page, **order: Any) -> Examined:
        """`order` has any other fields of the worker's `Order`."""
        whole = Order(self.contents.get(page.file, page.file), page.number - 1, **order)
        examined = await _twice(lambda: self.workers.examine(whole, Priority.BATCH))
        if examined.refused:
            raise Refusal(examined.refused)
        return examined

    async def each(
        self, work: Callable[[int, Page], Awaitable[_Result]]
    ) -> AsyncGenerator[_Result | Refused]:
        """Yields in order. `work` gets a page's place from 1, and runs for several at once."""

        async def attempt(place: int, page: Page | Refused) -> _Result | Refused:
            if isinstance(page, Refused):
                return page
            try:
                return await work(place, page)
            except Refusal as refusal:
                return Refused(page, refusal.cause)
            except WorkerFailure as failure:
                return Refused(page, f"could not be read: {failure}", our_fault=True)

        coming = deque(enumerate(self.pages, 1))
        begun: deque[asyncio.Task[_Result | Refused]] = deque()

        def begin_more(_: object = None) -> None:
            room = self.workers.room()
            while (
                coming and len(begun) < _AHEAD * room and sum(not it.done() for it in begun) <= room
            ):
                begun.append(asyncio.create_task(attempt(*coming.popleft())))
                begun[-1].add_done_callback(begin_more)

        try:
            while coming or begun:
                begin_more()
                yield await begun[0]
                begun.popleft()
        finally:
            coming.clear()
            for task in begun:
                task.cancel()


async def _twice(job: Callable[[], Awaitable[_Result]]) -> _Result:
    try:
        return await job()
    except Crashed:  # The page may not be to blame.
        return await job()


@asynccontextmanager
async def open_stack(sources: Iterable[str], count: int | None = None) -> AsyncIterator[Stack]:
    """A stack with workers of its own. A single picture is read here, which starts sooner."""
    files, count = list(first_pages(sources)), count or usable_cores()
    stack = Stack(Workers(count if len(files) > 1 else 0))
    try:
        await stack.add(files)
        if len(files) == 1 and len(stack.pages) > 1:
            stack.workers = Workers(min(count, len(stack.pages)))
        yield stack
    finally:
        stack.workers.close()
