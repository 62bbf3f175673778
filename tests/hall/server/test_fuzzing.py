import json
from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from hall.log.ledger import read_state
from hall.server import limits
from hall.server.guard import parse_json
from hall.server.routes import ROUTES
from judge.catalogue import COMMANDS, parse_command
from judge.refusal import Refusal
from tests.hall.server import careers, fuzzing, rules
from tests.hall.server.hall import running

FIELDS = sorted({name for it in COMMANDS.values() for name in it.model_fields})
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(FIELDS) | st.text(), inner),
    max_leaves=8,
)


@st.composite
def messages(draw):
    kind = draw(st.sampled_from(sorted(COMMANDS)))
    fields = {name: draw(VALUES) for name in COMMANDS[kind].model_fields if draw(st.booleans())}
    sent, cut = json.dumps({"kind": kind, **fields}).encode(), draw(st.integers(0, 200))
    return draw(st.sampled_from([sent, sent[:cut] + draw(st.binary(max_size=4)) + sent[cut + 1 :]]))


@settings(max_examples=80)
@given(messages() | st.binary())
def test_any_bytes_give_a_command_or_a_refusal(sent):
    try:
        assert parse_command(parse_json(sent)).model_dump_json()
    except Refusal as refusal:
        assert 0 < len(str(refusal).encode()) < 1000


def test_made_up_commands_leave_a_log_that_folds_and_views_that_build():
    taken = sum((fuzzing.session(seed, 250) for seed in range(6)), Counter())
    assert len(taken) > 30 and taken["undo"] > 10


async def rough_visit(hall, dice, steps):
    """Commands, previews, odd queries and odd messages, as the director. Counts the statuses."""
    state, statuses = hall.server.state, Counter()
    routes = [it for it in ROUTES if it.path.startswith("/api/") and "print" not in it.path]
    routes = [it for it in routes if it.method != "DELETE" and "schema" not in it.path]
    names = "round entrant item scan part table name desk desks competitor age_ms at file since"
    keys = "round item remedy entrant mark preview reason key role label desks replaces team"

    def odd(words):
        usual = 1, "1", 1, "final", "judge", "void"
        chosen = dice.sample(words.split(), dice.randint(0, 4))
        return {it: dice.choice(dice.choice((usual, fuzzing.ODD))) for it in chosen}

    for step in range(steps):
        await hall.wait(dice.choice((0, 100, 20_000)))
        route = dice.choice(routes)
        method, path, body = route.method, rules.path_of(route, dice.randint(0, 3)), odd(keys)
        query = {name: str(it) for name, it in odd(names).items()}
        if step % 2:
            method, path = "POST", dice.choice(("/api/commands", "/api/commands", "/api/previews"))
            body = fuzzing.command(state, dice)
        key = {"Idempotency-Key": dice.randbytes(8).hex()}
        status, answer = await hall.ask("director", method, path, key, params=query, json=body)
        if (status, path) == (200, "/api/previews"):
            path, body = (
                "/api/confirm",
                {"preview": answer["id"]} | dice.choice(({}, {"reason": "Why"})),
            )
            status, _ = await hall.ask("director", method, path, json=body)
        elif (status, path) == (200, "/api/commands") and dice.random() < 0.3:
            path = "/api/recall"
            status, _ = await hall.recall("director", key["Idempotency-Key"])
        assert status < 500 or (status, "solution" in path) == (503, True), (path, query, body)
        statuses[status] += 1
        if step % 10 == 0:
            ping = {"type": "ping", "sent": 1} | odd("type sent trip waiting")
            async with hall.connect(None) as feed:
                await feed.send_json(ping)
            async with hall.session.ws_connect(
                "/api/station", headers=hall.headers("station")
            ) as station:
                await station.send_json(odd("competitor submission age_ms other"))
                await station.send_bytes(b"")
                assert (await station.receive_json())["status"] == 400
    return statuses


async def test_nothing_sent_to_a_server_makes_it_fail(
    tmp_path, monkeypatch, caplog, seed=8, steps=200
):
    monkeypatch.setattr(limits, "HAND_WAIT_S", 0.01)
    monkeypatch.setattr(limits, "GIVE_WAY_S", 0.01)
    folder = careers.write_careers(tmp_path / "event")
    async with running(folder) as hall:
        for step in careers.PAST[: 5 + seed % len(careers.PAST)]:
            await (
                hall.wait(step)
                if isinstance(step, int)
                else hall.do("director", step[0], **step[1])
            )
        statuses = await rough_visit(hall, Random(seed), steps)
    assert min(statuses[200], statuses[400], statuses[409]) > 5
    assert not [it for it in caplog.records if it.exc_info]
    assert read_state(folder) == hall.server.state
