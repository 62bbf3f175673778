import asyncio
import errno
import json
import time
from pathlib import Path

import pytest
from PIL import Image
from websockets.asyncio.server import serve

from hall.cli import station
from scanner.station import sender, spool
from scanner.station.link import Link
from scanner.station.sender import Sender
from scanner.station.spool import Spool
from tests.benchmarks.cluster import until


@pytest.mark.parametrize("status", [408, 429, 507])
async def test_a_scan_that_the_server_cannot_take_yet_is_sent_again(tmp_path, monkeypatch, status):
    monkeypatch.setattr(sender, "RETRY_S", 0.01)
    answers = [{"status": status, "error": "not now"}, {"status": 200, "readable": True}]
    pictures, said, kept = [], asyncio.Queue(), Spool(tmp_path)

    async def server(socket):
        async for message in socket:
            if isinstance(message, bytes):
                pictures.append(message)
                await socket.send(json.dumps(answers.pop(0)))

    kept.add(b"sheet", "a.jpg", time.time(), 1)
    async with serve(server, "127.0.0.1", 0) as serving, asyncio.timeout(30):
        link = Link.parse(f"http://127.0.0.1:{serving.sockets[0].getsockname()[1]}/station#token")
        sending = asyncio.create_task(Sender(link, kept, said.put_nowait).run())
        lines = [await said.get() for _ in range(3)]
        sending.cancel()
    assert lines == ["Connected.", "a.jpg: will try again: not now", "a.jpg: read"]
    assert pictures == [b"sheet"] * 2 and kept.waiting() == []


async def test_pictures_wait_for_room_on_the_disk_and_keep_their_age(tmp_path, monkeypatch):
    """One that looked new could be taken for the sheet of a later hand."""
    (tray := tmp_path / "tray").mkdir()
    kept, said = Spool(tmp_path / "spool"), asyncio.Queue()
    monkeypatch.setattr(station, "_LOOK_S", 0.01)
    monkeypatch.setattr(station.click, "echo", said.put_nowait)

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    watching = asyncio.create_task(station._watch(tray, kept, 1))
    async with asyncio.timeout(30):
        with monkeypatch.context() as disk:
            disk.setattr(spool, "write_whole", full)
            assert "Watching" in await said.get()
            for name, shade in {"a.jpg": 100, "b.jpg": 200}.items():
                Image.new("L", (8, 8), shade).save(tray / name)
            assert "No space left" in await said.get()
            await asyncio.sleep(0.5)
        await until(lambda: len(kept.waiting()) == 2, "both pictures")
    watching.cancel()
    assert [(it.name, kept.age_ms(it) > 450) for it in kept.waiting()] == [
        ("a.jpg", True),
        ("b.jpg", True),
    ]
    assert said.empty()


@pytest.mark.parametrize("held", ["read_bytes", "replace", "unlink"])
async def test_a_file_that_another_program_holds_and_macos_litter_stop_nothing(
    tmp_path, monkeypatch, held
):
    monkeypatch.setattr(sender, "RETRY_S", 0.01)
    kept, said = Spool(tmp_path), asyncio.Queue()
    kept.add(b"first", "a.jpg", time.time() - 1, 1)
    kept.add(b"second", "b.jpg", time.time(), 2)
    digest, free = kept.waiting()[0].digest, getattr(Path, held)
    for name in (digest, f"{digest}.json"):
        (tmp_path / "waiting" / f"._{name}").write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X\xff")

    def holding(path, *rest, **options):
        if path.stem == digest:
            raise PermissionError(errno.EACCES, "used by another process")
        return free(path, *rest, **options)

    async def server(socket):
        async for message in socket:
            if isinstance(message, bytes):
                await socket.send(json.dumps({"status": 200, "readable": True}))

    async def hear(line):
        while line not in lines:
            lines.append(await said.get())

    monkeypatch.setattr(Path, held, holding)
    restarted, lines = Spool(tmp_path), []
    restarted.tidy()
    async with serve(server, "127.0.0.1", 0) as serving, asyncio.timeout(60):
        link = Link.parse(f"http://127.0.0.1:{serving.sockets[0].getsockname()[1]}/station#token")
        sending = asyncio.create_task(Sender(link, restarted, said.put_nowait).run())
        await hear("b.jpg: read")
        monkeypatch.setattr(Path, held, free)
        await hear("a.jpg: read")
        sending.cancel()
    assert len(lines) == 3 and restarted.waiting() == []
