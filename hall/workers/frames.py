"""The workers for desk cameras. They are not the judge's, and give way to those that are."""

import contextlib
import pickle
import sys
from functools import lru_cache, partial

import psutil

from hall.workers import jobs
from hall.workers.pool import Pool
from judge.boards.layers import Answer
from judge.filming import Still
from judge.progress import Glance, glance
from judge.puzzle import Puzzle
from judge.reading import Reading, Template

# Generous, since a worker that gives way on a busy machine is slow without being stuck.
FOLLOW_S = 20
READ_S = 60
_FOLLOWERS = 2  # A frame that hangs one leaves the other desks the other.
_FOLLOW_NICE, _READ_NICE = 8, 12


class FrameWorkers:
    """Templates and tracks stay pickled in the server, which only ever passes them on."""

    def __init__(self) -> None:
        self._following = Pool(_FOLLOWERS, partial(_prepare, _FOLLOW_NICE))
        self._reading = Pool(1, partial(_prepare, _READ_NICE))

    async def follow(
        self, jpeg: bytes, template: bytes, track: bytes, search: bool, unbroken: bool
    ) -> tuple[Still, bytes]:
        return await self._following.run(FOLLOW_S, _follow, jpeg, template, track, search, unbroken)

    async def read(
        self, jpeg: bytes, template: bytes, puzzle: Puzzle, solution: Answer | None
    ) -> Glance | str | None:
        """Why it cannot be read; or how it stands against the solution, if there is one."""
        return await self._reading.run(READ_S, _read, jpeg, template, puzzle, solution)

    def close(self) -> None:
        self._following.close()
        self._reading.close()


def _prepare(nice: int) -> None:
    with contextlib.suppress(psutil.Error):  # The server may run lower still.
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            psutil.Process().nice(min(19, psutil.Process().nice() + nice))
    jobs.prepare()


@lru_cache(maxsize=32)
def _template(pickled: bytes) -> Template:
    template: Template = pickle.loads(pickled)
    return template


def _follow(
    jpeg: bytes, template: bytes, track: bytes, search: bool, unbroken: bool
) -> tuple[Still, bytes]:
    from scanner.reading.film.following import follow

    known = pickle.loads(track) if track else None
    still, known = follow(jpeg, _template(template) if template else None, known, search, unbroken)
    return still, pickle.dumps(known)


def _read(
    jpeg: bytes, template: bytes, puzzle: Puzzle, solution: Answer | None
) -> Glance | str | None:
    from scanner.reading import read_picture

    scanned = read_picture(jpeg, _template(template))
    if not isinstance(scanned, Reading):
        return scanned.reason
    return glance(puzzle, scanned, solution) if solution else None
