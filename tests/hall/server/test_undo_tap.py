"""Taking back a tap whose hand's number the phone never learnt."""

import pytest

from tests.hall.server.hall import HEAT


@pytest.mark.parametrize("late_ms", [-40, 0, 3_000, 20_000])
async def test_only_the_named_tap_is_undone_and_only_by_its_desk(hall, late_ms):
    await hall.start()
    hall.tokens["other"] = (await hall.server.grant("proctor", "Desk 2", [2])).token
    tap = {"heat": HEAT, "competitor": 1, "tapped_at": hall.server.now() - late_ms}
    await hall.do("proctor", "raise_hand", **tap)
    [hand] = hall.server.state.attempts.values()

    async def undo(who, **changed):
        key = {"Idempotency-Key": "undo"}
        return (await hall.ask(who, "POST", "/api/taps/undo", key, json=tap | changed))[0]

    assert await undo("other") in (403, 409)
    assert await undo("proctor", tapped_at=tap["tapped_at"] - 9_000) == 200
    assert not hand.void
    assert [await undo("proctor"), await undo("proctor")] == [200, 200]
    assert hand.void
