"""Proving an event's puzzles on all cores, and remembering the results."""

import hashlib
import os
import queue
import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, suppress
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from hall.workers.prover import Prover
from judge.files.text import read_limited
from judge.files.versions import refuse_newer
from judge.puzzles.puzzle import Puzzle
from judge.refusal import Refusal

PROOFS_FILE = "proofs.json"
FORMAT = 1
PROOF_TIMEOUT_S = 120.0
_MOST_BYTES = 5_000_000
_MOST_PROVERS = 8  # Each may take 2 GB.


class Outcome(BaseModel):
    solutions: int | None
    """As in a Proof: None when time ran out."""
    limit_s: float
    waived: bool = False
    solver: str = ""
    """The release that found it. Another may know the rules better, so it looks again."""


_OUTCOMES = TypeAdapter(dict[str, Outcome])


class Proofs:
    """What is known of a folder's puzzles, by their clues. Losing its file costs only time."""

    def __init__(
        self,
        folder: Path,
        timeout: float = PROOF_TIMEOUT_S,
        waive: Collection[str] = (),
        progress: Callable[[int, int], None] = lambda done, total: None,
        provers: int = _MOST_PROVERS,
    ) -> None:
        self._provers = provers
        self.timeout = timeout
        self.waive = set(waive)
        self._progress = progress
        self._path = folder / PROOFS_FILE
        self._solver = version("puzzle-hall")
        self._known = _read(self._path)

    def prove(self, puzzles: Mapping[str, Puzzle]) -> dict[str, Outcome | Refusal]:
        """Each puzzle's outcome, by its name. A waiver holds only for a proof out of time."""
        keys = {name: _key(puzzle) for name, puzzle in puzzles.items()}
        open_ = {key: name for name, key in keys.items() if not self._settled(key, name)}
        failures = self._search({key: (name, puzzles[name]) for key, name in open_.items()})
        for name in self.waive & keys.keys():
            if (outcome := self._known.get(keys[name])) and outcome.solutions is None:
                outcome.waived = True
        if open_ or self.waive:
            with suppress(OSError):
                self._path.write_bytes(_OUTCOMES.dump_json(self._known, indent=1))
        return {name: failures.get(key) or self._known[key] for name, key in keys.items()}

    def _settled(self, key: str, name: str) -> bool:
        known = self._known.get(key)
        if known is None or known.waived:
            return known is not None
        waited = known.limit_s >= self.timeout or name in self.waive
        return known.solver == self._solver and (known.solutions is not None or waited)

    def _search(self, jobs: dict[str, tuple[str, Puzzle]]) -> dict[str, Refusal]:
        waiting = list(jobs)[::-1]
        done = queue.SimpleQueue[tuple[str, Outcome | Exception]]()

        def work(prover: Prover) -> None:
            with suppress(IndexError):
                while True:
                    key = waiting.pop()
                    done.put((key, self._outcome(prover, *jobs[key])))

        failures = {}
        with ExitStack() as stack:
            for _ in range(min(len(jobs), os.cpu_count() or 1, self._provers)):
                prover = stack.enter_context(Prover())
                threading.Thread(target=work, args=(prover,), daemon=True).start()
            stack.callback(waiting.clear)  # On Ctrl-C, before the provers are stopped.
            for count in range(len(jobs)):
                self._progress(count, len(jobs))
                key, result = done.get()
                if isinstance(result, Outcome):
                    self._known[key] = result
                elif isinstance(result, Refusal):
                    failures[key] = result
                else:
                    raise result
        return failures

    def _outcome(self, prover: Prover, name: str, puzzle: Puzzle) -> Outcome | Exception:
        try:
            count = prover.prove(puzzle, self.timeout, name).count
        except Exception as error:  # Raised again by the thread that waits.
            return error
        return Outcome(solutions=count, limit_s=self.timeout, solver=self._solver)


def _read(path: Path) -> dict[str, Outcome]:
    try:
        content = read_limited(path, _MOST_BYTES)
    except Refusal:
        return {}
    refuse_newer(content, FORMAT, str(path))  # Or its waivers would be written over.
    try:
        return _OUTCOMES.validate_json(content)
    except ValidationError:
        return {}


def _key(puzzle: Puzzle) -> str:
    return hashlib.sha256(
        repr((puzzle.id, puzzle.rows, puzzle.columns, puzzle.stated())).encode()
    ).hexdigest()
