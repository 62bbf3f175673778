"""Kill a busy event's processes and cut its power, and check each time that nothing was lost.

python -m tests.benchmarks.crashes --kills 2000 --seed 1
"""

import asyncio
import contextlib
import shutil
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import click

from hall.server.limits import raise_file_limit
from tests.benchmarks.crashes.event import Event
from tests.benchmarks.crashes.trial import Figures, Trial, draw_faults

BACK_S = 3
_KILLS_AN_EVENT = 40


def killed(figures):
    faults = figures.faults.items()
    return sum(count for fault, count in faults if fault.startswith(("kill", "cut_power")))


async def play(home, figures, kills, seed, parallel, whole, workers, **options):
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
            own, count = home / f"event-{number}", 0 if number % whole else workers
            await Trial(event, own, dice, figures, count, **options).run(
                faults(Random(dice.random()))
            )
            shutil.rmtree(own, ignore_errors=True)
            click.echo(f"After {time.monotonic() - began:.0f} s: {totals(figures)}\n", err=True)

    async with asyncio.TaskGroup() as group:
        for _ in range(parallel):
            group.create_task(one_after_another())


def counted(counts):
    return ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in sorted(counts.items()))


def totals(figures):
    lines = [
        f"{killed(figures)} kills and power cuts. Faults: {counted(figures.faults)}",
        f"Dropped by power cuts: {counted(figures.dropped)}",
        f"Acknowledged or heard: {counted(figures.told)}",
    ]
    if back := figures.back_s:
        lines.append(
            f"`hall serve` was back in service after {len(back)} restarts: median "
            f"{statistics.median(back):.2f} s, worst {max(back):.2f} s (target {BACK_S} s)"
        )
    return "\n".join(lines + (figures.problems or ["Nothing was lost, doubled, early or drifted."]))


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(1), default=2000, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--parallel", type=click.IntRange(1, 16), default=1, help="Events at once.")
@click.option("--workers", type=click.IntRange(1, 4), default=1, help="For each server.")
@click.option(
    "--whole",
    type=click.IntRange(1),
    default=8,
    show_default=True,
    help="Every this many events run the whole `hall serve`. The others run a lean server.",
)
@click.option(
    "--without-sync",
    "left_out",
    type=click.Choice(["log", "files", "folders"]),
    help="Leave out the product's syncs of this kind, to see the harness fail.",
)
@click.option("--mount/--no-mount", "may_mount", default=True, help="Use a tmpfs if allowed.")
def main(**options):
    figures = Figures()
    raise_file_limit()
    with (
        tempfile.TemporaryDirectory(prefix="hall-crashes-") as home,
        contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError),  # Tell how far it came.
    ):
        asyncio.run(play(Path(home), figures, **options))
    print(totals(figures))
    sys.exit(bool(figures.problems) or killed(figures) < options["kills"])


if __name__ == "__main__":
    main()
