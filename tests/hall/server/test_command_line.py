import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import aiohttp
import pytest

from hall.log.ledger import read_state
from tests.hall.server.hall import HEAT, Hall, photo


@contextmanager
def command(*args):
    line = [sys.executable, "-m", "hall", *map(str, args)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout
        finally:
            process.kill()


def links(lines):
    found = {}
    while "public" not in found:
        row = json.loads(next(lines))
        found[row["role"]] = row["link"]
    return found


async def test_a_watched_folder_feeds_a_server_whose_links_outlive_a_kill(folder, tmp_path):
    serving = "serve", folder, "--host", "127.0.0.1", "--workers", 1, "--json", "--port"
    with command(*serving, 0) as lines:
        first = links(lines)
    url = first.pop("public").removesuffix("/screen")
    tokens = {role: link.split("#")[1] for role, link in first.items()}
    tray = tmp_path / "tray"
    tray.mkdir()
    watching = "--watch", tray, "--spool", tmp_path / "spool", "--competitor", 1

    with (
        command(*serving, url.rpartition(":")[2], "--new-link", "judge") as lines,
        command("station", first["station"], *watching) as station,
    ):
        assert set(links(lines)) == {"judge", "public"}
        async with aiohttp.ClientSession(url) as session:
            hall = Hall(None, session, None, tokens)
            assert (await hall.ask("judge", "GET", "/api/me"))[0] == 401
            await hall.do("director", "start", heat=HEAT, countdown_ms=0)
            await hall.hand()
            (tray / "Scan 1.JPG").write_bytes(photo(read_state(folder).sheet_code(1, 1)))
            assert next(line for line in station if "Scan 1" in line) == "Scan 1.JPG: read\n"
            assert (await hall.view("director"))["sheets"][0]["scans"][0]["verdict"] == "correct"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no polite signal")
def test_a_server_in_the_background_stops_cleanly_when_told(folder):
    line = [sys.executable, "-m", "hall", "serve", folder, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(
        [*line, "--workers", "1", "--json"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),  # As a shell's & does.
    ) as server:
        try:
            links(server.stdout)
            server.terminate()
            assert server.wait(30) == 0
        finally:
            server.kill()
