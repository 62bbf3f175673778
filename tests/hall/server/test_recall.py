"""Taking back a tap whose hand's number the phone never learnt."""

import pytest

from tests.hall.server.hall import HEAT, running

OK = 200, {"ok": True}


@pytest.mark.parametrize("late_ms", [-40, 0, 3_000, 20_000])
async def test_only_the_named_tap_is_undone_and_only_by_its_own_device(hall, late_ms):
    await hall.start()
    hall.tokens["other"] = (await hall.server.grant("proctor", "Another phone")).token
    tap = {"heat": HEAT, "competitor": 1, "tapped_at": hall.server.now() - late_ms}
    await hall.do("proctor", "raise_hand", key="tap", **tap)
    [hand] = hall.server.state.attempts.values()
    assert await hall.recall("other", "tap") == await hall.recall("proctor", "never sent") == OK
    assert not hand.void
    assert await hall.recall("proctor", "tap") == OK
    assert hand.void

    await hall.hand()
    assert await hall.recall("proctor", "tap") == OK
    await hall.do("proctor", "raise_hand", key="tap", **tap)
    assert [it.void for it in hall.server.state.attempts.values()] == [True, False]


async def test_a_tap_is_recalled_after_a_restart_but_not_once_its_verdict_is_out(folder):
    async with running(folder) as hall:
        await hall.start()
        for n in (1, 2):
            await hall.do("proctor", "raise_hand", key=f"tap {n}", heat=HEAT, competitor=n)
        await hall.do("judge", "decide_sheet", attempt=2, correct=False)
    async with running(folder, hall.time, hall.tokens) as hall:
        assert await hall.recall("proctor", "tap 1") == OK
        await hall.wait(60_000)
        status, answer = await hall.recall("proctor", "tap 2")
        assert status == 409 and "only the director" in answer["error"]
        assert [it.void for it in hall.server.state.attempts.values()] == [True, False]
