"""Scans with the same pencil strokes: a sheet scanned twice, or an answer under a second name."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from hall.log import readings
from hall.log.pictures import Pictures
from hall.workers import jobs
from hall.workers.local import Workers
from hall.workers.pool import Priority
from hall.workers.process import WorkerFailure
from judge.refusal import Refusal
from judge.verdicts.scan import Scan

# In simulation, one sheet's scans are 0.98 alike and their sketches differ in up to 50 bits of 512.
# Two hands that draw the same loop reach 0.75 and 100 bits.
RESCAN, _COPY = 0.85, 0.9
_NEAR_BITS = 85
MOST_RESCANS, _MOST_COPIES = 5, 2


@dataclass(frozen=True)
class Twins:
    """Compares one straightened picture with earlier scans of its puzzle."""

    pictures: Pictures
    workers: Workers
    priority: Priority
    key: bytes
    straightened: bytes

    async def rescan_of(self, own: list[Scan]) -> Scan | None:
        return await self._first(own[:MOST_RESCANS], RESCAN)

    async def copy_of(self, strokes: str, others: Iterable[Scan]) -> Scan | None:
        apart = [
            ((int(strokes, 16) ^ int(it.strokes, 16)).bit_count(), it.number, it)
            for it in others
            if strokes and it.strokes and not it.aside
        ]
        nearest = sorted(it for it in apart if it[0] <= _NEAR_BITS)[:_MOST_COPIES]
        return await self._first([scan for *_, scan in nearest], _COPY)

    async def _first(self, scans: list[Scan], least: float) -> Scan | None:
        for scan in scans:
            try:
                both = await asyncio.to_thread(self._straightened, scan), self.straightened
                if await self.workers.run(self.priority, jobs.likeness, *both, self.key) >= least:
                    return scan
            except (Refusal, WorkerFailure):
                continue
        return None

    def _straightened(self, scan: Scan) -> bytes:
        findings = readings.load(self.pictures, scan).findings
        if not (findings and (digest := findings[0].straightened)):
            raise Refusal("the earlier scan has no straightened picture")
        return self.pictures.get(digest)
