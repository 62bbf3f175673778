"""The judge service's workers, as processes on this machine."""

from collections.abc import Callable
from pathlib import Path

from hall.workers import jobs
from hall.workers.pool import Pool
from judge.boards.layers import Answer
from judge.marking import mark
from judge.puzzle import Puzzle
from judge.reading import Scanned, SheetCode, Template
from judge.verdict import Marking

READ_S = 20
MARK_S = 10
SOLVE_S = 60


class LocalWorkers:
    def __init__(self, count: int, path_of: Callable[[str], Path]) -> None:
        self._pool = Pool(count, jobs.prepare)
        self._path_of = path_of
        self.counts = {"read_here": 0}
        """For metrics. With NATS it tells of the other machines too."""

    async def read(self, picture: str, template: Template) -> Scanned:
        scanned = await self._pool.run(READ_S, jobs.read, self._path_of(picture), template)
        self.counts["read_here"] += 1
        return scanned

    async def read_code(self, picture: bytes) -> SheetCode | None:
        return await self._pool.run(READ_S, jobs.read_code, picture)

    async def as_jpeg(self, picture: bytes) -> bytes:
        return await self._pool.run(READ_S, jobs.as_jpeg, picture)

    async def mark(self, puzzle: Puzzle, scanned: Scanned, solution: Answer | None) -> Marking:
        return await self._pool.run(MARK_S, mark, puzzle, scanned, solution)

    async def solve(self, puzzle: Puzzle) -> Answer | None:
        return await self._pool.run(SOLVE_S + 10, jobs.solve, puzzle, SOLVE_S)

    def close(self) -> None:
        self._pool.close()
