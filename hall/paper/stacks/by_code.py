"""Examines a page against whichever of an event's puzzles its codes name."""

from collections.abc import Collection

from hall.paper.keys import Keys
from hall.paper.stacks.files import Page
from hall.paper.stacks.stack import Stack
from hall.workers.orders import MOST_KEYS, Examined, PuzzleSeen
from hall.workers.process import WorkerFailure
from judge.refusal import Refusal
from judge.state import State
from judge.verdicts.findings import by_eye


class ByCode:
    """A worker is given only the keys that this stack has shown a need for.

    So a page is examined again if it is the first of its puzzle, and otherwise once.
    """

    def __init__(self, stack: Stack, state: State, keys: Keys, puzzles: Collection[int]) -> None:
        self._stack, self._state, self._keys, self._puzzles = stack, state, keys, puzzles
        self.met: dict[int, bytes] = {}
        self._texts: dict[int, str] = {}

    async def go_on_from(self, earlier: "ByCode") -> None:
        """A station's pages come one by one, and each would be the first of its puzzle."""
        met = [number for number in earlier.met if number in self._puzzles]
        round_ = self._state.round_of(met[-1]) if met else None
        for number in (it for it in met if round_ and it in round_.plan.places):
            await self.key(number)

    async def key(self, number: int) -> bytes:
        key, text = self.met.pop(number, None), self._state.puzzles[number].text
        if not key or self._texts.get(number) != text:
            key = await self._keys.key(number)
            self._texts[number] = text
        self.met[number] = key
        if len(self.met) > MOST_KEYS:
            del self.met[next(iter(self.met))]
        return key

    async def examine(self, page: Page, keep: bool = False) -> Examined:
        """Gives a finding for each puzzle that is wanted and is at its current revision."""
        for number in [*self.met]:
            if self._texts.get(number) != self._state.puzzles[number].text:  # Its key has changed.
                del self.met[number]
        try:
            examined = await self._stack.examine(page, keys=dict(self.met), keep=keep)
            named = [(n, it) for it in examined.puzzles if (n := self._number(it))]
            keys = {number: await self.key(number) for number, _ in named}
            if all(it.finding for _, it in named):
                return examined
            return await self._stack.examine(page, keys=keys, keep=keep)
        except (WorkerFailure, Refusal) as failure:  # Read only its codes, for a judge to mark.
            examined = await self._stack.examine(page, keep=keep)
            pages = tuple(
                it.model_copy(
                    update={"puzzles": tuple(self._by_eye(p, failure) for p in it.puzzles)}
                )
                for it in examined.pages
            )
            return Examined(pages=pages)

    def _number(self, seen: PuzzleSeen) -> int | None:
        code, state = seen.code, self._state
        if code and code.event == state.code and code.puzzle in self._puzzles:
            return (
                code.puzzle if seen.fingerprint == state.puzzles[code.puzzle].fingerprint else None
            )
        return None

    def _by_eye(self, seen: PuzzleSeen, failure: Exception) -> PuzzleSeen:
        if not (number := self._number(seen)):
            return seen
        finding, parts = by_eye(failure, seen.code), self._keys.puzzle(number).parts()
        return seen.model_copy(update={"finding": finding, "parts": (finding,) * len(parts)})
