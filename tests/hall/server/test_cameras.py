import asyncio
import hashlib
import multiprocessing

import aiohttp
import cv2
import numpy as np
import psutil
import pytest

from hall.server import limits
from hall.server.cameras import desk as desks
from hall.server.cameras import studio
from hall.workers import jobs
from hall.workers.local import Workers
from judge.puzzles.reading import Place
from judge.verdicts.progress import NEARLY, box_of
from judge.verdicts.verdict import Verdict
from scanner.station.streamer import REPLACED
from tests.hall.server.filmed import PATIENCE_S, board, camera, desk, screen
from tests.hall.server.hall import HEAT, photo


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(limits, "FRAMES_A_SECOND", 30)
    monkeypatch.setattr(studio, "_REREAD_S", 0.1)
    monkeypatch.setattr(studio, "_SEARCH_S", 0.1)
    monkeypatch.setattr(desks, "SILENCE_S", PATIENCE_S)


def clear(answer):
    return answer["state"] == "clear"


def wrong_cell():
    tapa = board("tapa")
    return next(it for it in tapa.puzzle.layers["shade"].sites if it not in tapa.answer["shade"])


async def offered(hall, attempt=1):
    status, offer = await hall.ask("proctor", "GET", f"/api/offers/{attempt}")
    assert status == 200
    return offer["frame"]


async def test_the_audience_follows_a_sheet_and_never_sees_a_later_one(hall):
    slipped = desk(extra=wrong_cell())
    async with (
        camera(hall) as phone,
        screen(hall) as audience,
        screen(hall, "commentator") as commentator,
    ):
        told = await phone.film(lambda: slipped.frame(0), clear)
        assert "Nothing is shown" in told["advice"]
        assert not audience.pictures

        await hall.start()
        await phone.film(lambda: slipped.frame(0.5), lambda _: audience.latest["progress"])
        assert audience.latest["progress"] == pytest.approx(0.5, abs=0.06)
        assert await phone.send(slipped.frame(0.6, hand=True)) == {"state": "covered", "advice": ""}

        await phone.film(lambda: slipped.frame(1), lambda _: commentator.latest["mistake"])
        box = box_of(board("tapa").puzzle.template(), Place("shade", wrong_cell()))
        assert commentator.latest["mistake"] == box
        await phone.film(lambda: slipped.frame(1), lambda _: audience.latest["progress"] == NEARLY)
        assert not any(told["mistake"] for told in audience.told)
        await hall.do("director", "show_mistakes", shown=True)
        await phone.film(lambda: slipped.frame(1), lambda _: audience.latest["mistake"] == box)
        await phone.film(lambda: desk().frame(1), lambda _: not audience.latest["mistake"])

        later = desk("slitherlink")
        await phone.film(lambda: later.frame(0), lambda it: "not the puzzle" in it["advice"])
        await asyncio.sleep(0.3)
        shown = len(audience.pictures)
        for hand in (False, True) * 3:
            assert (await phone.send(later.frame(0, hand)))["state"] == "lost"
        assert len(audience.pictures) == shown

        await hall.hand()
        await hall.do("judge", "decide_sheet", attempt=1, correct=True)
        await hall.wait(60_000)
        await phone.film(lambda: desk().frame(1), lambda it: "not the puzzle" in it["advice"])
        await phone.film(lambda: desk().frame(1), lambda _: audience.latest["puzzle"] == 1)
        assert audience.latest["progress"] is None and len(audience.pictures) == shown
        await phone.film(lambda: later.frame(0), lambda _: audience.pictures[-1][0] == 1)
    assert not hall.server.state.scans and not hall.server.state.pictures


async def test_only_a_clear_frame_from_after_the_hand_is_offered(hall):
    await hall.start()
    sheet = desk()
    async with camera(hall) as phone, screen(hall) as audience:
        await phone.film(lambda: sheet.frame(0.8), lambda _: audience.latest.get("progress"))
        await hall.hand()
        # The camera stalled: this frame was asked for before the last marks and the hand.
        late = sheet.frame(0.5)
        assert clear(await phone.send(late))
        await phone.film(lambda: late, lambda _: audience.latest["progress"] == 1)
        for _ in range(20):  # Then it froze.
            await phone.send(late)
        for _ in range(5):
            await phone.send(sheet.frame(0.9, hand=True))
        assert await offered(hall) is None

        await phone.film(lambda: sheet.frame(1), lambda _: offered(hall))
        frame = await offered(hall)
        for _ in range(10):  # What is changed after the hand does not count.
            await phone.send(sheet.frame(0.5))
        assert await offered(hall) == frame and not hall.server.state.scans

        hall.tokens["other"] = (await hall.server.grant("proctor", "Desk 2", [2])).token
        assert (await hall.ask("other", "GET", "/api/offers/1"))[0] == 404
        assert (await hall.ask("proctor", "POST", "/api/offers/1?frame=0"))[0] == 409
        for _ in range(2):
            status, answer = await hall.ask("proctor", "POST", f"/api/offers/1?frame={frame}")
            assert (status, answer["scan"], answer["readable"]) == (200, 1, True)
        assert hall.server.state.scans[1].finding.verdict is Verdict.CORRECT

        await hall.undo("proctor", "hand_raised")
        await hall.hand()
        assert await offered(hall, 1) is None and await offered(hall, 2) is None
        assert (await hall.ask("proctor", "POST", f"/api/offers/2?frame={frame}"))[0] == 409


async def test_the_first_frame_after_the_hand_is_offered_however_busy_the_reader(hall, monkeypatch):
    busy, free = asyncio.Event(), asyncio.Event()

    async def run(workers, priority, job, *args, usual=Workers.run):
        if job is not jobs.glance:
            return await usual(workers, priority, job, *args)
        busy.set()
        return await free.wait() and None

    monkeypatch.setattr(Workers, "run", run)
    await hall.start()
    sheet = desk()
    async with camera(hall) as phone:
        await phone.film(lambda: sheet.frame(0.8), lambda _: busy.is_set())
        await hall.hand()
        await phone.send(sheet.frame(0.8))  # Asked for before the hand.
        handed_in = sheet.frame(0.8)
        assert clear(await phone.send(handed_in))
        assert clear(await phone.send(sheet.frame(1)))  # Written after it.
        free.set()
        await phone.film(lambda: sheet.frame(1), lambda _: offered(hall))
        assert await offered(hall) == hashlib.sha256(handed_in).hexdigest()


@pytest.mark.parametrize(
    ("at_the_hand", "by_photo", "passes"),
    [(0.6, False, False), (0.6, True, False), (1, False, True), (None, False, False)],
)
async def test_what_is_written_under_cover_after_the_hand_does_not_pass(
    hall, at_the_hand, by_photo, passes
):
    await hall.start()
    sheet = desk(code=hall.server.state.sheet_code(1, 1))
    async with camera(hall) as phone, screen(hall) as audience:
        if at_the_hand:
            await phone.film(
                lambda: sheet.frame(at_the_hand), lambda _: audience.latest.get("progress")
            )
        await hall.wait(2000)
        await hall.hand()
        await phone.send(sheet.frame(0.6, hand=True))
        await hall.wait(45_000)
        if by_photo:
            await hall.upload(hall.photo(), competitor=1)
        else:
            await phone.film(lambda: sheet.frame(1), lambda _: offered(hall))
            await hall.ask("proctor", "POST", f"/api/offers/1?frame={await offered(hall)}")
    await hall.until(lambda: not hall.server.state.unread)
    (judged,) = (await hall.view("judge"))["sheets"]
    assert judged["needs_judge"] is not passes
    if at_the_hand is None:
        assert "well after the hand" in judged["scans"][0]["reason"]
    elif not passes:
        assert [*judged["taken"].values()] == ["2 s before the hand", "45 s after the hand"]


async def test_the_paper_as_it_was_before_the_hand_passes_nothing_alone(hall):
    await hall.start()
    sheet = desk(code=hall.server.state.sheet_code(1, 1))
    async with camera(hall) as phone, screen(hall) as audience:
        await phone.film(lambda: sheet.frame(1), lambda _: audience.latest.get("progress"))
        await hall.wait(2000)
        await hall.hand()
        await hall.wait(10_000)
        assert not (await hall.upload(b"not a picture", competitor=1))[1]["readable"]
    await hall.until(lambda: not hall.server.state.unread)
    assert hall.server.state.scans[1].verdict() is Verdict.CORRECT
    assert (await hall.view("judge"))["sheets"][0]["needs_judge"]


async def test_bad_frames_and_dead_workers_harm_nothing(hall, monkeypatch):
    monkeypatch.setattr(studio, "_AFTER_FAILURE_S", 0)
    monkeypatch.setattr(studio.Cameras, "_due", lambda *_: None)  # Frames are only followed.
    await hall.start()
    huge = cv2.imencode(".jpg", np.zeros((3100, 3100), np.uint8))[1].tobytes()
    async with camera(hall) as phone:
        for frame, cause in (
            (b"", "JPEG"),
            (b"not a picture", "JPEG"),
            (desk().frame(0)[:20_000], "cut short"),
            (huge, "megapixels"),
        ):
            told = await phone.send(frame)
            assert told["state"] == "lost" and cause in told["advice"]
        await phone.film(lambda: desk().frame(0), clear)

        workers = [psutil.Process(it.pid) for it in multiprocessing.active_children()]
        assert len(workers) == 2  # One is kept for photos.
        for worker in workers:
            worker.suspend()
        await phone.socket.send_bytes(desk().frame(0))
        await hall.hand(2)
        await hall.view("judge")
        for worker in workers:
            worker.kill()
        assert (await hall.upload(photo(), competitor=2))[1]["readable"]
        assert "cannot be used" in (await phone.socket.receive_json())["advice"]
        await phone.film(lambda: desk().frame(0), clear)

        with pytest.raises((aiohttp.WSMessageTypeError, ConnectionError)):
            await phone.send(bytes(limits.FRAME_BYTES + 1))


async def test_a_desk_has_one_camera_and_a_link_covers_its_own_desks(hall):
    hall.tokens["own"] = (await hall.server.grant("station", "Desk 2", [2])).token
    for number, status in ((1, 403), ("", 400), ("x", 400), (0, 400), ("2,3", 400)):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            async with camera(hall, number, "own"):
                pass
        assert refused.value.status == status
    async with camera(hall, 2, "own") as first, camera(hall, 2):
        assert (await first.socket.receive(PATIENCE_S)).data == REPLACED
    async with hall.session.ws_connect("/api/desks", headers=hall.headers("director")) as socket:
        lanes = hall.server.state.heat(HEAT).lanes.values()
        told = [await socket.receive_json() for _ in lanes]
        assert [it["desk"] for it in told] == sorted(lane.desk for lane in lanes)
        assert {(it["state"], it["progress"]) for it in told} == {("off", None)}
        assert await socket.receive_json() == {"type": "beat"}
