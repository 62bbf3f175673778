"""What a device sends is applied or put before the director. It is never dropped."""

import random
import uuid
from collections import Counter

from judge.catalogue import COMMANDS, parse_command
from judge.engine.actors import Actor, Forbidden, Role
from judge.engine.fold import decide
from judge.engine.referrals import ApplyReferral, DismissReferral
from judge.refusal import Needless, Refusal
from judge.results.standings import results
from tests.hall.log.test_any_command import Walk
from tests.hall.server.hall import HEAT, photo, running
from tests.judge.chance import Draw
from tests.judge.race import DIRECTOR, digest

STAFF = Role.PROCTOR, Role.JUDGE, Role.STATION, Role.CAPTAIN


async def questions(hall):
    return (await hall.view("director"))["questions"]


async def answer(hall, label):
    choices = (it for each in await questions(hall) for it in each["answers"])
    command = next(it["command"] for it in choices if it["label"] == label)
    status, shown = await hall.preview(**command)
    assert status == 200 and await hall.confirm(shown) is None
    return shown


async def solve(hall, *competitors):
    for competitor in competitors:
        await hall.hand(competitor)
        await hall.do(
            "judge", "decide_sheet", attempt=len(hall.server.state.attempts), correct=True
        )
        await hall.wait(1000)
    for ms in [60_000 - 1000 * len(competitors), *[1000] * len(competitors)]:
        await hall.wait(ms)


async def test_a_tap_that_comes_after_the_end_can_still_win(hall):
    await hall.start()
    await solve(hall, 1, 2, 3, 4)
    tap = {"heat": HEAT, "competitor": 4, "puzzle": 2, "tapped_at": hall.server.now()}
    await hall.wait(1000)
    await solve(hall, 1, 2, 3)
    assert (await hall.view())["heat"]["settled"]

    key = uuid.uuid4().hex
    for _ in range(2):
        status, said = await hall.send("proctor", "raise_hand", key, **tap)
        assert status == 409 and "The director has it" in said["error"]
    heat = (await hall.view())["heat"]
    assert not heat["settled"] and all(lane["provisional"] for lane in heat["lanes"])
    (asked,) = await questions(hall)
    assert "proctor sent a raised hand for" in asked["text"] and "at 4:24" in asked["text"]

    await answer(hall, "Count it")
    await hall.undo("director", "hand_raised")
    assert await questions(hall) == [asked]
    await answer(hall, "Count it")
    await hall.do("judge", "decide_sheet", attempt=len(hall.server.state.attempts), correct=True)
    heat = (await hall.view())["heat"]
    assert heat["settled"] and [lane["place"] for lane in heat["lanes"][:4]] == [2, 3, 4, 1]


async def test_a_tap_and_photo_from_a_pause_that_the_phone_never_heard_of(folder):
    async with running(folder) as hall:
        await hall.start()
        await hall.do("director", "pause", heat=HEAT)
        await hall.wait(3000)
        tap = {"heat": HEAT, "competitor": 1, "puzzle": 1, "tapped_at": hall.server.now()}
        await hall.wait(20_000)
        await hall.do("director", "resume", heat=HEAT)
        assert (await hall.send("proctor", "raise_hand", **tap))[0] == 409
        picture = hall.photo()
        for _ in range(2):
            assert (await hall.upload(picture, "proctor", competitor=1, age_ms=18_000))[0] == 409
        assert (await hall.lane("proctor"))["referred"]
    async with running(folder, hall.time, hall.tokens) as hall:
        _, of_photo = await questions(hall)
        assert await hall.ask("director", "GET", of_photo["picture"]) == (200, picture)
        await answer(hall, "Count it")
        assert await questions(hall) == []
        await hall.until(lambda: not hall.server.state.unread)
        await hall.wait(59_999)
        assert (await hall.lane())["solved"] == 0
        await hall.wait(1)
        assert (await hall.lane())["solved"] == 1


async def test_a_proctor_takes_back_a_tap_that_was_referred(hall):
    await hall.start()
    await hall.do("director", "pause", heat=HEAT)
    await hall.send("proctor", "raise_hand", heat=HEAT, competitor=1, tapped_at=hall.server.now())
    await hall.do("proctor", "undo", step=(await hall.lane("proctor"))["undo"])
    assert await questions(hall) == []


async def test_a_photo_that_was_held_up_and_names_nobody_is_kept(hall):
    await hall.start()
    assert not (await hall.upload(photo()))[1]["readable"]
    assert await questions(hall) == []
    for _ in range(2):
        assert not (await hall.upload(photo(), age_ms=30_000))[1]["readable"]
    (asked,) = await questions(hall)
    assert await hall.ask("director", "GET", asked["picture"]) == (200, photo())
    assert [it["label"] for it in asked["answers"]] == ["Dismiss it"]


async def test_a_photo_that_contradicts_a_verdict_after_its_release(hall):
    await hall.start()
    await solve(hall, 1)
    await hall.upload(hall.photo(right=False), competitor=1, submission=1, age_ms=55_000)
    (asked,) = await questions(hall)
    assert "was accepted before this picture was read" in asked["text"]
    assert "the scanner finds it incorrect" in asked["text"]


def test_every_kind_of_command_that_was_held_up_and_is_refused(tmp_path):
    """Unless it is forbidden or changes nothing, it holds up the result that it names."""
    kinds = {kind for kind, it in COMMANDS.items() if it.roles & {*STAFF}} - {"refer_picture"}
    referred, rng = set(), random.Random(0)
    for seed in 2, 3:
        (folder := tmp_path / str(seed)).mkdir()
        walk = Walk(folder, seed, Counter([("appeal_query", True)]))  # No query is open.
        state = walk.state
        team = state.competitors[2].team
        walk.send("grant_access", role="captain", label="North", team=team, token_hash=digest(1))
        if seed == 2:
            assert not results(state).rounds[0].provisional
        for kind in sorted(kinds) * 12:
            role = next(it for it in STAFF if it in COMMANDS[kind].roles)
            actor = state.grants[1].actor if role is Role.CAPTAIN else Actor(role, "A device")
            try:
                command = parse_command(Draw(rng, state, walk.now, kind).command(False))
            except Refusal:
                continue
            try:
                decide(state, command, actor, walk.now)
                continue
            except (Forbidden, Needless):
                continue
            except Refusal as refusal:
                cause = refusal.cause
            before = set(state.referrals)
            try:
                walk.ledger.execute(command, actor, referring=True)
            except Refusal as refusal:
                told = refusal.cause
            if not (new := set(state.referrals) - before):
                heat = state.heats.get(getattr(command, "heat", ""))
                assert heat and heat.started_at is None, (command, told)
                continue
            referral = state.referrals[new.pop()]
            assert "The director has it" in told and cause in referral.of.text
            assert "_" not in referral.of.text.replace(cause, "")
            for column in results(state).rounds:
                assert column.provisional or column.id != referral.of.round
            try:
                decide(state, ApplyReferral(referral=referral.number), DIRECTOR, walk.now)
            except Refusal as refusal:
                assert "nothing in it" not in refusal.cause
            walk.ledger.execute(DismissReferral(referral=referral.number), DIRECTOR)
            referred.add(kind)
        walk.ledger.close()
    assert kinds - referred == set()
