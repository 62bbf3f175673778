"""How long the booklets of the `wpc-2014` preset take to print for 250 competitors."""

import sys
import tempfile
import time
from pathlib import Path

from hall.folder.event import for_printing
from hall.folder.new import create
from hall.paper.printing.orders import Order
from judge.people.entrants import Competitor
from scanner.sheets import A4

COMPETITORS = 250


def main(keys):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        create(folder, "wpc-2014")
        state = for_printing(folder)
        state.competitors = {
            n: Competitor(number=n, name=f"Competitor {n}", desk=n)
            for n in range(1, COMPETITORS + 1)
        }
        for key in keys:
            round_, began = state.round(key), time.process_time()
            printed = next(Order(folder, state, A4, print, round=round_).sheets())
            print(
                f"Round {key}: {len(round_.plan.items)} puzzles, {printed.count} booklets, "
                f"{time.process_time() - began:.1f} CPU s, {len(printed.pdf) / 1e6:.1f} MB"
            )


if __name__ == "__main__":
    main(sys.argv[1:] or ["1"])
