"""Reads a stack's page again, once its code has told whose handwriting is on it."""

from hall.paper.specimens import Specimens
from hall.paper.stacks.by_code import ByCode
from hall.paper.stacks.files import Page
from hall.paper.stacks.stack import Stack
from hall.workers import jobs
from hall.workers.orders import PageSeen, PuzzleSeen
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.refusal import Refusal
from judge.state import State
from judge.verdicts.verdict import Verdict


class SecondReading:
    """Most sheets need none: they have no writing, or the specimen agrees that they are right."""

    def __init__(self, stack: Stack, state: State, by_code: ByCode, specimens: Specimens) -> None:
        self._stack, self._state, self._by_code, self._specimens = stack, state, by_code, specimens

    async def of(self, page: Page, seen: PageSeen) -> PageSeen:
        puzzles = [await self._again(page, it) for it in seen.puzzles]
        return seen.model_copy(update={"puzzles": tuple(puzzles)})

    async def _again(self, page: Page, seen: PuzzleSeen) -> PuzzleSeen:
        code = seen.code
        if not (seen.samples and code and (owner := self._state.owner_of(code))):
            return seen
        try:
            if not (specimen := await self._specimens.of(owner, code.puzzle)):
                return seen
            key = await self._by_code.key(code.puzzle)
            if all(it.verdict is Verdict.CORRECT for it in seen.by_part):
                run = self._stack.workers.run
                if not await run(Priority.BATCH, jobs.is_shaken, seen.samples, key, specimen):
                    return seen
            packed = specimen.packed()
            again = await self._stack.examine(
                page, keys={code.puzzle: key}, keep=True, specimen=packed
            )
        except (WorkerFailure, Refusal):  # The first reading stands.
            return seen
        same = [it for it in again.puzzles if it.code == code]
        return same[0] if len(same) == 1 else seen
