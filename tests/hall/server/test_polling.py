import asyncio
import json

from hall.server import limits

PING = json.dumps({"type": "ping", "sent": 7, "trip": 30})


async def poll(hall, who, **query):
    return await hall.ask(who, "GET", "/api/feed/poll" if who else "/feed/poll", params=query)


async def until(hall, who, session, kind):
    async with asyncio.timeout(30):
        while True:
            for message in (await poll(hall, who, session=session))[1]["messages"]:
                if message["type"] == kind:
                    return message


async def test_a_session_has_the_websockets_view_and_its_changes_and_can_resume(hall):
    for who in (None, "judge"):
        _, opened = await poll(hall, who)
        snapshot = opened["messages"][0]
        assert snapshot["view"] == await hall.view(who)
        await hall.do("director", "announce", text=f"For {who}")
        change = await until(hall, who, opened["session"], "change")
        assert change["seq"] == snapshot["seq"] + 1 and f"For {who}" in json.dumps(change)
        _, again = await poll(hall, who, stream=snapshot["stream"], seq=snapshot["seq"])
        assert (again["messages"][0]["type"], again["messages"][1]) == ("resumed", change)


async def test_a_ping_is_answered_and_lists_the_screen(hall):
    session = (await poll(hall, None, screen="Lobby"))[1]["session"]
    assert (await poll(hall, None, session=session, ping=PING))[0] == 204
    assert (await until(hall, None, session, "clock"))["sent"] == 7
    (screen,) = (await hall.view("director"))["screens"]
    assert (screen["name"], screen["connected"], screen["trip_ms"]) == ("Lobby", True, 50)
    for bad in ("{", '{"type": "ping", "sent": NaN}', '{"kind": "announce"}'):
        assert (await poll(hall, None, session=session, ping=bad))[0] == 400


async def test_a_session_is_only_for_its_own_token_and_ends_with_it(hall):
    session = (await poll(hall, "judge"))[1]["session"]
    for other in (None, "proctor"):
        assert (await poll(hall, other, session=session))[0] == 404
    waiting = asyncio.create_task(poll(hall, "judge", session=session))
    await hall.server.grant("judge", "judge")
    await hall.do("director", "announce", text="Not for the old link")
    assert "old link" not in str(await waiting)
    assert (await poll(hall, "judge", session=session))[0] == 401


async def test_sessions_are_limited_and_one_that_is_left_gives_up_its_place(hall, monkeypatch):
    monkeypatch.setattr(limits, "SESSION_S", 600)
    sessions = [(await poll(hall, "judge"))[1]["session"] for _ in range(limits.SOCKETS_EACH)]
    assert (await poll(hall, "judge"))[0] == 429
    monkeypatch.setattr(limits, "SESSION_S", 0)
    async with asyncio.timeout(30):
        while (await poll(hall, "judge", session=sessions[0]))[0] != 404:
            pass
    monkeypatch.setattr(limits, "SESSION_S", 600)
    assert (await poll(hall, "judge"))[0] == 200
