"""Who is connected, and how well. Figures move in steps, so the director's view stays quiet."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from display.health import Health, Screen

MOST_SCREENS = 24
LINKS_A_NAME = 8
"""Many may share a name: everyone who opens /screen is "Stage"."""
LONGEST_SCREEN_NAME = 40
QUIET_S = 5
"""A page pings each second. Dropped Wi-Fi leaves its socket open, so silence must tell."""
_STEPS_MS = (20, 50, 100, 200, 500, 1000, 2000, 5000)


@dataclass(eq=False)
class Link:
    """One socket. One that has never pinged, like a station program's, is taken to be well."""

    pinged_s: float | None = None
    trip_ms: int | None = None
    waiting: int = 0
    _mean_ms: float | None = None

    def pinged(self, trip_ms: float | None, waiting: int) -> None:
        self.pinged_s, self.waiting = time.monotonic(), waiting
        if trip_ms is None:
            return
        mean = trip_ms if self._mean_ms is None else 0.75 * self._mean_ms + 0.25 * trip_ms
        self._mean_ms = mean
        # It rises at once, and falls only when well under the step, so that it cannot flicker.
        if self.trip_ms is None or not self.trip_ms / 4 <= mean <= self.trip_ms:
            self.trip_ms = next((step for step in _STEPS_MS if mean <= step), _STEPS_MS[-1])

    @property
    def quiet_s(self) -> float:
        return 0 if self.pinged_s is None else time.monotonic() - self.pinged_s


@dataclass
class _Device:
    links: set[Link] = field(default_factory=set)
    heard_at: int | None = None
    waiting: int = 0
    """As it last said, which matters most once it is lost."""

    @property
    def live(self) -> list[Link]:
        return [link for link in self.links if link.quiet_s < QUIET_S]


class Presence:
    """Devices go by their grant's number, and public screens by the name that they give."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._devices: dict[int, _Device] = {}
        self._screens: dict[str, _Device] = {}

    @contextmanager
    def attending(self, who: int | str) -> Iterator[Callable[[float | None, int], None]]:
        """Gives the function to call at each ping."""
        device = (
            self._screen(who) if isinstance(who, str) else self._devices.setdefault(who, _Device())
        )
        link = Link()

        def pinged(trip_ms: float | None, waiting: int) -> None:
            link.pinged(trip_ms, waiting)
            device.heard_at, device.waiting = self._now(), waiting

        device.links.add(link)
        try:
            yield pinged
        finally:
            device.links.remove(link)
            if link.pinged_s is None:
                device.heard_at = self._now()

    def _screen(self, name: str) -> _Device:
        """Anyone may name a screen. One that does not fit the list is served, but not listed."""
        if not self.has_room(name):
            return _Device()
        if name not in self._screens and len(self._screens) >= MOST_SCREENS:
            gone = [(it.heard_at or 0, key) for key, it in self._screens.items() if not it.links]
            del self._screens[min(gone)[1]]
        return self._screens.setdefault(name, _Device())

    def has_room(self, name: str) -> bool:
        """Whether one more screen of this name would be listed."""
        if not (name.strip() and len(name) <= LONGEST_SCREEN_NAME and name.isprintable()):
            return False
        links = {key: len(it.links) for key, it in self._screens.items() if it.links}
        return links.get(name, 0) < LINKS_A_NAME and (name in links or len(links) < MOST_SCREENS)

    def forget(self, screen: str) -> None:
        """Take a screen that has gone for good off the list."""
        if screen in self._screens and not _health(self._screens[screen])["connected"]:
            del self._screens[screen]

    def device(self, grant: int) -> Health:
        return _health(self._devices.get(grant) or _Device())

    def screens(self) -> list[Screen]:
        """Where a name is shared, one screen can hide that another is lost."""
        return [
            {"name": name, "shared": len(it.live) > 1, **_health(it)}
            for name, it in sorted(self._screens.items())
        ]


def _health(device: _Device) -> Health:
    live = device.live
    return {
        "connected": bool(live),
        "trip_ms": max((link.trip_ms for link in live if link.trip_ms), default=None),
        "heard_at": None if live else device.heard_at,
        "waiting": max((link.waiting for link in live), default=device.waiting),
    }
