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
_VERDICT_WAIT_S = 3
_PICTURE_WAIT_S = 15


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
        # They go by a puzzle's text, not its number, since it may be revised while we run.
        self._puzzles = puzzles
        self._parsed = cache(lambda text, file: parse(text, file).puzzle)
        self._templates = cache(lambda text, file: self._parsed(text, file).template())
        self._one_at_a_time = asyncio.Lock()  # Solving must leave a worker free for scans.
        self._solutions: dict[str, asyncio.Task[Answer | None]] = {}
        self.solve_ahead()

    def solve_ahead(self) -> None:
        """Start on the puzzles that are new or revised."""
        for number in self._puzzles:
            self._solving(number)

    def _solving(self, number: int) -> asyncio.Task[Answer | None]:
        puzzle = self._puzzles[number]
        if puzzle.text not in self._solutions:
            self._solutions[puzzle.text] = asyncio.create_task(self._solve(puzzle))
        return self._solutions[puzzle.text]

    def puzzle(self, number: int) -> Puzzle:
        return self._parsed(self._puzzles[number].text, self._puzzles[number].file)

    def template(self, number: int) -> Template:
        return self._templates(self._puzzles[number].text, self._puzzles[number].file)

    async def solution(self, number: int, wait_s: float = _PICTURE_WAIT_S) -> Answer | None:
        """None if it is not known yet. A verdict can do without it."""
        solving = self._solving(number)
        await asyncio.wait([solving], timeout=wait_s)
        return solving.result() if solving.done() else None

    async def examine(self, number: int, picture: str) -> Examined:
        """Whatever goes wrong with the scanner, the sheet goes to a judge."""
        template = self.template(number)
        scanned: Scanned | None = None
        try:
            template = await asyncio.to_thread(self._with_original, template)
            scanned = await self._workers.read(picture, template)
            solution = await self.solution(number, _VERDICT_WAIT_S)
            marking = await self._workers.mark(self.puzzle(number), scanned, solution)
        except (WorkerFailure, Refusal) as failure:
            _log.warning("Picture %s goes to a judge: %s", picture[:12], failure)
            marking = Marking(Verdict.REVIEW, reason=f"judge this by eye: {failure}")
        finding = finding_of(marking, template, scanned.code if scanned else None)
        return Examined(finding, scanned.straightened if isinstance(scanned, Reading) else b"")

    async def _solve(self, puzzle: SetPuzzle) -> Answer | None:
        async with self._one_at_a_time:
            try:
                return await self._workers.solve(self._parsed(puzzle.text, puzzle.file))
            except (WorkerFailure, Refusal) as failure:
                _log.warning("Puzzle %d has no solution to show: %s", puzzle.number, failure)
                return None

    def close(self) -> None:
        for solving in self._solutions.values():
            solving.cancel()
