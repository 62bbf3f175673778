"""Judges' time, wrong marks, speed and memory, for WPC 2014 on simulated paper.

python -m tests.benchmarks.marking DATA [--share 0.05] [--round 1] [--only "one mistake"]
"""

import argparse
import asyncio
import multiprocessing
import random
import shutil
import tempfile
import time
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil

from hall.folder.event import open_event
from hall.paper.keys import Keys
from hall.paper.stacks.filing import Filer
from hall.paper.stacks.stack import open_stack
from judge.engine.actors import SERVER, Actor, Role
from judge.setup.puzzles import ConfirmKey
from tests.benchmarks.marking.judges import SECONDS, Judges
from tests.benchmarks.marking.paper import MIX, Championship
from tests.benchmarks.marking.screen import time_to_show
from tests.benchmarks.sheets.trials import RIGHT

ANSWERS, TARGET_MINUTES = 33_600, 90


async def _file(ledger, scans):
    """Gives the CPU seconds of all processes, and their memory at the middle and the end."""
    process, memory = psutil.Process(), []
    before = sum(process.cpu_times()[:4])
    async with open_stack([str(scans)], 2) as stack:
        with closing(Keys(ledger.folder, ledger.state.puzzles, stack.workers)) as keys:
            execute = partial(ledger.execute, actor=SERVER)
            filer, count = Filer(ledger.pictures, ledger.state, keys, execute, learning=False), 0
            async for _ in filer.file(stack):
                if (count := count + 1) in (len(stack.pages) // 2, len(stack.pages)):
                    everyone = [process, *process.children()]
                    memory.append(round(sum(it.memory_info().rss for it in everyone) / 1e6))
                    cpu = sum(sum(it.cpu_times()[:4]) for it in everyone) - before
    return count, cpu, memory


def _report(paper, judges):
    answers, wrong = Counter(), []
    for round_ in judges.state.rounds.values():
        for entrant, booklet in round_.booklets.items():
            for item, mark in booklet.marks.items():
                puzzle = round_.plan.items[item - 1].puzzle
                answers[kind := paper.handed(entrant, puzzle).kind] += 1
                if mark.right != (kind == RIGHT):
                    wrong.append(f"{kind}: competitor {entrant}, puzzle {puzzle}")
    scale = ANSWERS / answers.total() / 60

    def minutes(looked):
        return sum(SECONDS[what] * count for what, count in looked.items()) * scale

    print(f"Answers: {dict(answers)}. Marked wrongly: {wrong or 'none'}")
    if paper.only:
        return
    print(f"Looked at: {dict(judges.looked)}, for {judges.reviews} reviews")
    needed = minutes(judges.looked)
    print(f"Minutes for {ANSWERS:,} answers: {needed:.0f} (target {TARGET_MINUTES})")
    print("  by answer:", {kind: round(it * scale) for kind, it in judges.by_kind.items()})
    print(f"  with every review as a whole sheet: {judges.reviews * 10 * scale:.0f}")
    for what, count in judges.optional.items():
        print(f"  optional {what}: {count}, or {minutes({what: count}):.0f} minutes")


def main(args, scratch):
    kept = args.keep or scratch
    paper = Championship(kept / "event", args.data, args.seed, args.tuning, args.only)
    if not paper.folder.exists():
        paper.set_up(200)
    lots = random.Random(args.seed)
    pages = [it for it in paper.pages() if lots.random() < args.share]
    pages = list(enumerate(it for it in pages if args.round in (None, it[0])))
    scans = kept / f"scans-{args.seed}-{args.share}-{args.round}-{args.only}-{args.tuning}"
    scans.mkdir(exist_ok=True)
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        fresh = Championship(kept / "event", args.data, args.seed, args.tuning, args.only)
        pool.map(partial(fresh.scan_to, scans), [pages[::2], pages[1::2]])

    event = Path(shutil.copytree(paper.folder, scratch / "marked"))
    with open_event(event) as ledger:
        for number, it in list(ledger.state.puzzles.items()):
            if it.unconfirmed:
                confirm = ConfirmKey(puzzle=number, digest=it.text_digest)
                ledger.execute(confirm, Actor(Role.DIRECTOR, "Director"))
        start = time.perf_counter()
        count, cpu, memory = asyncio.run(_file(ledger, scans))
        print(
            f"{count} pages: {count * 60 / (time.perf_counter() - start):.0f} a minute with "
            f"start-up, {cpu / count * 1000:.0f} ms of CPU each; {memory} MB at the middle and end"
        )
    if args.round:
        print(time_to_show(event, args.round))
    with open_event(event) as ledger:
        judges = Judges(paper, ledger)
        for key in paper.booklets:
            judges.mark(ledger.state.rounds[key])
        _report(paper, judges)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--share", type=float, default=1, help="of the pages, drawn at random")
    parser.add_argument("--round", help="only this one, with the time to show a screenful")
    parser.add_argument("--only", choices=list(MIX), help="make every answer of this kind")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--tuning", action="store_true", help="use the writers kept for tuning")
    parser.add_argument("--keep", type=Path, help="keep the scans in this folder, for next time")
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), Path(folder))
