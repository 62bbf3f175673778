import asyncio

import aiohttp
import cv2
import numpy as np

from hall.demo.cast import play
from hall.demo.device import Device
from hall.demo.floor import Floor
from hall.demo.folder import prepare_folder
from hall.demo.tally import tally
from hall.server import serve
from tests.hall.demo.test_consoles import until


async def heard(socket, wanted):
    async with asyncio.timeout(60):
        while not wanted((await socket.receive()).data):
            assert not socket.closed


async def test_the_cameras_film_for_a_watcher_and_a_frame_serves_as_the_scan(tmp_path, monkeypatch):
    monkeypatch.setattr("hall.demo.desk._OFFER_WAIT_S", 100)  # However busy this computer is.
    monkeypatch.setattr("hall.server.cameras.desk.SILENCE_S", 100)
    script = prepare_folder(tmp_path)
    roster, event = tmp_path / "roster.csv", tmp_path / "event.toml"
    roster.write_text("".join(roster.read_text("utf-8").splitlines(True)[:2]), "utf-8")
    event.write_text(event.read_text("utf-8").replace("finishers = 3", "finishers = 1"), "utf-8")
    async with (
        serve(tmp_path, speed=20, workers=1) as server,
        aiohttp.ClientSession(server.url) as session,
    ):
        floor = Floor(server, script, 20, lambda news: None)
        token = (await server.grant("audience", "Audience")).token
        screen = Device(session, token).views()
        await anext(screen)
        desks = await session.ws_connect("/api/desks", headers={"Authorization": f"Bearer {token}"})
        playing = asyncio.create_task(play(floor))
        lane = floor.heat.lanes[1]
        try:
            await until(lambda: floor.race_ms(1) > 0)
            with server.hold():
                await heard(desks, lambda data: isinstance(data, bytes))
            await desks.close()
            await until(lambda: playing.done() or (lane.hands and not lane.hands[0].open))
            scan = next(tmp_path.rglob(f"*{lane.hands[0].scans[0].picture[4:]}*")).read_bytes()
            assert cv2.imdecode(np.frombuffer(scan, np.uint8), 0).shape == (960, 1280)
            counts = tally(floor.state, floor.heat, script)
            assert counts.scanner_wrong == counts.wrong_verdicts == 0

            await screen.aclose()
            await until(lambda: not floor.filming)
        finally:
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)
