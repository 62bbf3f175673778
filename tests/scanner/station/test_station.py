import asyncio
import socket
import time

import cv2
import numpy as np
import pytest

from judge.refusal import Refusal
from scanner.station import sender
from scanner.station.link import Link
from scanner.station.sender import Sender
from scanner.station.spool import Spool
from scanner.station.webcam import Webcam
from tests.hall.server.hall import HEAT, make_event, photo, running


def test_a_camera_gives_a_jpeg_or_says_that_it_is_missing(tmp_path):
    film = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (64, 48))
    for _ in range(500):
        film.write(np.full((48, 64, 3), 200, np.uint8))
    film.release()
    webcam = Webcam(str(tmp_path / "a.avi"))
    picture = webcam.photo()
    webcam.close()
    assert cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_GRAYSCALE).shape == (48, 64)
    with pytest.raises(Refusal, match="no picture"):
        Webcam(str(tmp_path / "none.avi"))


@pytest.mark.parametrize("text", ["", "http://hall/station", "ftp://hall/#t", "http://hall:x/#t"])
def test_a_broken_link_is_explained(text):
    with pytest.raises(Refusal, match="looks like"):
        Link.parse(text)


async def test_scans_wait_on_disk_for_the_server_and_are_sent_once(tmp_path, monkeypatch):
    monkeypatch.setattr(sender, "RETRY_S", 0.05)
    folder = make_event(tmp_path / "event")
    async with running(folder) as hall:
        await hall.start()
        await hall.hand()
        link = Link.parse((await hall.server.grant("station", "Scanner")).link)
        picture = photo(hall.server.state.sheet_code(1, 1))
    hall.time.ms += 50_000  # The picture ages by the real clock, so the event's must move too.
    assert Spool(tmp_path / "spool").add(picture, "a.jpg", time.time(), None)

    spool, said = Spool(tmp_path / "spool"), asyncio.Queue()
    with socket.socket() as proxy:  # It never listens, so a station that used it would fail.
        proxy.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ws_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        sending = asyncio.create_task(Sender(link, spool, said.put_nowait).run())
        async with asyncio.timeout(60):
            assert "No connection" in await said.get()
            async with running(folder, hall.time, hall.tokens, port=hall.server.port) as hall:
                assert [await said.get(), await said.get()] == ["Connected.", "a.jpg: read"]
                assert not spool.add(picture, "copy of a.jpg", time.time(), None)
                assert spool.waiting() == [] and len(hall.server.state.scans) == 1

                spool.add(photo(seed=2), "ahead.jpg", time.time(), 3)
                assert "ahead.jpg: waiting" in await said.get()
                spool.add(photo(seed=3), "passes.jpg", time.time(), 1)
                assert await said.get() == "passes.jpg: read"
                await hall.hand(3)
                assert await said.get() == "ahead.jpg: read"
                assert len(hall.server.state.lane(HEAT, 3).open_attempt.scans) == 1

                spool.add(b"early", "b.jpg", time.time() - 61, 2)
                assert "no hand up" in await said.get()
                assert [it.read_bytes() for it in tmp_path.glob("spool/refused/*")] == [b"early"]

                await hall.server.grant("station", "Scanner")
                with pytest.raises(Refusal, match="new one"):
                    await sending
