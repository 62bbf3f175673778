import re
import shutil

import pytest

from hall.server.routes import ROUTES
from tests.hall.server.hall import HEAT, photo, running

UNTRUSTED = None, "proctor", "station"
SECOND_SOLUTION = "/api/puzzles/2/solution.svg"


async def heard(socket):
    """Everything sent so far, but for what the real time or chance decides."""
    await socket.send_json({"type": "ping", "sent": 1})
    messages = []
    while (message := await socket.receive_json()).get("sent") != 1:
        if message["type"] not in ("clock", "beat"):
            message.pop("stream", None)
            messages.append(message)
    return messages


async def fetched(hall, who):
    """The answer of every route that can be read."""
    paths = [re.sub(r"\{.*\}", n, it.path) for it in ROUTES if it.method == "GET" for n in "12"]
    return {path: await hall.ask(who, "GET", path) for path in paths if path.startswith("/api")}


async def one_minute(folder, picture, right, until_ms):
    """The secrets as judges see them, and all that reaches the others from a raised hand on."""
    async with running(folder) as hall:
        await hall.start()
        await hall.do("director", "show_mistakes", shown=True)
        sockets = {who: await hall.connect(who) for who in UNTRUSTED}
        sockets["stage"] = await hall.session.ws_connect("/feed?screen=Stage")
        await hall.hand()
        wire = {"upload": await hall.upload(picture, competitor=1)}
        if not right:
            await hall.do("judge", "decide_sheet", attempt=1, correct=False)
        control = await hall.view("judge"), await hall.ask("director", "GET", SECOND_SOLUTION)
        await hall.wait(until_ms)
        await hall.hand(2)
        wire["refusal"] = await hall.send("proctor", "raise_hand", heat=HEAT, competitor=2)
        wire["late"] = [(await hall.view(who), await fetched(hall, who)) for who in UNTRUSTED]
        return control, wire | {who: await heard(socket) for who, socket in sockets.items()}


async def assert_same(one, other):
    (secret, wire), (other_secret, other_wire) = await one, await other
    assert secret != other_secret
    assert wire == other_wire
    return wire


@pytest.fixture
def twin(folder):
    return shutil.copytree(folder, folder.with_name("twin"))


async def test_two_runs_that_differ_in_an_unreleased_verdict_sound_the_same(folder, twin):
    wire = await assert_same(
        one_minute(folder, photo(), True, 59_999),
        one_minute(twin, photo(right=False), False, 59_999),
    )
    assert [message["seq"] for message in wire[None]] == [0, 1, 2]


async def test_two_runs_that_differ_in_where_a_mistake_is_sound_the_same(folder, twin):
    wire = await assert_same(
        one_minute(folder, photo(right=False), False, 61_000),
        one_minute(twin, photo(right=False, last=True), False, 61_000),
    )
    assert wire["late"][0][0]["heat"]["lanes"][0]["last"]["verdict"] == "incorrect"


async def test_two_runs_that_differ_in_a_later_puzzle_sound_the_same(folder, twin):
    later = twin / "slitherlink.toml"
    head, clues, *_ = later.read_text("utf-8").split("'''")
    mirrored = "\n".join(row[::-1] for row in clues.split("\n"))
    later.write_text(f"{head}'''{mirrored}'''\n", "utf-8")
    await assert_same(
        one_minute(folder, photo(), True, 61_000), one_minute(twin, photo(), True, 61_000)
    )


async def test_judges_see_nothing_of_sealed_puzzles_or_of_other_desks(hall):
    hall.tokens["other"] = (await hall.server.grant("judge", "Desk 2", [2])).token
    await hall.do("director", "start", heat=HEAT, countdown_ms=0)
    await hall.hand()
    await hall.upload(photo(), competitor=1)
    urls = ["/api/scans/1/photo", "/api/scans/1/overlay.svg", "/api/puzzles/1/solution.svg"]

    async def statuses(who):
        return [(await hall.ask(who, "GET", url))[0] for url in urls]

    (sheet,) = (await hall.view("judge"))["sheets"]
    assert (sheet["scans"], sheet["solution"]) == ([], None)
    assert await statuses("judge") == [403, 403, 403]
    assert await statuses("director") == [200, 200, 200]
    await hall.do("director", "open_puzzles", heat=HEAT)
    assert await statuses("judge") == [200, 200, 200]
    assert await statuses("other") == [403, 403, 200]
    assert (await hall.view("other"))["sheets"] == []
