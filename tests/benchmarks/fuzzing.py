"""Made-up commands against events in every stage, for longer than the tests can.

python -m tests.benchmarks.fuzzing [SECONDS [FIRST_SEED]]

The target is no failure: each command is taken or refused, each view builds, and each log folds.
"""

import sys
import time
import traceback
from collections import Counter

from tests.hall.server.fuzzing import KINDS, session

STEPS = 400


def main(seconds=120, first=100):
    until, seed, taken, failures = time.monotonic() + seconds, first, Counter(), {}
    while time.monotonic() < until:
        try:
            taken += session(seed, STEPS)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            failures.setdefault((place.filename, place.lineno), error)
        seed += 1
    for error in failures.values():
        traceback.print_exception(error, limit=-4)
    print(f"{(seed - first) * STEPS:,} commands, {taken.total():,} taken")
    print(f"{len(taken)} of {len(KINDS)} kinds taken; not {', '.join(sorted({*KINDS} - {*taken}))}")
    print(f"{len(failures)} kinds of failure (target 0)")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
