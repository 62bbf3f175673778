"""Kill a busy event's processes at random, and check after each fault that nothing was lost.

python -m tests.benchmarks.crashes --kills 1000 --seed 1
"""

import asyncio
import contextlib
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import click

from tests.benchmarks.crashes.event import Event
from tests.benchmarks.crashes.trial import Figures, Trial, draw_faults

BACK_S = 3
_KILLS_AN_EVENT = 40


def killed(figures):
    return sum(count for fault, count in figures.faults.items() if fault.startswith("kill"))


async def play(home, figures, kills, seed, parallel, **options):
    loop, playing = asyncio.get_running_loop(), asyncio.current_task()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(playing.cancel))
    event = Event(home / "event")
    numbers, began = iter(range(1, kills + 1)), time.monotonic()

    def faults(dice):
        """Some faults bring a kill of their own, so the count is kept as they happen."""
        for fault in draw_faults(_KILLS_AN_EVENT, dice):
            if killed(figures) < kills:
                yield fault

    async def one_after_another():
        for number in numbers:
            if killed(figures) >= kills or figures.problems:
                return
            dice = Random(f"{seed}/{number}")
            trial = Trial(event, home / f"event-{number}", dice, figures, **options)
            await trial.run(faults(Random(dice.random())))
            click.echo(f"{killed(figures)} kills in {time.monotonic() - began:.0f} s", err=True)

    async with asyncio.TaskGroup() as group:
        for _ in range(parallel):
            group.create_task(one_after_another())


def counted(counts):
    return ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in sorted(counts.items()))


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--parallel", type=click.IntRange(1, 16), default=1, help="Events at once.")
@click.option("--workers", type=click.IntRange(1, 4), default=1, help="For each server.")
@click.option("--mount/--no-mount", "may_mount", default=True, help="Use a tmpfs if allowed.")
def main(**options):
    figures = Figures()
    with (
        tempfile.TemporaryDirectory(prefix="hall-crashes-") as home,
        contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError),  # Tell how far it came.
    ):
        asyncio.run(play(Path(home), figures, **options))
    back = figures.back_s or [0]
    print(f"{killed(figures)} kills. Faults: {counted(figures.faults)}")
    print(f"Acknowledged or heard: {counted(figures.told)}")
    print(
        f"Back in service after {len(figures.back_s)} restarts: median "
        f"{statistics.median(back):.2f} s, worst {max(back):.2f} s (target {BACK_S} s)"
    )
    print("\n".join(figures.problems) or "Nothing was lost, doubled, early or drifted.")
    sys.exit(bool(figures.problems) or max(back) > BACK_S or killed(figures) < options["kills"])


if __name__ == "__main__":
    main()
