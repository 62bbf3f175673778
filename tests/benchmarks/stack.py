"""Pages a minute and memory of `hall mark EVENT_DIR STACK.pdf`, on simulated office scans.

python -m tests.benchmarks.stack [PAGES...]
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

import psutil

from tests.hall.paper.stacks.paper import Championship, save_stack, scanned


def measure(folder, stack, pages):
    command = [sys.executable, "-m", "hall", "mark", folder, stack, "--json", "--workers", "2"]
    peaks, cpu = Counter(), {}
    with tempfile.TemporaryFile() as lines:
        start = time.perf_counter()
        hall = psutil.Popen(command, stdout=lines, stderr=subprocess.DEVNULL)
        while hall.poll() is None:
            with contextlib.suppress(psutil.Error):
                for process in (hall, *hall.children()):
                    peaks[process.pid] = max(peaks[process.pid], process.memory_info().rss)
                    cpu[process.pid] = sum(process.cpu_times()[:2])
            time.sleep(0.03)
        seconds = time.perf_counter() - start
        lines.seek(0)
        verdicts = Counter(json.loads(line).get("verdict", "error") for line in list(lines)[:-1])
    assert verdicts.total() == pages, verdicts
    command_mb = peaks.pop(hall.pid) / 1e6
    print(
        f"{pages} pages: {pages * 60 / seconds:.0f} a minute with start-up, "
        f"{sum(cpu.values()) / pages:.3f} CPU s a page; peak {max(peaks.values()) / 1e6:.0f} MB "
        f"a worker, {command_mb:.0f} MB the command; {dict(verdicts)}"
    )


def main(sizes):
    with tempfile.TemporaryDirectory() as scratch:
        event, stack = Championship(Path(scratch, "event")), Path(scratch, "stack.pdf")
        # The event has 80 sheets. Longer stacks repeat them, and a repeat is read in full too.
        sheets = enumerate(islice(event.sheets.values(), max(sizes)))
        scans = [scanned(event.solved(sheet, seed), seed) for seed, sheet in sheets]
        for pages in sizes:
            save_stack(stack, islice(cycle(scans), pages))
            measure(event.folder, stack, pages)


if __name__ == "__main__":
    main([int(pages) for pages in sys.argv[1:]] or [100, 1000])
