"""The event's clock: whole milliseconds that run on monotonic time and never go backwards."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


def _asleep_ns() -> int:
    """Time that the monotonic clock has missed while the computer slept."""
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) - time.monotonic_ns()
    if sys.platform == "darwin":
        return time.clock_gettime_ns(time.CLOCK_MONOTONIC_RAW) - time.monotonic_ns()
    return 0  # On Windows it runs on.


def _boot() -> str:
    """A name for this run of this computer, from power-on to power-off. Empty if none is known."""
    try:
        if sys.platform == "win32":
            import socket
            import winreg

            memory = r"SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management"
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, memory + r"\PrefetchParameters") as key:
                return f"{socket.gethostname()} {winreg.QueryValueEx(key, 'BootId')[0]}"
        if sys.platform == "darwin":
            import ctypes

            name, size = ctypes.create_string_buffer(64), ctypes.c_size_t(64)
            ask = ctypes.CDLL(None).sysctlbyname
            ask(b"kern.bootsessionuuid", name, ctypes.byref(size), None, ctypes.c_size_t(0))
            return name.value.decode()
        return Path("/proc/sys/kernel/random/boot_id").read_text("ascii").strip()
    except (OSError, AttributeError, ValueError):
        return ""


@dataclass(frozen=True)
class TimeSource:
    monotonic_ns: Callable[[], int] = time.monotonic_ns
    wall_ns: Callable[[], int] = time.time_ns
    asleep_ns: Callable[[], int] = _asleep_ns
    boot: Callable[[], str] = str
    """Monotonic times from two processes can be compared if this is the same, and not empty."""
    real: bool = False
    """Whether it passes by itself, so that a leap means that the program was stopped."""

    def wall_ms(self) -> int:
        return self.wall_ns() // 1_000_000

    def uptime_ms(self) -> int:
        return (self.monotonic_ns() + self.asleep_ns()) // 1_000_000


SYSTEM_TIME = TimeSource(boot=_boot, real=True)


class Clock:
    def __init__(self, at: int, speed: float = 1, source: TimeSource = SYSTEM_TIME) -> None:
        if not 0 < speed <= 10_000:
            raise ValueError("the speed must be above 0 and at most 10,000")
        self.speed = speed
        self._source = source
        self._holds = 0
        self._anchor = (at * 1_000_000, source.monotonic_ns())

    @property
    def rate(self) -> float:
        """Event seconds to a real second, as of now."""
        return 0 if self._holds else self.speed

    def now(self) -> int:
        return self._read()[0] // 1_000_000

    def real_seconds_until(self, at: int) -> float:
        """How long to sleep for a moment, if the clock is not held meanwhile."""
        return max(0, at - self.now()) / self.speed / 1000

    def skip(self, ms: int) -> None:
        at_ns, monotonic = self._read()
        self._anchor = at_ns + ms * 1_000_000, monotonic

    def hold(self) -> None:
        """Stop the clock until a matching `release`, so that a fast demo can wait for its scans."""
        self._anchor = self._read()
        self._holds += 1

    def release(self) -> None:
        if not self._holds:
            raise RuntimeError("the clock is not held")
        self._anchor = self._read()
        self._holds -= 1

    @contextmanager
    def held(self) -> Iterator[None]:
        self.hold()
        try:
            yield
        finally:
            self.release()

    def _read(self) -> tuple[int, int]:
        at_ns, then = self._anchor
        monotonic = self._source.monotonic_ns()
        return at_ns + int((monotonic - then) * self.rate), monotonic
