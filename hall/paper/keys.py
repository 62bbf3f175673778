"""An event's puzzles, each with its solution, ready to mark against."""

import asyncio
import logging
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from hall.folder.templates import original_of
from hall.workers import jobs
from hall.workers.local import Workers
from hall.workers.orders import pack_key, stated_solution
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.puzzles.boards.layers import Answer
from judge.puzzles.formats import parse
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.reading import Template
from judge.refusal import Refusal
from judge.setup.programme import SetPuzzle

SOLVE_S = 60

_log = logging.getLogger(__name__)


class Keys:
    """Each is worked out when it is first needed, so that a restart does not wait for them all.

    They go by a puzzle's text, not its number, since it may be revised while we run.
    """

    def __init__(self, folder: Path, puzzles: Mapping[int, SetPuzzle], workers: Workers) -> None:
        self._folder, self._puzzles, self._workers = folder, puzzles, workers
        self._boards = cache(parse)
        self._templates = cache(lambda text, file: self._boards(text, file).puzzle.template())
        self._solutions: dict[str, asyncio.Task[Answer | None]] = {}
        self._ahead: asyncio.Task[None] | None = None

    def puzzle(self, number: int) -> Puzzle:
        return self._boards(self._puzzles[number].text, self._puzzles[number].file).puzzle

    def template(self, number: int) -> Template:
        return self._templates(self._puzzles[number].text, self._puzzles[number].file)

    async def solution(self, number: int, wait_s: float | None = None) -> Answer | None:
        """None if it is not known by then."""
        puzzle = self._puzzles[number]
        if puzzle.text not in self._solutions:
            self._solutions[puzzle.text] = asyncio.create_task(self._solve(puzzle))
        solving = self._solutions[puzzle.text]
        await asyncio.wait([solving], timeout=wait_s)
        return solving.result() if solving.done() else None

    async def key(self, number: int, wait_s: float | None = None) -> bytes:
        """Ask again for later scans, since booklets may be printed at any time."""
        puzzle, solution = self._puzzles[number], await self.solution(number, wait_s)
        original = await asyncio.to_thread(original_of, self._folder, puzzle.fingerprint)
        return pack_key(puzzle.text, solution, not puzzle.waived, original)

    def solve_ahead(self) -> None:
        """Start on the puzzles that are new or revised, one at a time."""

        async def each() -> None:
            for number in list(self._puzzles):
                await self.solution(number)

        if self._ahead:
            self._ahead.cancel()
        self._ahead = asyncio.create_task(each())

    async def _solve(self, puzzle: SetPuzzle) -> Answer | None:
        try:
            board = await asyncio.to_thread(self._boards, puzzle.text, puzzle.file)
            if (stated := await asyncio.to_thread(stated_solution, board)) is not None:
                return stated
            return await self._workers.run(Priority.BATCH, jobs.solve, board.puzzle, SOLVE_S)
        except (WorkerFailure, Refusal) as failure:
            _log.warning("Puzzle %d has no solution to mark against: %s", puzzle.number, failure)
            return None

    def close(self) -> None:
        for task in filter(None, (self._ahead, *self._solutions.values())):
            task.cancel()
