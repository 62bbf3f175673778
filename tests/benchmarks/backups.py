"""What a backup costs to keep up, and whether its copy is whole after a kill at any moment.

python -m tests.benchmarks.backups [--kills N] [--pictures N]
"""

import argparse
import multiprocessing
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from hall.folder.audit import audit
from hall.folder.backup.copying import Backup
from hall.log.ledger import Ledger, read_state
from judge.engine.actors import SERVER
from judge.marking.pages import FilePage
from tests.judge.race import plan

PASS_MS = 250


def file_page(ledger, rng, size):
    ledger.execute(FilePage(picture=ledger.pictures.put(rng.randbytes(size)), found=()), SERVER)


def new_event(folder):
    folder.mkdir()
    (folder / "event.toml").write_text('name = "Backups"\n')
    ledger = Ledger(folder)
    ledger.execute(plan(), SERVER)
    return ledger


def follow(source, target, begun):
    backup = Backup(source, target)
    begun.set()
    while True:
        backup.run()


def kills(root, count, rng):
    """How many copies were not whole, and how many kills left one behind its event."""
    broken = behind = 0
    processes = multiprocessing.get_context("spawn")
    with new_event(root / "killed") as ledger:
        for kill in range(count):
            copy, begun = root / f"copy-{kill // 5}", processes.Event()
            process = processes.Process(
                target=follow, args=(ledger.folder, copy, begun), daemon=True
            )
            process.start()
            begun.wait(120)
            for _ in range(rng.randrange(1, 8)):
                file_page(ledger, rng, 100_000)
            time.sleep(rng.random() ** 2 * 0.03)
            process.kill()
            process.join()
            if (copy / "events.db").exists():
                broken += bool(audit(copy).problems)
            else:
                broken += (copy / "event.toml").exists()
            behind += read_state(copy).seq < ledger.state.seq
        for copy in root.glob("copy-*"):
            Backup(ledger.folder, copy).run()
            broken += bool(audit(copy).problems) or read_state(copy) != ledger.state
    return broken, behind


def pass_ms(root, pictures, rng):
    with new_event(root / "large") as ledger:
        for _ in range(pictures):
            file_page(ledger, rng, 100)
        backup, costs = Backup(ledger.folder, root / "large-copy"), []
        backup.run()
        for _ in range(9):
            file_page(ledger, rng, 500_000)
            began = time.process_time()
            assert backup.run().new_events == 1
            costs.append((time.process_time() - began) * 1000)
    return statistics.median(costs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--pictures", type=int, default=30_000)
    options, rng = parser.parse_args(), random.Random(1)
    with tempfile.TemporaryDirectory() as root:
        broken, behind = kills(Path(root), options.kills, rng)
        print(f"{options.kills} kills, {behind} in mid-copy: {broken} copies not whole (target 0)")
        cost = pass_ms(Path(root), options.pictures, rng)
        print(f"One new page after {options.pictures:,}: {cost:.0f} ms of CPU (target {PASS_MS})")
    return 1 if broken or cost > PASS_MS else 0


if __name__ == "__main__":
    sys.exit(main())
