"""The figures that cannot be read off the state, since they must be caught as they happen."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary


class Spread:
    """Seconds, counted by the least bound that each is within."""

    def __init__(self, bounds: Sequence[float]) -> None:
        self.bounds = bounds
        self.counts = [0] * (len(bounds) + 1)
        self.total = 0.0

    def add(self, seconds: float) -> None:
        self.counts[bisect_left(self.bounds, seconds)] += 1
        self.total += seconds


@dataclass(frozen=True)
class Pulse:
    lag: Spread = field(default_factory=lambda: Spread((0.005, 0.025, 0.1, 0.25, 1, 5)))
    reading: Spread = field(default_factory=lambda: Spread((0.5, 1, 2, 5, 10, 20, 60)))
    lateness: Spread = field(default_factory=lambda: Spread((0.025, 0.1, 0.25, 1, 5, 30, 120)))


_pulses: WeakKeyDictionary[object, Pulse] = WeakKeyDictionary()


def pulse_of(event: object) -> Pulse:
    return _pulses.get(event) or _pulses.setdefault(event, Pulse())
