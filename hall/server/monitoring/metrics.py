"""Prometheus metrics, read when they are asked for. Nothing here holds a name or a verdict."""

import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import accumulate

import psutil
from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from hall.server.guard import DEVICES, Hall
from hall.server.monitoring.pulse import Spread, pulse_of
from judge.verdicts.filming import Sight

# The library's own constant now names version 1.0.0, which Prometheus 2 does not know.
CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_FEED_COUNTS = {
    "messages": "Messages sent on the feeds.",
    "dropped": "Viewers dropped for falling behind, or found gone by a write.",
    "resumed": "Viewers that came back and needed no snapshot.",
}


def exposition(hall: Hall) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Figures(hall))
    return generate_latest(registry)


class _Figures(Collector):
    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    def collect(self) -> Iterator[Metric]:
        yield from _judging(self._hall)
        yield from _connections(self._hall)
        yield from _cluster(self._hall.workers.counts)
        yield from _machine(self._hall)


def _judging(hall: Hall) -> Iterator[Metric]:
    state, pulse = hall.live.state, pulse_of(hall.live)
    hands = [it for heat in state.heats.values() for it in heat.open_attempts()]
    oldest = min((it.at for it in state.unread.values()), default=None)
    waited_s = 0 if oldest is None else (hall.live.now() - oldest) / 1000
    overdue = sum(it.overdue for it in hands)
    yield CounterMetricFamily("hall_events", "Events in the log.", state.seq)
    yield GaugeMetricFamily("hall_scans_waiting", "Play-off scans not yet read.", len(state.unread))
    yield GaugeMetricFamily("hall_oldest_scan_seconds", "The longest of their waits.", waited_s)
    yield _histogram("hall_scan_reading_seconds", "From a scan to its reading.", pulse.reading)
    yield GaugeMetricFamily("hall_verdicts_pending", "Hands with no released verdict.", len(hands))
    yield GaugeMetricFamily("hall_verdicts_overdue", "Those whose minute is over.", overdue)
    yield _histogram(
        "hall_verdict_lateness_seconds", "From a minute's end to its verdict.", pulse.lateness
    )


def _connections(hall: Hall) -> Iterator[Metric]:
    live = hall.live
    counts = Counter(live.feed.counts()) + live.public.relayed
    kinds = {
        "feed": counts["viewers"],
        "desks": len(hall.cameras.watchers),
        "camera": sum(it != Sight.OFF for it in hall.cameras.health().values()),
    }
    yield _gauges("hall_connections", "Feeds, desk viewers and desk cameras.", "kind", kinds)
    here = Counter(
        it.role for it in live.state.tokens.values() if live.presence.device(it.number)["connected"]
    )
    roles = {role.value: here[role] for role in sorted(DEVICES)}
    yield _gauges("hall_devices", "Devices with a link that are connected.", "role", roles)
    screens = sum(it["connected"] for it in live.presence.screens())
    yield GaugeMetricFamily("hall_screens", "Named screens that are connected.", screens)
    for name, meaning in _FEED_COUNTS.items():
        yield CounterMetricFamily(f"hall_feed_{name}", meaning, counts[name])


def _cluster(counts: Mapping[str, int]) -> Iterator[Metric]:
    readings = CounterMetricFamily("hall_readings", "Play-off scans read.", labels=["where"])
    readings.add_metric(["server"], counts["read_here"])
    readings.add_metric(["worker"], counts.get("read_by_workers", 0))
    yield readings
    linked = {"nats": "nats_connected", "worker": "workers", "relay": "relays"}
    kinds = {kind: counts.get(key, 0) for kind, key in linked.items()}
    yield _gauges("hall_machines", "NATS, workers and relays that are connected.", "kind", kinds)


def _machine(hall: Hall) -> Iterator[Metric]:
    """The library's own process figures come from /proc, which Windows and macOS lack."""
    lag = pulse_of(hall.live).lag
    yield _histogram("hall_loop_lag_seconds", "How late the server's timers fire.", lag)
    with suppress(OSError):
        free = shutil.disk_usage(hall.live.ledger.folder).free
        yield GaugeMetricFamily("hall_disk_free_bytes", "On the event's disk.", free)
    process = psutil.Process()
    memory, cpu, start = process.memory_info().rss, process.cpu_times(), process.create_time()
    yield GaugeMetricFamily("process_resident_memory_bytes", "Without the workers.", memory)
    yield CounterMetricFamily("process_cpu_seconds", "Without the workers.", cpu.user + cpu.system)
    yield GaugeMetricFamily("process_start_time_seconds", "Since 1970.", start)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, int]) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def _histogram(name: str, meaning: str, spread: Spread) -> Metric:
    bounds = map(floatToGoString, (*spread.bounds, float("inf")))
    buckets = list(zip(bounds, accumulate(spread.counts), strict=True))
    return HistogramMetricFamily(name, meaning, buckets, spread.total)
