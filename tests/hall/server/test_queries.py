import json
import re

import pytest

from hall.server.routes import ROUTES
from judge.catalogue import COMMANDS
from judge.engine.actors import SERVER, Role
from judge.marking.pages import FilePage, Found
from tests.hall.server.hall import running
from tests.hall.server.returned import file_readings, to_finalise, write_event


@pytest.fixture
async def hall(tmp_path, request):
    folder = write_event(tmp_path / "event")
    async with running(folder) as hall:
        await hall.do("director", "start", round="1")
        await hall.wait(31 * 60_000)
        hall.pages = await file_readings(hall.server, folder, getattr(request, "param", ()))
        for kind, fields in to_finalise():
            await hall.do("director", kind, **fields)
        for who, team in zip(("north", "south"), hall.server.state.teams, strict=True):
            wanted = {"role": "captain", "label": who, "team": team}
            _, given = await hall.ask("director", "POST", "/api/devices", json=wanted)
            hall.tokens[who] = given["link"].split("#")[1]
        yield hall


async def trace(hall, who, entrant):
    return await hall.ask(who, "GET", f"/api/trace?round=1&entrant={entrant}")


async def test_a_captain_sees_the_teams_returned_sheets_and_queries_and_nothing_else(hall):
    nothing = await trace(hall, "north", 99)
    own, other = [
        (await trace(hall, "judge", n))[1]["items"][0]["scans"][0]["picture"] for n in (1, 3)
    ]
    no_scan = await hall.ask("north", "GET", "/api/scans/99/photo")
    assert nothing[0] == no_scan[0] == 404
    assert await trace(hall, "north", 1) == nothing
    assert await hall.ask("north", "GET", own) == no_scan
    assert (await hall.ask("north", "GET", "/api/queries"))[1]["rounds"] == []

    await hall.do("judge", "return_booklets", round="1")
    await hall.do("south", "raise_query", round="1", entrant=3, item=1, text="South's secret")
    await hall.do("north", "raise_query", round="1", entrant=1, item=1, text="Ours")
    await applied(hall, round="1", item=1, remedy="answer", entrant=3)
    assert await hall.ask("north", "GET", own) == (200, hall.pages[1])
    assert await trace(hall, "north", 3) == nothing
    assert await hall.ask("north", "GET", other) == no_scan
    (_, lists), (_, booklet) = (
        await hall.ask("north", "GET", "/api/queries"),
        await trace(hall, "north", 1),
    )
    assert [query["steps"][0]["text"] for query in lists["queries"]] == ["Ours"]
    assert booklet["score"]["total"] == "50"
    assert not re.search("South|svg", json.dumps([lists, booklet]))
    own_view = await hall.view("north")
    del own_view["change_count"]
    assert own_view == await hall.view() | {"role": "captain"}

    admitted = set()
    for route in ROUTES:
        path = re.sub(r"\{.*\}", "1", route.path)
        if (await hall.ask("north", route.method, path))[0] != 403 and (
            Role.PUBLIC not in route.roles
        ):
            admitted.add(path.removeprefix("/api/"))
    assert admitted == {
        "me",
        "feed",
        "feed/poll",
        "commands",
        "queries",
        "trace",
        "scans/1/photo",
        "scans/1/straightened",
    }
    commands = {kind for kind, it in COMMANDS.items() if Role.CAPTAIN in it.roles}
    assert commands == {"raise_query", "appeal_query", "withdraw_query"}


async def preview(hall, **wish):
    return await hall.ask("director", "POST", "/api/corrections", json=wish)


async def applied(hall, **wish):
    seq = hall.server.state.seq
    status, shown = await preview(hall, **wish)
    assert (status, hall.server.state.seq) == (200, seq), shown
    assert await hall.confirm(shown, reason="A misprint") is None
    return shown


def marks(hall):
    booklets = hall.server.state.rounds["1"].booklets
    return "".join(booklets[n].marks[1].outcome[0] for n in sorted(booklets))


async def test_an_added_answer_makes_every_equal_reading_right_and_is_traced(hall):
    assert marks(hall) == "wrwww"
    shown = await applied(hall, round="1", item=1, remedy="answer", entrant=1)
    assert marks(hall) == "rrrww"
    assert shown["warnings"] == ["Left as marked, to check by eye: South 5."]
    moves = {move["name"]: (move["total"], move["rank"]) for move in shown["moves"]}
    assert moves["South 3"] == (["10", "50"], [2, 1])
    assert moves["South 4"] == (["10", "10"], [2, 4])
    assert moves["North A"] == (["60", "100"], [1, 1])
    assert "North 2" not in moves

    (made,) = (await hall.ask("director", "GET", "/api/queries"))[1]["corrections"]
    await hall.do("director", "undo", step=made["undo"])
    assert marks(hall) == "wrwww"
    item = (await trace(hall, "judge", 3))[1]["items"][0]
    assert [step["text"] for step in item["steps"]] == [
        "Scan 3: read as wrong",
        "Correction 1: answer added, now right. A misprint",
        "Correction 1 was undone",
    ]
    assert (await hall.ask("judge", "GET", item["reading"]))[1].startswith(b"<svg")


async def test_only_what_was_previewed_is_applied(hall):
    wish = {"round": "1", "item": 1, "remedy": "answer", "entrant": 1}
    _, shown = await preview(hall, **wish)
    await applied(hall, **wish | {"remedy": "rejudge", "entrant": 3, "mark": "right"})
    fresh = await hall.confirm(shown, reason="A misprint")
    assert marks(hall) == "wrrww" and len(fresh["changes"]) == len(shown["changes"]) - 1
    for bad, cause in [
        ({"entrant": 5}, "no stored reading"),
        ({"item": 3}, "no puzzle 3"),
        ({"remedy": "rejudge"}, "names an entrant and a mark"),
        ({"remedy": "readings"}, "checking by eye: South 3, South 5"),
    ]:
        assert cause in (await preview(hall, **wish | bad))[1]["error"]


@pytest.mark.parametrize("hall", [[2]], indirect=True)
async def test_stored_readings_are_put_to_the_rules_again(hall):
    assert marks(hall) == "wwwww"
    await applied(hall, round="1", item=1, remedy="readings")
    assert marks(hall) == "wrwww"
    (made,) = (await hall.ask("judge", "GET", "/api/queries"))[1]["corrections"]
    assert made["text"].endswith("To check by eye: South 5")


async def test_a_scan_made_after_the_booklets_went_back_is_no_original(hall):
    await hall.do("judge", "return_booklets", round="1")
    await hall.do("director", "reopen_marking", round="1")
    await hall.wait(1000)
    state = hall.server.state
    right = state.rounds["1"].booklets[2].scans[2]
    altered = Found(right.reading, right.puzzle, 1, right.verdicts, rescan_of=1)
    hall.server._live.execute(FilePage(picture="0" * 64, found=(altered,)), SERVER)
    item = (await trace(hall, "judge", 1))[1]["items"][0]
    captions = [scan["caption"] for scan in item["scans"]]
    assert captions == ["The original scan", "Scanned after it went back"]
    assert item["reading"] == "/api/scans/1/reading.svg"
