import re
import shutil

import pytest

from hall.log.ledger import read_state
from hall.server.routes import ROUTES
from judge.catalogue import EVENTS
from tests.hall.server import returned, rules
from tests.hall.server.hall import HEAT, photo, running

UNTRUSTED = None, "proctor", "station"
SECOND_SOLUTION = "/api/puzzles/2/solution.svg"


async def heard(socket):
    """Everything sent so far."""
    await socket.send_json({"type": "ping", "sent": 1})
    messages = []
    while (message := await socket.receive_json()).get("sent") != 1:
        messages.append(message)
    return _foreseeable(messages)


def _foreseeable(messages):
    """Without what the real time or chance decides."""
    return [it | {"stream": None} for it in messages if it["type"] not in ("clock", "beat")]


async def fetched(hall, who):
    """The answer of every route that can be read."""
    paths = [re.sub(r"\{.*\}", n, it.path) for it in ROUTES if it.method == "GET" for n in "12"]
    answers = {path: await hall.ask(who, "GET", path) for path in paths if path.startswith("/api")}
    for path in ("/api/feed/poll", "/api/desks/poll"):
        status, polled = answers[path]
        if status == 200:
            answers[path] = _foreseeable(polled["messages"])
    return answers


async def undone_blindly(hall, who, spared=()):
    """The answers to guessing at steps, whose ids are easy to guess."""
    steps = [f"{kind}-{n}" for kind in EVENTS if kind not in spared for n in (1, 2)]
    return {step: await hall.send(who, "undo", step=step) for step in steps}


async def one_minute(folder, picture, right, until_ms):
    """The secrets as judges see them, and all that reaches the others from a raised hand on."""
    async with running(folder) as hall:
        await hall.start()
        await hall.do("director", "show_mistakes", shown=True)
        sockets = {who: await hall.connect(who) for who in UNTRUSTED}
        sockets["stage"] = await hall.session.ws_connect("/feed?screen=Stage")
        await hall.do("proctor", "raise_hand", key="tap", heat=HEAT, competitor=1)
        wire = {"upload": await hall.upload(picture, competitor=1)}
        if not right:
            await hall.do("judge", "decide_sheet", attempt=1, correct=True)
            await hall.undo("judge", "sheet_decided")
            await hall.do("judge", "decide_sheet", attempt=1, correct=False)
        control = await hall.view("judge"), await hall.ask("director", "GET", SECOND_SOLUTION)
        await hall.wait(until_ms)
        await hall.hand(2)
        wire["refusal"] = await hall.send("proctor", "raise_hand", heat=HEAT, competitor=2)
        wire["guesses"] = await undone_blindly(hall, "proctor", spared=["hand_raised"])
        wire["late"] = [(await hall.view(who), await fetched(hall, who)) for who in UNTRUSTED]
        wire["undo"] = await hall.send("proctor", "undo", step="hand_raised-1")
        wire["recall"] = await hall.recall("proctor", "tap")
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
    assert [message["seq"] for message in wire[None]] == [0, 1, 2, 3]
    assert len({str(it) for it in wire["guesses"].values()}) == 1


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


async def frozen_round(folder, mark):
    """The standings as the director sees them, and all that reaches those who must wait."""
    async with running(folder) as hall:
        await rules.sign_in_everyone(hall)
        await hall.do("director", "freeze_standings")
        await hall.do("director", "start", round="1")
        await hall.wait(31 * 60_000)
        waiting = *UNTRUSTED, "captain", "audience", "commentator"
        sockets = {who: await hall.connect(who) for who in waiting}
        await hall.do("judge", "enter_marks", round="1", entrant=3, marks={1: mark, 2: mark})
        if mark == "right":
            await hall.do("judge", "decide_mark", round="1", entrant=4, item=1, mark=mark)
            assert (await hall.preview("reveal_standings"))[0] == 200
            assert (await hall.preview("undo", step="freeze_standings-1"))[0] == 200
        await hall.do("director", "announce", text="The results come at six.")
        wire = {"guesses": await undone_blindly(hall, "proctor")}
        wire["late"] = [(await hall.view(who), await fetched(hall, who)) for who in waiting]
        control = await hall.ask("director", "GET", "/api/standings/unfrozen")
        return control, wire | {who: await heard(socket) for who, socket in sockets.items()}


async def test_two_runs_that_differ_behind_a_freeze_sound_the_same(tmp_path):
    folder = returned.write_event(tmp_path / "event")
    twin = shutil.copytree(folder, tmp_path / "twin")
    await assert_same(frozen_round(folder, "right"), frozen_round(twin, "wrong"))


async def others_marks(folder, mark):
    """The judges' view of a rival's booklet, and all that one competitor can fetch in a freeze."""
    async with running(folder) as hall:
        await rules.sign_in_everyone(hall)
        await hall.do("director", "freeze_standings")
        await hall.do("director", "start", round="1")
        await hall.wait(31 * 60_000)
        for entrant in returned.NAMES:
            marks = dict.fromkeys((1, 2), mark) if entrant > 1 else {1: "wrong", 2: "right"}
            await hall.do("judge", "enter_marks", round="1", entrant=entrant, marks=marks)
        await hall.do("director", "finalise_round", round="1")
        await hall.do("judge", "return_booklets", round="1")
        paths = [f"/api/trace?round=1&entrant={n}" for n in (1, 2)]
        traces = [await hall.ask("competitor", "GET", it) for it in paths]
        assert [status for status, _ in traces] == [200, 404]
        return await hall.ask("judge", "GET", paths[1]), [traces, await fetched(hall, "competitor")]


async def test_a_competitor_learns_nothing_of_the_others_marks_behind_a_freeze(tmp_path):
    folder = returned.write_event(tmp_path / "event")
    twin = shutil.copytree(folder, tmp_path / "twin")
    await assert_same(others_marks(folder, "right"), others_marks(twin, "wrong"))


async def test_a_preview_leaves_no_trace(hall, folder):
    await hall.start()
    await hall.hand()
    await hall.do("judge", "decide_sheet", attempt=1, correct=True)
    async with hall.connect(None) as socket:
        await heard(socket)
        for kind, fields in (("end", {"heat": HEAT}), ("undo", {"step": "sheet_decided-1"})):
            assert (await hall.preview(kind, **fields))[1]["told"]
        assert await heard(socket) == []
    assert read_state(folder) == hall.server.state


async def test_the_director_alone_has_the_history(hall):
    await rules.sign_in_everyone(hall)
    assert {who for who in (None, *rules.DEVICES) if "history" in await hall.view(who)} == {
        "director"
    }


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
