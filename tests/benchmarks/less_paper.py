"""What the trial says of each simulated device, and how booklets read on both sides or folded.

python -m tests.benchmarks.less_paper trials [--each N]
python -m tests.benchmarks.less_paper booklets [--each N]
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from hall.paper.trial.report import report
from hall.workers.examining import examine
from hall.workers.orders import Order, pack_key, stated_solution
from judge.puzzles.formats import parse
from judge.refusal import Refusal
from scanner.simulation import DEVICES
from tests.hall.paper.stacks.leaves import event_of, faces, scans
from tests.hall.paper.stacks.paper import save_stack
from tests.hall.paper.trial.paper import one_side

FIRST_SEED = 1000
GENRES = (
    "sudoku",
    "masyu",
    "nurikabe",
    "slitherlink",
    "tapa",
    "yajilin",
    "akari",
    "tents",
    "fillomino",
)
LEVELS = 0.03, 0.05, 0.07, 0.099
"""Of show-through, up to the most that a trial passes. Booklets take them in turn."""


def trials(each):
    for place, device in enumerate(DEVICES):
        said = Counter()
        for number in range(each):
            try:
                trial = report([("scan", one_side(device, FIRST_SEED + 100 * place + number))])
            except Refusal as refusal:
                said[refusal.cause] += 1
                continue
            said["passed" if trial.passed else "failed"] += 1
            said.update(it.words.partition(".")[0][:40] for it in trial.remarks)
        print(device, dict(said))


def booklets(each, root):
    state = event_of(root / "event", GENRES)
    keys = {
        number: pack_key(it.text, stated_solution(parse(it.text, it.file)))
        for number, it in state.puzzles.items()
    }
    for layout in ("one-side", "both-sides", "folded"):
        tally = Counter()
        for seed in range(FIRST_SEED, FIRST_SEED + each):
            solved = {it for it in keys if (it + seed) % 2}
            level = LEVELS[seed // 2 % len(LEVELS)]
            pictures = scans(faces(state, layout, 1, solved, seed), layout, level, seed)
            save_stack(stack := root / f"{layout}-{seed}.pdf", pictures)
            for index in range(len(pictures)):
                for page in examine(Order(str(stack), index, keys=keys)).pages:
                    tally.update([page.trouble] if page.trouble else ["blank page"] * page.blank)
                    for it in (it for it in page.puzzles if it.finding):
                        drawn = "right" if it.code.puzzle in solved else "untouched"
                        tally[f"{drawn}: {it.finding.verdict}"] += 1
        print(layout, dict(sorted(tally.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("trials", "booklets"))
    parser.add_argument("--each", type=int, default=5)
    arguments = parser.parse_args()
    if arguments.what == "trials":
        trials(arguments.each)
    else:
        with tempfile.TemporaryDirectory() as folder:
            booklets(arguments.each, Path(folder))
