"""`hall`, with a wall clock that is off by the milliseconds in a file. The machine's is left alone.

python -m tests.benchmarks.crashes.launcher FILE serve ...
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

if __name__ == "__main__":
    from hall.log import clock

    offset = Path(sys.argv.pop(1))
    clock.SYSTEM_TIME = replace(
        clock.SYSTEM_TIME, wall_ns=lambda: time.time_ns() + int(offset.read_text("ascii")) * 10**6
    )
    from hall.cli import main

    main()
