"""The computer that a server believes it is on. The real one's clock and disk are left alone."""

import json
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from hall.log import clock
from judge.files.writing import write_whole
from tests.benchmarks.crashes.syncs import report_syncs


@dataclass
class Machine:
    file: str
    """Through which the harness steps the wall clock of a running server."""
    syncs: str
    left_out: str = ""
    ahead_ms: int = 0
    boot: int = 0

    def save(self):
        write_whole(Path(self.file), json.dumps(asdict(self)).encode())

    @classmethod
    def load(cls, file):
        return cls(**json.loads(Path(file).read_bytes()))

    def enter(self):
        """In the server's process. It gives the server's clocks."""
        report_syncs(self.syncs, self.left_out)
        return replace(
            clock.SYSTEM_TIME,
            wall_ns=lambda: time.time_ns() + self.load(self.file).ahead_ms * 10**6,
            boot=lambda: f"boot {self.boot}",
        )
