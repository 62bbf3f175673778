"""The first laptop and the spare, both switched on."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest

from hall.log.ledger import read_state
from hall.log.store import Log
from hall.server import serve
from hall.server.takeover import Takeover
from judge.refusal import Refusal
from scanner.station import CLAIM
from scanner.station.link import Link
from tests.hall.folder.backup.steps import hall
from tests.hall.server.hall import HEAT, Hall, make_event
from tests.hall.server.test_command_line import links


@asynccontextmanager
async def served(folder, insist=False):
    takeover = Takeover(folder, insist)
    async with (
        serve(folder, workers=0, takeover=takeover) as server,
        aiohttp.ClientSession(server.url) as session,
    ):
        takeover.note_address(server.url, server.slip_url)
        yield Hall(server, session, None, {}), takeover


def kinds(folder):
    with Log(folder / "events.db") as log:
        return [it.event.kind for it in log.records()]


@pytest.fixture
async def copies(tmp_path):
    """The first server is down as the spare starts, so the spare cannot tell it."""
    first, spare = make_event(tmp_path / "first"), tmp_path / "spare"
    async with served(first) as (laptop, takeover):
        tokens = {it: (await laptop.server.grant(it, it)).token for it in ("director", "station")}
        takeover.note_address("", "")
    shutil.copytree(first, spare)
    return first, spare, tokens


def test_the_spare_waits_for_the_first_to_stop_or_is_told_to_stop_it(tmp_path):
    first, spare = make_event(tmp_path / "first"), tmp_path / "spare"

    def start(folder, *more):
        line = [sys.executable, "-m", "hall", "serve", folder, "--host=127.0.0.1", "--port=0"]
        line += ["--staff-port=0", "--workers=1", "--json", *more]
        return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    running = [start(first)]
    try:
        links(running[0].stdout)
        hall("backup", first, spare)
        status, said = hall("serve", spare, "--host=127.0.0.1", "--port=0")
        assert status == 1 and "is still being served at" in said
        assert hall("backup", first, spare)[0] == 0

        running.append(start(spare, "--take-over"))
        assert "has taken over" in running[0].communicate(timeout=120)[1]
        assert set(links(running[1].stdout)) == {"public"}
    finally:
        for server in running:
            server.kill()
            server.communicate()
    assert (kinds(first)[-1], kinds(spare)[-1]) == ("stand_down", "take_over")


async def test_a_device_that_has_met_the_spare_stops_the_first(copies):
    first, spare, tokens = copies
    async with served(spare) as (new, _), served(first) as (old, takeover):
        new.tokens = old.tokens = tokens
        async with new.session.get("/api/server") as answer:
            claim = answer.headers[CLAIM]
        forged = {CLAIM: f"9{claim}"}
        assert (await old.ask("director", "GET", "/api/me", forged))[0] == 200

        headers = {CLAIM: claim, "Idempotency-Key": "tap"}
        tap = {"kind": "start", "heat": HEAT}
        assert (await old.ask("director", "POST", "/api/commands", headers, json=tap))[0] == 503
        assert takeover.replaced.is_set() and (await old.send("director", **tap))[0] == 503
        assert (await new.ask("director", "POST", "/api/commands", headers, json=tap))[0] == 200
    assert [read_state(it).heats[HEAT].phase for it in (first, spare)] == ["ready", "running"]

    with pytest.raises(Refusal, match="has taken over"):
        async with served(first):
            pass
    async with served(first, insist=True) as (old, _):
        assert old.server.state.serving.term > read_state(spare).serving.term


async def test_a_station_tells_the_first_of_the_spare(copies):
    first, spare, tokens = copies
    async with served(spare) as (new, _), served(first) as (old, takeover):
        link = Link.parse(f"{new.server.url}/station#{tokens['station']}")
        async with link.connect("/api/station"):
            link.address = old.server.url.removeprefix("http://")
        with pytest.raises(Exception, match="503"):
            async with asyncio.timeout(60), link.connect("/api/station"):
                pass
        assert takeover.replaced.is_set()


async def test_a_copy_takes_over_once_and_a_restart_does_not(copies):
    first, spare, _ = copies
    for folder in (first, spare, spare):
        async with served(folder):
            pass
    assert [kinds(it).count("take_over") for it in (first, spare)] == [0, 1]
