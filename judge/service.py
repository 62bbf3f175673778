"""The judge service: a picture goes in and a finding comes out, and the loop never waits."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple, Protocol

from judge.boards.layers import Answer
from judge.championship.state import SetPuzzle
from judge.findings import finding_of
from judge.formats import parse
from judge.playoff.attempt import Finding
from judge.puzzle import Puzzle
from judge.reading import Reading, Scanned, Template
from judge.refusal import Refusal
from judge.verdict import Marking, Verdict

_log = logging.getLogger(__name__)
_SOLUTION_WAIT_S = 3


class WorkerFailure(Exception):
    """A worker crashed, hung, or met an error that is not the user's."""


class Workers(Protocol):
    """Where the slow work is done. Each call may raise WorkerFailure."""

    async def read(self, picture: str, template: Template) -> Scanned:
        """Read the stored picture that has this hash."""

    async def mark(self, puzzle: Puzzle, scanned: Scanned, solution: Answer | None) -> Marking: ...

    async def solve(self, puzzle: Puzzle) -> Answer | None: ...


class Examined(NamedTuple):
    finding: Finding
    straightened: bytes


class JudgeService:
    def __init__(
        self,
        puzzles: Mapping[int, SetPuzzle],
        workers: Workers,
        with_original: Callable[[Template], Template],
    ) -> None:
        """`with_original` is asked for each scan, since booklets may be printed at any time."""
        self._with_original = with_original
        self._workers = workers
        # Each is worked out when it is first needed, so that a restart does not wait for them all.
        files = dict(puzzles)
        self._boards = cache(lambda number: parse(files[number].text, files[number].file))
        self._templates = cache(lambda number: self.puzzle(number).template())
        self._one_at_a_time = asyncio.Lock()  # Solving must leave a worker free for scans.
        self._solutions = {number: asyncio.create_task(self._solve(number)) for number in files}

    def puzzle(self, number: int) -> Puzzle:
        return self._boards(number).puzzle

    def template(self, number: int) -> Template:
        return self._templates(number)

    async def solution(self, number: int) -> Answer | None:
        """None if it is not known yet. A verdict can do without it."""
        solving = self._solutions[number]
        await asyncio.wait([solving], timeout=_SOLUTION_WAIT_S)
        return solving.result() if solving.done() else None

    async def examine(self, number: int, picture: str) -> Examined:
        """Whatever goes wrong with the scanner, the sheet goes to a judge."""
        template = self._templates(number)
        scanned: Scanned | None = None
        try:
            template = await asyncio.to_thread(self._with_original, template)
            scanned = await self._workers.read(picture, template)
            solution = await self.solution(number)
            marking = await self._workers.mark(self.puzzle(number), scanned, solution)
        except (WorkerFailure, Refusal) as failure:
            _log.warning("Picture %s goes to a judge: %s", picture[:12], failure)
            marking = Marking(Verdict.REVIEW, reason=f"judge this by eye: {failure}")
        finding = finding_of(marking, template, scanned.code if scanned else None)
        return Examined(finding, scanned.straightened if isinstance(scanned, Reading) else b"")

    async def _solve(self, number: int) -> Answer | None:
        async with self._one_at_a_time:
            try:
                return await self._workers.solve(self.puzzle(number))
            except (WorkerFailure, Refusal) as failure:
                _log.warning("Puzzle %d has no solution to show: %s", number, failure)
                return None

    def close(self) -> None:
        for solving in self._solutions.values():
            solving.cancel()
