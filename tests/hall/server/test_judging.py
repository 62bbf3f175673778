import asyncio
import io
import multiprocessing
import shutil
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image

from hall.server import limits
from hall.workers import local
from hall.workers.pool import Priority
from judge.refusal import Refusal
from tests.hall.server.hall import HEAT, photo, running


async def test_a_right_sheet_is_released_after_exactly_the_minute(hall):
    await hall.start()
    await hall.hand()
    answer = {"scan": 1, "readable": True, "reason": "", "competitor": 1}
    picture = photo(hall.server.state.sheet_code(1, 1))
    assert await hall.upload(picture) == (200, answer)
    assert await hall.upload(picture) == (200, answer)
    await hall.wait(59_999)
    assert (await hall.lane())["status"] == "judging"
    await hall.wait(1)
    lane = await hall.lane()
    assert (lane["status"], lane["solved"], lane["last"]["verdict"]) == ("solving", 1, "correct")


async def test_a_wrong_sheet_waits_for_a_judge_who_sees_why(hall):
    await hall.start()
    await hall.hand()
    await hall.upload(photo(right=False), competitor=1)
    await hall.wait(63_000)
    (sheet,) = (await hall.view("judge"))["sheets"]
    (scan,) = sheet["scans"]
    assert sheet["needs_judge"] and scan["verdict"] == "incorrect" and scan["faults"]

    urls = scan["photo"], scan["straightened"], scan["overlay"], sheet["solution"]
    sent, grid, overlay, solution = [(await hall.ask("judge", "GET", url))[1] for url in urls]
    assert sent == photo(right=False)
    box = fromstring(overlay).get("viewBox")
    assert box == fromstring(solution).get("viewBox")
    width, height = Image.open(io.BytesIO(grid)).size
    assert width / height == pytest.approx(float(box.split()[2]) / float(box.split()[3]), rel=0.01)

    await hall.do("judge", "decide_sheet", attempt=1, correct=False)
    assert (await hall.lane())["returns"] == [1, 0]
    (question,) = (await hall.view("director"))["questions"]
    assert question["text"] == "Finalist 1 lost 3 s waiting for late verdicts."
    await hall.do("director", **question["answers"][0]["command"])
    assert (await hall.view("director"))["questions"] == []

    # Pictures of the old answer, held up or sent again, must not stand for the new one.
    await hall.wait(5000)
    await hall.hand()
    for picture, label in ((photo(right=False), {}), (photo(seed=2), {"age_ms": 20_000})):
        _, answer = await hall.upload(picture, competitor=1, **label)
        assert not answer["readable"] and "earlier hand" in answer["reason"]
    assert (await hall.view("judge"))["sheets"][0]["scans"] == []


async def test_bad_pictures_are_answered_at_once_and_the_minute_runs_on(hall, folder, monkeypatch):
    monkeypatch.setattr(limits, "HAND_WAIT_S", 0.05)
    await hall.start()
    status, answer = await hall.upload(photo(), competitor=1)
    assert status == 425 and "no hand up" in answer["error"]
    assert not list(folder.glob("pictures/*/*"))
    await hall.hand()
    release_at = (await hall.lane())["release_at"]
    assert (await hall.upload(photo(), competitor=1, age_ms=3_600_000))[0] == 409
    assert (await hall.upload(b"", competitor=1))[0] == 400
    assert (await hall.upload(b"x", competitor="one"))[0] == 400
    _, answer = await hall.upload(b"no picture")
    assert not answer["readable"] and answer["scan"] is None
    _, answer = await hall.upload(b"no picture", competitor=1)
    lane = await hall.lane("proctor")
    assert not answer["readable"] and lane["scan"]["reason"] == answer["reason"] != ""
    assert lane["release_at"] == release_at


@pytest.mark.parametrize(
    ("since_verdict_ms", "early_ms", "cause"),
    [(30_000, 15_000, None), (30_000, 15_001, "long before"), (2000, 5000, "last hand's sheet")],
)
async def test_a_photo_ahead_of_its_tap_joins_that_hand_only(
    hall, since_verdict_ms, early_ms, cause
):
    await hall.start()
    await hall.hand()
    await hall.do("judge", "decide_sheet", attempt=1, correct=False)
    await hall.wait(60_000)
    await hall.wait(since_verdict_ms)
    upload = asyncio.create_task(hall.upload(photo(), competitor=1))
    assert not (await asyncio.wait([upload], timeout=0.5))[0]
    await hall.hand(2)
    await hall.wait(early_ms)
    await hall.hand(1)
    status, answer = await upload
    joined = [scan.attempt for scan in hall.server.state.scans.values()]
    if cause:
        assert status == 409 and cause in answer["error"] and joined == []
    else:
        assert answer["readable"] and joined == [3]


async def test_a_picture_that_hangs_its_worker_goes_to_a_judge(hall, monkeypatch):
    await hall.start()
    await hall.hand(1)
    await hall.hand(2)
    with monkeypatch.context() as patch:
        patch.setitem(local.LIMIT_S, Priority.PHOTO, 0)
        assert (await hall.upload(photo(), competitor=1))[1]["readable"]
    await hall.upload(photo(seed=2), competitor=2)
    first, second = (await hall.view("judge"))["sheets"]
    assert first["needs_judge"] and "by eye" in first["scans"][0]["reason"]
    assert second["scans"][0]["verdict"] == "correct"


async def test_a_restart_keeps_tokens_keys_deadlines_and_unread_scans(folder):
    async with running(folder) as hall:
        await hall.start()
        await hall.do("proctor", "raise_hand", key="tap", heat=HEAT, competitor=1)
        release_at = (await hall.lane())["release_at"]
        with pytest.raises(Refusal, match="already running"):
            async with running(folder):
                pass
        upload = asyncio.create_task(hall.upload(photo(), competitor=1))
        await hall.until(lambda: hall.server.state.unread)
        upload.cancel()
        copy = shutil.copytree(folder, folder.with_name("copy"), ignore=lambda *_: ["events.lock"])
    assert not multiprocessing.active_children()

    hall.time.ms += 30_000
    async with running(copy, hall.time, hall.tokens) as hall:
        assert hall.server.state.unread
        await hall.until(lambda: not hall.server.state.unread)
        await hall.do("proctor", "raise_hand", key="tap", heat=HEAT, competitor=1)
        assert (await hall.lane())["release_at"] == release_at
        await hall.wait(30_000)
        assert (await hall.lane())["solved"] == 1


async def test_after_long_down_the_director_says_whether_the_hall_played_on(folder):
    async with running(folder) as hall:
        await hall.start()
        await hall.hand()
        await hall.do("judge", "decide_sheet", attempt=1, correct=True)
    hall.time.ms += 95_000
    async with running(folder, hall.time, hall.tokens) as hall:
        heat = (await hall.view())["heat"]
        # The minute waits for as long as the time down may yet prove to have been a pause.
        assert heat["lanes"][0]["release_at"] == hall.server.now() + 60_000
        (question,) = (await hall.view("director"))["questions"]
        assert "95 s" in question["text"]
        await hall.do("director", **question["answers"][1]["command"])
        await hall.do("director", "resume", heat=HEAT)
        assert (await hall.lane())["release_at"] == hall.server.now() + 60_000


async def test_the_director_undoes_a_step_from_the_history(hall):
    await hall.start()
    await hall.hand()
    hand, start, *_ = (await hall.view("director"))["history"]
    assert (hand["why_not"], "a hand has been raised" in start["why_not"]) == ("", True)
    await hall.do("director", "undo", step=hand["step"])
    assert (await hall.lane())["status"] == "solving"


async def test_a_disk_that_takes_no_picture_is_a_reason_to_retry(hall, folder):
    await hall.start()
    await hall.hand()
    shutil.rmtree(folder / "pictures", ignore_errors=True)
    (folder / "pictures").touch()
    status, answer = await hall.upload(photo(), competitor=1)
    assert status == 507 and "not stored" in answer["error"]
    assert not hall.server.state.scans
