"""A round's booklets at a station: in stacks, and under a camera."""

import asyncio
import shutil
from functools import cache

import pytest

from hall.bundled import example_path
from hall.cli import station
from hall.paper.printing.sheets import heat_sheets
from judge.marking.finalising import expected, unknown
from scanner.simulation import print_page
from scanner.station import progress
from scanner.station.link import Link
from scanner.station.sender import Sender
from scanner.station.spool import Spool
from tests.benchmarks.cluster import until
from tests.benchmarks.turning_pages import turn_through
from tests.hall.paper.stacks.paper import back_of, save_stack, scanned
from tests.hall.paper.stacks.stapled import Stapled, jpeg, write_round
from tests.hall.server.hall import running
from tests.hall.server.test_secrecy import fetched

SIZE = 1920, 1200
HEAT = """
[heats.final]
name = "Final"
puzzles = ["slitherlink.toml"]
finishers = 1
minute_s = 60
countdown_s = 0
late_tap_s = 5
outage_s = 60
"""


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    """Three pages, of one puzzle each, and a play-off."""
    folder = write_round(tmp_path_factory.mktemp("stations") / "event", ["tapa", "masyu", "lits"])
    shutil.copy(example_path("slitherlink"), folder / "slitherlink.toml")
    settings = (folder / "event.toml").read_text("utf-8")
    for phase, genre in enumerate(("masyu", "lits"), 2):
        settings = settings.replace(f'"{genre}.toml"', f'"{genre}.toml", phase = {phase}')
    (folder / "event.toml").write_text(settings + HEAT, "utf-8")
    return Stapled(folder)


@pytest.fixture
def folder(event, tmp_path):
    return shutil.copytree(event.folder, tmp_path / "event")


@cache
def untouched(event, inked=()):
    return event.booklet(1, lambda sheet: None, inked, size=SIZE)


@cache
def solved(event):
    return event.booklet(1, lambda sheet: event.answer(sheet.code.puzzle), size=SIZE)


def stands(hall, entrant=1):
    state = hall.server.state
    return [how for who, _, how in expected(state, state.rounds["1"]) if who == entrant]


def strays(hall):
    return len(unknown(hall.server.state, hall.server.state.rounds["1"]))


async def take(hall, frame, take="stand"):
    status, answer = await hall.upload(jpeg(frame), take=take)
    assert status == 200, answer
    return answer["booklet"]


async def lacking(hall, who="station"):
    view = (await hall.ask(who, "GET", "/api/scanning"))[1]
    return {it["number"]: (it["missing"], it["again"]) for it in view["round"]["booklets"]}


async def test_a_booklet_is_taken_as_it_is_turned_through(event, folder, tmp_path):
    async with running(folder) as hall:
        film = solved(event).film(rate=8)
        answers = await turn_through(hall.server, film, tmp_path / "spool", real_time=False)
        assert [it["booklet"] for it, _ in answers] == ["filed"] * 5
        assert answers[2][0]["shows"] == "Competitor 1, puzzle 2"
        assert (stands(hall), strays(hall)) == (["right"] * 3, 0)
        assert await take(hall, solved(event).frame(2)) == "filed"
        assert len(hall.server.state.scans) == 3


async def test_a_bad_take_is_asked_for_again_and_leaves_nothing(event, folder):
    booklet = solved(event)
    async with running(folder) as hall:
        bad = (
            booklet.frame(1, hand=(110, 170)),
            booklet.frame(1, hand=(165, 150)),
            booklet.frame(1, hand=(-110, 150)),
            booklet.frame(1, blur=0.7),
            booklet.turning(2, 0.3),
        )
        assert [await take(hall, it) for it in bad] == ["again"] * len(bad)
        assert not hall.server.state.scans
        assert (await lacking(hall))[1] == ([2, 3], [1])
        assert await take(hall, booklet.frame(1, hand=(-196, 150))) == "filed"
        assert await take(hall, booklet.turning(2, 0.3)) == "again"
        assert (stands(hall), strays(hall)) == (["right", "missing", "missing"], 0)
        assert (await lacking(hall))[1] == ([2, 3], [])

        assert await take(hall, untouched(event).frame(2, hand=(165, 150)), "insist") == "filed"
        assert stands(hall)[1] == "doubtful"


async def test_ink_on_a_back_reaches_a_judge_in_whatever_order_it_is_shown(event, folder):
    booklet = untouched(event, (1,))
    async with running(folder) as hall:
        for spread in (2, 2, 3, 1):
            assert await take(hall, booklet.frame(spread)) == "filed"
        assert (stands(hall), strays(hall)) == (["doubtful", "doubtful", "wrong"], 1)
        for _ in range(2):
            assert await take(hall, untouched(event, (3,)).frame(4)) == "filed"
        assert (stands(hall)[2], strays(hall)) == ("doubtful", 2)


async def test_two_runs_that_differ_in_the_answers_sound_the_same_to_a_station(
    event, folder, tmp_path
):
    async def run(folder, booklet):
        async with running(folder) as hall:
            hall.tokens["desk"] = (await hall.server.grant("station", "Desk 2", [2])).token
            wire = [
                await hall.upload(jpeg(booklet.frame(spread)), **label)
                for spread, label in ((1, {"take": "stand"}), (2, {"page": 1}))
            ]
            await hall.until(lambda: len(hall.server.state.scans) == 2)
            await until(lambda: not any(folder.glob("inbox/*")), "the inbox")
            assert list(await lacking(hall, "desk")) == [2]
            return stands(hall), (wire, await hall.view("station"), await fetched(hall, "station"))

    twin = shutil.copytree(folder, tmp_path / "twin")
    (right, wire), (wrong, other) = (
        await run(folder, solved(event)),
        await run(twin, untouched(event)),
    )
    assert (right[:2], wrong[:2]) == (["right"] * 2, ["wrong"] * 2)
    assert wire == other and wire[2]["/api/scanning"][1]["current"] == 1


async def test_a_back_stays_beside_its_front_when_two_scanners_share_a_link(event, folder):
    fronts = [print_page(event.printed.sheets(number)[0]) for number in (1, 2)]
    pages = [(scanned(fronts[0]), 1), (scanned(fronts[1]), 2), (back_of(fronts[1], False), 2)]
    async with running(folder) as hall:
        for count, (picture, source) in enumerate((*pages, (back_of(fronts[0], True), 1))):
            assert (await hall.upload(picture, source=source, page=1 + count))[0] == 200
            await until(lambda: not any(folder.glob("inbox/*")), "the inbox")
        assert (stands(hall, 1)[0], stands(hall, 2)[0]) == ("doubtful", "wrong")


async def test_a_watched_folder_takes_a_stack_and_a_play_off_sheet_alike(
    event, folder, tmp_path, monkeypatch
):
    monkeypatch.setattr(station, "_LOOK_S", 0.05)
    monkeypatch.setattr(progress, "LULL_S", 0)
    (tray := tmp_path / "tray").mkdir()
    sheets, spool, said = event.printed.sheets(3), Spool(tmp_path / "spool"), []
    first, last = (scanned(print_page(sheets[it])) for it in (0, 2))
    blank = back_of(print_page(sheets[0]), False)
    async with running(folder) as hall:
        state = hall.server.state
        await hall.do("director", "start", heat="final", countdown_ms=0)
        await hall.wait(600_000)
        await hall.do("proctor", "raise_hand", heat="final", competitor=2)
        link = Link.parse((await hall.server.grant("station", "Scanner")).link)
        telling = progress.Progress(link, spool, said.append)
        sender = Sender(link, spool, said.append, lambda *_: telling.stir())
        work = asyncio.gather(sender.run(), telling.run(), station._watch(tray, spool, None))
        await asyncio.sleep(0)
        for pages, count in (([first, blank], 1), ([first, blank, last], 2)):
            save_stack(tray / "scan.pdf", pages)
            await hall.until(lambda count=count: len(state.scans) == count)
        summary = "    No. 3 Competitor 3: missing 2\n    Not scanned: no. 1-2, 4"
        await until(lambda: any(summary in it for it in said), "the summary")

        sheet = next(
            it for it in heat_sheets(state, state.heats["final"]) if it.code.competitor == 2
        )
        hall.time.ms += 100_000  # A picture ages by the real clock.
        save_stack(
            tray / "scan.pdf", [scanned(print_page(sheet)), back_of(print_page(sheet), True)]
        )
        await until(lambda: "scan.pdf, page 1: read" in said and not spool.waiting(), "the sheet")
        work.cancel()
        assert (len(state.attempts[1].scans), len(state.scans)) == (1, 3)
        assert stands(hall, 3) == ["wrong", "missing", "wrong"]
