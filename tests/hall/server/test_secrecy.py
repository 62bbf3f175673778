import shutil

from tests.hall.server.hall import HEAT, photo, running


async def heard(socket):
    """Everything sent so far, but for clock readings."""
    await socket.send_json({"type": "ping", "sent": 1})
    messages = []
    while (message := await socket.receive_json()).get("sent") != 1:
        if message["type"] != "clock":
            messages.append(message)
    return messages


async def one_minute(folder, right):
    async with running(folder) as hall:
        await hall.start()
        sockets = {who: await hall.connect(who) for who in (None, "proctor", "station", "judge")}
        await hall.hand()
        wire = {"upload": await hall.upload(photo(right=right), competitor=1)}
        if not right:
            await hall.do("judge", "decide_sheet", attempt=1, correct=False)
        await hall.wait(59_999)
        await hall.hand(2)
        wire["refusal"] = await hall.send("proctor", "raise_hand", heat=HEAT, competitor=1)
        wire["late"] = [await hall.view(who) for who in (None, "proctor")]
        return wire | {who: await heard(socket) for who, socket in sockets.items()}


async def test_two_runs_that_differ_in_an_unreleased_verdict_sound_the_same(folder):
    other = shutil.copytree(folder, folder.with_name("other"))
    right, wrong = await one_minute(folder, True), await one_minute(other, False)
    assert right.pop("judge") != wrong.pop("judge")
    assert right == wrong
    assert [message["seq"] for message in right[None]] == [0, 1, 2]


async def test_judges_see_nothing_of_sealed_puzzles_or_of_other_desks(hall):
    hall.tokens["other"] = (await hall.server.grant("judge", "Desk 2", [2])).token
    await hall.do("director", "start_heat", heat=HEAT, countdown_ms=0)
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
