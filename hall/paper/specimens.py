"""Keeps samples of each sheet's handwriting, and gathers a competitor's into a specimen."""

import asyncio
import logging
from collections.abc import Iterator
from itertools import islice

from hall.log import readings
from hall.log.pictures import Pictures
from hall.paper.keys import Keys
from hall.workers.samples import Samples, specimen_of
from judge.marking.teachers import Teacher, teachers
from judge.puzzles.boards.layers import Kind
from judge.puzzles.pencil_marks import is_drawn
from judge.refusal import Refusal
from judge.state import State

_MOST_SHEETS = 16

_log = logging.getLogger(__name__)


def keep_samples(pictures: Pictures, samples: Samples | None) -> str:
    return pictures.put(samples.packed()) if samples else ""


class Specimens:
    """Nothing is remembered here: each specimen is made from the state as it is."""

    def __init__(self, pictures: Pictures, state: State, keys: Keys) -> None:
        self._pictures, self._state, self._keys = pictures, state, keys

    async def of(self, competitor: int, puzzle: int) -> Samples | None:
        """For reading their sheet of that puzzle. None if nothing is known that would help."""
        found = teachers(self._state, competitor, puzzle)
        return await asyncio.to_thread(self._gathered, found, puzzle) if found else None

    def _gathered(self, found: list[Teacher], puzzle: int) -> Samples | None:
        kinds = self._written(puzzle)
        alike = [it for it in found if kinds and kinds & self._written(it.scan.puzzle)]
        taught = (it for it in self._taught(alike) if any(mark.labelled for mark in it[1].marks))
        return specimen_of(dict(islice(taught, _MOST_SHEETS)), kinds)

    def _written(self, puzzle: int) -> set[Kind]:
        layers = self._keys.puzzle(puzzle).layers.values()
        return {it.kind for it in layers if it.kind.written and not (is_drawn(it) or it.notation)}

    def _taught(self, found: list[Teacher]) -> Iterator[tuple[int, Samples]]:
        for teacher in found:
            number = teacher.scan.number
            try:
                stored = readings.load(self._pictures, teacher.scan)
                if stored.samples:
                    samples = Samples.model_validate_json(self._pictures.get(stored.samples))
                    yield number, samples if teacher.right else _confirmed(teacher, stored, samples)
            except (Refusal, ValueError):  # A sheet can be read without it.
                _log.warning("The samples of scan %d cannot be read; run hall verify.", number)


def _confirmed(teacher: Teacher, stored: readings.Stored, samples: Samples) -> Samples:
    values = {}
    for part, number in teacher.confirmed:
        crop, ask = stored.crops[part][number - 1], teacher.scan.triage[part].asks[number - 1]
        values[crop.layer, crop.site] = ask.value
    marks = tuple(
        it.model_copy(update={"value": values[it.layer, it.site], "labelled": True})
        for it in samples.marks
        if (it.layer, it.site) in values
    )
    return samples.model_copy(update={"marks": marks})
