"""A seeded few of the faults that tests/benchmarks/crashes deals by the thousand."""

from collections import Counter
from random import Random

from tests.benchmarks.crashes.event import Event
from tests.benchmarks.crashes.trial import KILLS, Figures, Trial, draw_faults

FAULTS = ["lose_answers", "cut_power", "kill_worker", "repeat", "kill_station", "fill_disk"]


async def test_a_busy_event_loses_nothing_to_kills_a_full_disk_and_a_bad_network(tmp_path):
    figures = Figures()
    await Trial(Event(tmp_path / "event"), tmp_path / "trial", Random(8), figures).run(FAULTS)
    assert not figures.problems, "\n".join(figures.problems)
    assert figures.back_s and figures.faults["kill_station"]
    assert min(figures.told[it] for it in ("commands", "scans", "stacks", "verdicts")) > 0


def test_most_kills_are_of_the_server():
    drawn = Counter(it for it in draw_faults(1000, Random(1)) if it in KILLS)
    assert drawn.total() == 1000 and drawn["kill_worker"] + drawn["kill_station"] < 500
