import asyncio
import ssl
import sys
from datetime import UTC, datetime

import cv2
import numpy as np
import pytest

from hall.server import serve
from hall.server.access.authority import OwnTls
from judge.refusal import Refusal
from scanner.station.link import Link
from scanner.station.streamer import Streamer
from tests.hall.server.filmed import PATIENCE_S, desk
from tests.hall.server.hall import make_event


async def test_the_station_films_a_desk_over_tls_until_another_camera_takes_it(
    tmp_path, monkeypatch
):
    folder, frame = make_event(tmp_path / "event"), desk().frame(0)
    film = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (1280, 720))
    pixels = cv2.imdecode(np.frombuffer(frame, np.uint8), cv2.IMREAD_COLOR)
    for _ in range(300):
        film.write(pixels)
    film.release()
    tls = OwnTls(ssl.PROTOCOL_TLS_SERVER)
    tls.renew(folder / "tls", ["127.0.0.1"], datetime.now(UTC))
    authority = folder / "tls" / "authority.pem"

    async with serve(folder, workers=1, tls=tls) as server, asyncio.timeout(PATIENCE_S):
        link = (await server.grant("station", "Webcam", [2])).link
        trusting = Link.parse(link, authority)
        with pytest.raises(Refusal, match="--certificate"):
            await Streamer(Link.parse(link.replace("sha256", "")), 2, lambda: frame, print).run()
        with pytest.raises(Refusal, match="desk 1"):
            await Streamer(trusting, 1, lambda: frame, print).run()

        said = asyncio.Queue()
        first = asyncio.create_task(Streamer(trusting, 2, lambda: frame, said.put_nowait).run())
        assert "Desk 2: The sheet is in view" in await said.get()

        options = ["--camera", "a.avi", "--desk", "2"]
        station = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "hall", "station", link, *options),
            cwd=tmp_path,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            with pytest.raises(Refusal, match="another camera"):
                await first
            while b"Desk 2: The sheet is in view" not in (line := await station.stdout.readline()):
                assert line
        finally:
            station.terminate()
            await station.communicate()


@pytest.mark.parametrize("content", [b"", b"hello", b"-----BEGIN CERTIFICATE-----\n"])
def test_a_file_that_is_no_certificate_is_named(tmp_path, content):
    (tmp_path / "a.pem").write_bytes(content)
    with pytest.raises(Refusal, match="not a certificate"):
        Link.parse("https://127.0.0.1:8000/station#token", tmp_path / "a.pem")
