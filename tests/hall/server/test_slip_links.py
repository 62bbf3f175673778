import asyncio
import json
import re

import pypdfium2
import pytest
import zxingcpp
from click.testing import CliRunner

from hall.cli import main
from hall.folder.slip_links import KEY_FILE
from hall.log.pictures import Pictures
from hall.server import limits
from hall.server.takeover import SERVER_FILE, Note
from judge.engine.actors import SERVER
from judge.marking.pages import FilePage, Found
from tests.hall.server import rules
from tests.hall.server.hall import running
from tests.hall.server.returned import file_readings, to_finalise, write_event

URL = "https://192.168.1.5:8000"


@pytest.fixture
async def hall(tmp_path):
    async with running(folder := write_event(tmp_path / "event")) as hall:
        await hall.do("director", "start", round="1")
        await hall.wait(31 * 60_000)
        hall.folder, hall.pages = folder, await file_readings(hall.server, folder)
        for kind, fields in to_finalise():
            await hall.do("director", kind, **fields)
        yield hall


def run(*words):
    result = CliRunner().invoke(main, [*map(str, words)])
    assert result.exit_code == 0, result.output
    return result.output


def text_of(path):
    pages = pypdfium2.PdfDocument(path)
    return " ".join(" ".join(it.get_textpage().get_text_range() for it in pages).split())


def printed_link(hall, number):
    """As a phone reads it from the slip that `hall print` makes beside the server."""
    (hall.folder / SERVER_FILE).write_text(Note(slip_url=URL).model_dump_json(), "utf-8")
    path = hall.folder / "slip.pdf"
    hall.said = run(
        "print", hall.folder, "--slips", "--round", 1, "--competitor", number, "-o", path
    )
    [code] = zxingcpp.read_barcodes(pypdfium2.PdfDocument(path)[0].render(scale=2).to_pil())
    return code.text


async def holder(hall, link):
    hall.server._live.grant_slip_links()  # As it does each second.
    hall.tokens["phone"] = link.split("#")[1]
    return (await hall.ask("phone", "GET", "/api/me"))[1].get("label")


async def test_a_slips_link_stays_the_same_until_it_is_replaced_and_is_stored_nowhere(hall):
    devices = (await hall.view("director"))["devices"]
    link = printed_link(hall, 1)
    assert link.startswith(f"{URL}/competitor#")
    assert "made its own certificate" in text_of(hall.folder / "slip.pdf")
    assert await holder(hall, link) == "North 1"
    assert printed_link(hall, 1) == link
    for file in hall.folder.rglob("*"):
        assert file.is_dir() or hall.tokens["phone"].encode() not in file.read_bytes()
    view = await hall.view("director")
    assert [it["id"] for it in view["devices"]] == [it["id"] for it in devices]
    assert sum("score slips" in it["text"] for it in view["history"]) == 1

    other = printed_link(hall, 3)
    await rules.link_competitor(hall, "new", 1)
    assert await holder(hall, link) is None
    assert printed_link(hall, 1).endswith("#" + hall.tokens["new"])
    assert await holder(hall, other) == "South 3"

    (hall.folder / KEY_FILE).unlink()
    fresh = printed_link(hall, 3)
    assert "was lost" in hall.said
    assert (await holder(hall, other), await holder(hall, fresh)) == (None, "South 3")
    assert printed_link(hall, 3) == fresh


async def test_a_competitor_sees_only_their_own_returned_pages(hall):
    await rules.link_competitor(hall, "one", 1)

    async def get(path):
        return await hall.ask("one", "GET", f"/api/{path}")

    nothing, no_scan = await get("trace?round=1&entrant=99"), await get("scans/99/photo")
    assert nothing[0] == no_scan[0] == 404
    assert (await get("trace?round=1&entrant=1"), await get("scans/1/photo")) == (nothing, no_scan)
    assert (await get("queries"))[1]["rounds"] == []

    await hall.do("judge", "return_booklets", round="1")
    await hall.do("judge", "raise_query", round="1", entrant=2, item=1, text="A team-mate's")
    assert await get("scans/1/photo") == (200, hall.pages[1])
    for other in (2, 3, 60_001):
        assert await get(f"trace?round=1&entrant={other}") == nothing
        assert await get(f"scans/{other}/photo") == await get(f"scans/{other}/straightened")
        assert await get(f"scans/{other}/photo") == no_scan
    (_, lists), (_, booklet) = await get("queries"), await get("trace?round=1&entrant=1")
    assert booklet["score"]["total"] == "10"
    assert not re.search("South|North [2A]|team-mate|svg", json.dumps([lists, booklet]))

    await hall.do("director", "reopen_marking", round="1")
    state = hall.server.state
    second = state.rounds["1"].plan.items[1].puzzle
    found = tuple(Found("", second, entrant, ("correct",)) for entrant in (1, 3))
    picture = Pictures(hall.folder / "pictures").put(hall.pages[1] + b"shared")
    hall.server._live.execute(FilePage(picture=picture, found=found), SERVER)
    own, _ = state.filed(picture)
    assert (await hall.ask("judge", "GET", f"/api/scans/{own.number}/photo"))[0] == 200
    assert "someone else's" in (await get(f"scans/{own.number}/photo"))[1]["error"]


async def test_a_competitor_queries_unless_there_is_a_captain(hall):
    await rules.link_competitor(hall, "one", 1)
    await hall.do("judge", "return_booklets", round="1")
    about = {"round": "1", "text": "It is right"}
    assert "not yours" in (await hall.send("one", "raise_query", entrant=2, **about))[1]["error"]
    await hall.do("one", "raise_query", entrant=1, item=1, **about)
    await hall.do("judge", "answer_query", query=1, agree=False, text="It is not")
    await hall.do("one", "appeal_query", query=1, text="Look again")
    await hall.server.grant("captain", "North", team=hall.server.state.competitors[1].team)
    assert not (await hall.ask("one", "GET", "/api/queries"))[1]["may_query"]
    for kind, fields in (
        ("raise_query", {"entrant": 1, **about}),
        ("withdraw_query", {"query": 1}),
    ):
        assert "through your captain" in (await hall.send("one", kind, **fields))[1]["error"]


async def test_competitors_take_turns_and_staff_do_not_wait_for_them(hall, monkeypatch):
    turns, real = [], limits.Turns.turn
    monkeypatch.setattr(limits.Turns, "turn", lambda self: turns.append(self) or real(self))
    await rules.link_competitor(hall, "one", 1)
    await hall.ask("one", "GET", "/api/queries")
    async with turns[0].turn():
        waiting = asyncio.create_task(hall.ask("one", "GET", "/api/queries"))
        while len(turns) < 3:
            assert (await hall.ask("judge", "GET", "/api/queries"))[0] == 200
        assert (await hall.ask("judge", "GET", "/api/queries"))[0] == 200
        assert not waiting.done()
    assert (await waiting)[0] == 200


async def test_the_export_gives_each_person_their_own_pages(hall):
    run("export", hall.folder, "--returned")
    files = sorted((hall.folder / "returned").iterdir())
    assert [it.name for it in files[::2]] == ["1-North-1.pdf", "3-South-3.pdf", "5-South-5.pdf"]
    assert "1: right, 40 of 40 points" in text_of(files[1])
    for number, file in enumerate(files, 1):
        held = [n for n, jpeg in hall.pages.items() if jpeg in file.read_bytes()]
        assert held == [number] * (number in hall.pages)
