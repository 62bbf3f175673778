import asyncio
import json
import re
from contextlib import asynccontextmanager

import aiohttp
import nats

from hall.server.cluster import mirror
from hall.server.cluster.address import parse_address
from hall.server.cluster.link import meanwhile
from hall.server.spectators.routes import serve_public
from tests.benchmarks.cluster import until
from tests.hall.server.hall import make_event, photo, running


@asynccontextmanager
async def relaying(broker, name="main"):
    copy = mirror.NatsMirror(parse_address(broker.url("relay", name)))
    async with (
        serve_public(copy.public, "127.0.0.1", 0) as port,
        meanwhile(copy.run()),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
    ):
        yield copy, session


async def as_relay(broker, **options):
    return await nats.connect(broker.url("relay").rpartition("/")[0], **options)


async def test_a_relay_drops_its_screens_without_the_server_and_catches_up(
    broker, tmp_path, monkeypatch
):
    folder, address = make_event(tmp_path / "event"), parse_address(broker.url("server"))
    async with relaying(broker) as (copy, session):
        assert (await session.get("/healthz")).status == 503
        async with running(folder, nats=address) as hall:
            await until(copy.current, "the relay")
            socket = await session.ws_connect("/feed")
            snapshot = await socket.receive_json()
            assert snapshot["view"] == await hall.view()
            bulletin = await (await session.get("/api/bulletin")).json()
            assert (200, bulletin) == await hall.ask(None, "GET", "/api/bulletin")
        with monkeypatch.context() as hasty:
            hasty.setattr(mirror, "CURRENT_S", 0.3)
            async with asyncio.timeout(30):
                async for _ in socket:
                    pass
            assert (await session.get("/api/bulletin")).status == 503
        async with running(folder, hall.time, hall.tokens, nats=address) as hall:
            await hall.do("director", "announce", text="Back")
            await until(lambda: copy.public.view()["show"]["announcement"], "the news")


async def on_the_wire(broker, folder, name, right):
    """Each different thing that a relay may hear from a raised hand to just before its verdict."""
    heard, tap = set(), await as_relay(broker)

    async def note(message):
        if message.data.startswith(b"{"):  # Without the run's name and the clock.
            said = json.loads(message.data) | {"server": "", "now": 0}
            heard.add(json.dumps(said))
        elif message.data:
            heard.add(message.data)

    address = parse_address(broker.url("server", name))
    async with running(make_event(folder / name), nats=address) as hall:
        await hall.start()
        await hall.hand()
        await asyncio.sleep(1.1)  # Views move to the new time once a second.
        await tap.subscribe(f"hall.{name}.public.>", cb=note)
        await tap.flush()
        async with relaying(broker, name) as (copy, _):
            await until(copy.current, "the relay")
            await hall.upload(photo(right=right), competitor=1)
            if not right:
                await hall.do("judge", "decide_sheet", attempt=1, correct=False)
            secret = await hall.view("judge")
            await asyncio.sleep(0.7)
    await tap.close()
    return secret, heard


async def test_two_runs_that_differ_in_a_verdict_sound_the_same_to_a_relay(broker, tmp_path):
    photo(), photo(right=False)
    (secret, wire), (other_secret, other_wire) = await asyncio.gather(
        on_the_wire(broker, tmp_path, "one", True), on_the_wire(broker, tmp_path, "two", False)
    )
    assert secret != other_secret
    assert wire == other_wire
    assert len(wire) == 4  # The news, the latest, one view and one bulletin: no change at all.


async def test_the_documented_relay_user_has_no_right_to_scans(broker):
    refused = []

    async def note(error):
        refused.append(re.search(r'"(.*?)"', str(error))[1])

    client = await as_relay(broker, error_cb=note)
    hearing = [">", "hall.>", "hall.main.scans.>", "_inbox.>"]
    saying = ["hall.main.scans.here", "hall.main.public.news", "$JS.API.STREAM.NAMES"]
    for subject in ("hall.main.public.>", *hearing):
        await client.subscribe(subject)
    for subject in saying:
        await client.publish(subject)
    await until(lambda: len(refused) >= 7, "the refusals")
    await client.close()
    assert refused == [it.lower() for it in hearing + saying]
