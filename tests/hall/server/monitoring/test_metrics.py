import asyncio
import time
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.hall.server.api.conformance import rows
from tests.hall.server.hall import make_event, photo, running

MANUAL = (Path(__file__).parents[4] / "docs" / "monitoring.md").read_text("utf-8")


async def scraped(hall):
    async with hall.session.get("/api/metrics", headers=hall.headers("director")) as response:
        assert response.headers["Content-Type"].startswith("text/plain; version=0.0.4")
        text = await response.text()
    assert "Finalist" not in text
    return {
        " ".join((it.name, *it.labels.values())): it.value
        for family in text_string_to_metric_families(text)
        for it in family.samples
    }


def block(seconds):
    time.sleep(seconds)


async def test_the_metrics_follow_a_sheet_from_its_hand_to_a_late_verdict(tmp_path):
    async with running(make_event(tmp_path / "event")) as hall:
        assert (await hall.ask("judge", "GET", "/api/metrics"))[0] == 403
        await hall.start()
        await hall.hand()
        async with hall.connect("proctor") as one, hall.session.ws_connect("/feed?screen=A") as two:
            await one.receive(), await two.receive()
            uploading = asyncio.create_task(hall.upload(photo(right=False), competitor=1))
            await hall.until(lambda: hall.server.state.unread)
            hall.time.ms += 3000
            await uploading
            await hall.wait(64_000)
            overdue = await scraped(hall)
        await hall.do("judge", "decide_sheet", attempt=1, correct=False)
        block(0.6)
        await asyncio.sleep(0.01)
        after = await scraped(hall)
        assert after["hall_events_total"] == hall.server.state.seq

    expected = {
        "hall_verdicts_pending": (1, 0),
        "hall_verdicts_overdue": (1, 0),
        "hall_scan_reading_seconds_sum": (3, 3),
        "hall_scan_reading_seconds_bucket 2.0": (0, 0),
        "hall_scan_reading_seconds_bucket 5.0": (1, 1),
        "hall_verdict_lateness_seconds_sum": (0, 7),
        "hall_verdict_lateness_seconds_count": (0, 1),
        "hall_connections feed": (2, 0),
        "hall_devices proctor": (1, 0),
        "hall_devices judge": (0, 0),
        "hall_readings_total server": (1, 1),
        "hall_screens": (1, 0),
    }
    assert {name: (overdue[name], after[name]) for name in expected} == expected
    assert after["hall_loop_lag_seconds_sum"] >= overdue["hall_loop_lag_seconds_sum"] + 0.3
    for name in ("hall_disk_free_bytes", "process_resident_memory_bytes"):
        assert after[name] > 1 << 20
    assert after["hall_feed_messages_total"] > 0
    names = {it.split()[0].removesuffix("_bucket") for it in after}
    names = {it for it in names if not it.endswith(("_sum", "_count"))}
    assert names == {name for name, *_ in rows(MANUAL, "Metric")}
