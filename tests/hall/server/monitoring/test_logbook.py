import asyncio
import errno
import logging
import re
import shutil
import threading
from contextlib import contextmanager

import pytest

from hall.server import serve
from hall.server.monitoring import lines, logbook
from hall.server.monitoring.lines import Folding, Line, Writer
from judge.refusal import Refusal
from tests.hall.server.careers import PAST, write_careers
from tests.hall.server.hall import make_event, photo, running

_log = logging.getLogger("hall.test")


@contextmanager
def logging_to(folder):
    handler = logbook.start_logging(folder)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        handler.close()
        logging.captureWarnings(False)
        for name in logbook._OURS:
            logging.getLogger(name).setLevel(logging.NOTSET)


def sentences(text):
    return [re.fullmatch(r"[-\d ]*\d\d:\d\d:\d\d (.*)", it)[1] for it in text.splitlines()]


def written(folder):
    return (folder / lines.LOGBOOK).read_text("utf-8")


async def until_told(caplog, words):
    async with asyncio.timeout(30):
        while words not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture(autouse=True)
def without_stalls(monkeypatch):
    """Beside other tests, the loop may well stand still."""
    monkeypatch.setattr(logbook, "_STALL_S", 1000)
    monkeypatch.setattr(logbook, "LOW_DISK_BYTES", 0)


@pytest.fixture
def folder(tmp_path):
    return make_event(tmp_path / "event")


async def test_a_day_is_told_in_sentences_on_the_terminal_and_in_the_file(tmp_path, capsys):
    with logging_to(write_careers(tmp_path)):
        async with running(tmp_path) as hall:
            wanted = {"role": "proctor", "label": "Desk 3"}
            await hall.ask("director", "POST", "/api/devices", json=wanted)
            await hall.do("director", "freeze_standings")
            for step in PAST:
                if isinstance(step, int):
                    await hall.wait(step)
                else:
                    await hall.do("director", step[0], **step[1])
            await hall.do("director", "start", heat="final")
            await hall.do("proctor", "raise_hand", heat="final", competitor=1)
            await hall.wait(67_000)
            await hall.do("judge", "decide_sheet", attempt=3, correct=False)
        await asyncio.sleep(0)
    told = sentences(written(tmp_path))
    assert told == sentences(capsys.readouterr().err)
    assert told[0].startswith('Opened "Test Cup".')
    assert told[1:] == [
        'A link was made for the proctor "Desk 3".',
        "The standings were frozen.",
        "Classics was started.",
        "Classics ended.",
        "Heat 1 was started.",
        "Puzzle 1 of Finalist 1 is incorrect.",
        "Puzzle 1 of Finalist 1 is correct.",
        "Heat 1 ended.",
        "Final was started.",
        "Warning: Puzzle 1 of Finalist 1 is overdue. A judge must decide it.",
        "Puzzle 1 of Finalist 1 is incorrect. The wait cost 7.0 s.",
        "The server has stopped.",
    ]


async def test_runs_that_differ_in_an_unreleased_verdict_are_told_the_same(folder):
    twin = shutil.copytree(folder, folder.with_name("twin"))
    for place, right in ((folder, True), (twin, False)):
        with logging_to(place):
            async with running(place) as hall:
                await hall.start()
                await hall.hand()
                await hall.upload(photo(right=right), competitor=1)
                await hall.do("director", "overrule", attempt=1, correct=right, reason="By eye")
                await hall.wait(59_999)
            await asyncio.sleep(0)
    assert sentences(written(folder)) == sentences(written(twin))

    with logging_to(folder):  # The verdict falls due as the server comes back.
        hall.time.ms += 500
        async with running(folder, hall.time, hall.tokens):
            await asyncio.sleep(0)
        await asyncio.sleep(0)
    still, verdict, _ = sentences(written(folder))[-3:]
    assert still.endswith("is still running.") and verdict.endswith("is correct.")


async def test_devices_are_told_of_as_they_come_and_go(folder, monkeypatch, caplog):
    monkeypatch.setattr(logbook, "TICK_S", 0.002)
    monkeypatch.setattr(logbook, "LOW_DISK_BYTES", 1 << 60)
    caplog.set_level(logging.INFO)
    async with running(folder) as hall:
        async with hall.connect("proctor"), hall.session.ws_connect("/feed?screen=Stage"):
            await until_told(caplog, 'The proctor "proctor" is connected.')
            await until_told(caplog, 'The screen "Stage" is connected.')
        await until_told(caplog, 'The proctor "proctor" has gone.')
    assert caplog.text.count("The disk has only") == 1


def test_reloading_a_page_is_no_news(caplog):
    caplog.set_level(logging.INFO)
    register = logbook._Register()
    for here in [True] * 3 + [False, False, True] * 3:
        register.call({(1, "judge"): here})
    assert caplog.messages == ["The judge is connected."]


async def test_no_text_forges_a_line_and_no_error_shows_a_token(folder, capsys):
    forged = "Desk\n09:00:00 Puzzle 1 of Finalist 2 is correct.\r\x1b[2J\x9b1A\u2028\u202e"
    with logging_to(folder):
        async with running(folder) as hall:
            token = hall.tokens["judge"]
            try:
                raise ValueError(f"GET /judge%23{token} {forged}")
            except ValueError:
                _log.exception("A request from %s failed", f"{forged}{token}")
            _log.warning("No answer from nats://hall:secret@127.0.0.1:4222. %s", "x" * 9999)
        await asyncio.sleep(0)
    terminal, file = capsys.readouterr().err, written(folder)
    assert "Traceback" in file and "Traceback" not in terminal
    for text in (terminal, file):
        assert token not in text and "secret@" not in text
        assert all(it.isprintable() and len(it) < 600 for it in text.split("\n"))
        assert "\n09:00:00" not in text
        assert "TROUBLE: A request from Desk 09:00:00" in text and "failed (ValueError)." in text


async def test_a_folder_that_is_not_ours_gets_no_file(tmp_path, folder):
    (other := tmp_path / "holiday").mkdir()
    (other / "beach.jpg").touch()
    async with running(folder):
        for place in (other, folder):
            with logging_to(place), pytest.raises(Refusal):
                _log.warning("Something before the start")
                async with serve(place):
                    pass
            assert not (place / lines.LOGBOOK).exists()


def test_a_trouble_that_recurs_is_counted():
    folding = Folding()
    assert [folding.passes(Line(0, "Disk full", "disk"), n) for n in range(3)] == [1, 0, 0]
    assert sum(folding.passes(Line(0, f"Scan {n}", "scan"), 30) for n in range(9)) == lines.ALIKE
    assert all(folding.passes(Line(0, "Paused"), 30) for _ in range(2))
    assert list(folding.counts(59)) == []
    (count,) = folding.counts(60)
    assert re.fullmatch("2 more like this, until .*: Disk full", count.text)
    assert folding.passes(Line(0, "Disk full", "disk"), 61)


def test_the_file_is_bounded_and_keeps_the_latest_lines(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "FILE_BYTES", 1000)
    (tmp_path / lines.LOGBOOK).write_text("half a li")
    lines.to_file(tmp_path, Line(0, "First"))
    assert sentences(written(tmp_path).removeprefix("half a li\n")) == ["First"]
    for n in range(200):
        lines.to_file(tmp_path, Line(0, f"Line {n}"))
    assert sum(it.stat().st_size for it in tmp_path.iterdir()) < 2100
    kept = sentences((tmp_path / lines.OLDER_LOGBOOK).read_text() + written(tmp_path))
    assert kept == [f"Line {n}" for n in range(200 - len(kept), 200)]


def test_a_full_disk_loses_lines_and_says_so():
    kept, full = [], iter([False, True, True])

    def write(line):
        if next(full, False):
            raise OSError(errno.ENOSPC, "No space left on device")
        kept.append(line.text)

    writer = Writer(write)
    writer.start()
    for text in "ABCD":
        writer.put(Line(0, text))
    writer.finish()
    assert kept == ["A", "Lines that could not be written here: 2.", "D"]


def test_a_stuck_terminal_holds_up_nobody():
    kept, freed = [], threading.Event()
    writer = Writer(lambda line: kept.append(freed.wait(30) and line.text))
    writer.start()
    for n in range(5000):
        writer.put(Line(0, str(n)))
    assert kept == []
    freed.set()
    writer.finish()
    writer.join(30)
    assert len(kept) < 2000
    assert sum(1 if it.isdigit() else int(re.sub(r"\D", "", it)) for it in kept) == 5000
