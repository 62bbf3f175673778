"""Marking for the Python API. It has no workers, since each would run the caller's script."""

import threading
from collections.abc import Callable, Iterator
from typing import TypeVar, TypeVarTuple

from hall.stacks import jobs
from hall.stacks.files import Page, Refused
from hall.stacks.marking import SOLVING_S, Key, mark_against
from hall.stacks.stack import Stack
from judge.boards.layers import Answer
from judge.puzzle import Board
from judge.refusal import Refusal
from judge.solver import solve
from judge.verdict import Marking, Verdict

_Args = TypeVarTuple("_Args")
_Result = TypeVar("_Result")
_JOBS = threading.Lock()  # They keep their last file open.


class _OneFile(Stack):
    def __init__(self, file: str) -> None:
        count = jobs.count_pages(file)
        self._pages = [Page(file, file, number + 1, count) for number in range(count)]

    def each(self, work: Callable[[int, Page], _Result]) -> Iterator[_Result | Refused]:
        for page in self._pages:
            try:
                yield work(page.number, page)
            except Refusal as refusal:
                yield Refused(page, refusal.cause)

    def run(self, job: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        return job(*args)


class _Key(Key):
    def _solve(self) -> Answer | None:
        if not self.puzzle.check(self._stated):
            return super()._solve()
        proof = solve(self.puzzle, SOLVING_S)
        return proof.solutions[0] if proof.count == 1 else None


def mark_file(board: Board, file: str) -> list[Marking]:
    """A page that cannot be opened is unreadable, so that the others are not lost."""
    with _JOBS:
        try:
            return [
                Marking(Verdict.UNREADABLE, reason=it.cause)
                if isinstance(it, Refused)
                else it.marking
                for it in mark_against(_OneFile(file), _Key(board))
            ]
        except Refusal as refusal:
            raise Refusal(refusal.cause, refusal.source or file, refusal.line) from None
        finally:
            jobs.forget()
