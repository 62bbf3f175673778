"""Proofs with a hard limit of time and memory, which the solver cannot keep while it grounds."""

import time
from typing import Self

from hall.workers import jobs
from hall.workers.process import Overdue, Worker, WorkerFailure
from judge.puzzles.puzzle import Puzzle
from judge.puzzles.solver import Proof, solve
from judge.refusal import Refusal

_GRACE_S = 0.25
"""Lets a search stop by itself, which keeps its worker for the next puzzle."""


class Prover:
    """Its worker starts with the first puzzle."""

    def __init__(self) -> None:
        self._worker: Worker | None = None

    def prove(self, puzzle: Puzzle, timeout: float, source: str) -> Proof:
        if self._worker is None or not self._worker.alive:
            self._worker = Worker(jobs.prepare_solver)
        start = time.perf_counter()
        try:
            proof: Proof = self._worker.call(solve, (puzzle, timeout), timeout + _GRACE_S)
        except Overdue:
            return Proof(None, (), (time.perf_counter() - start) * 1000)
        except WorkerFailure as failure:
            raise Refusal(f"could not be solved: {failure}", source) from None
        return proof

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._worker:
            self._worker.stop()
