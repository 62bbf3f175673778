import json
import sys
from dataclasses import replace

import pytest

from hall.bundled import CONFIG, example_path
from hall.paper.stacks.marking import key_of
from hall.server.cluster.address import Address, parse_address
from hall.server.relay.mirror import MirroredClock
from hall.workers.examining import examine
from hall.workers.orders import Order, pack_key, unpack_examined, unpack_key
from judge.puzzles.boards.drawing import Box
from judge.puzzles.formats import dumps, load
from judge.puzzles.puzzle import Board
from judge.puzzles.reading import Original
from judge.puzzles.solver import solve
from judge.refusal import Refusal
from tests.hall.server.hall import photo


def test_the_key_of_every_genre_arrives_the_same():
    original = Original(bytes(range(256)), Box(0, 0, 1, 2))
    for path in (CONFIG / "examples").glob("*.toml"):
        board = load(path)
        solution = board.puzzle.understand(board.answer)[0]
        key = unpack_key(pack_key(dumps(Board(board.puzzle)), solution, True, original))
        assert key.template == replace(board.puzzle.template(), original=original), path.name
        assert key.solution == solution, path.name


def test_findings_arrive_the_same_and_spoilt_ones_are_refused():
    order = Order(photo(right=False), key=key_of(load(example_path("tapa")), solve))
    examined = examine(order)
    assert unpack_examined(examined.model_dump_json().encode(), order) == examined
    (seen,) = json.loads(examined.model_dump_json())["pages"][0]["puzzles"]
    spoilt = [{"doubts": [1]}, {"faults": [{}]}, {"reading": [1]}, {"straightened": "0" * 64}]
    changes = [{"finding": seen["finding"] | it} for it in spoilt]
    for change in (*changes, {"finding": None}, {"straightened": "AAAA"}, {"novelty": 1}):
        with pytest.raises(ValueError):
            unpack_examined(json.dumps({"pages": [{"puzzles": [seen | change]}]}).encode(), order)


def test_a_url_is_decoded_and_its_password_is_never_shown():
    address = parse_address("nats://me:hush%2F@[::1]:7/Juniors")
    assert address == Address("nats://[::1]:7", "juniors", "me", "hush/")
    assert "hush" not in f"{address} {address!r}"
    for url in ("nats://me:hush/x@h", "nats://me:1#hush@h", "http://me:hush@h", "me:1/hush@h", ""):
        with pytest.raises(Refusal) as refusal:
            parse_address(url)
        assert "hush" not in str(refusal.value)


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "nats", None)
    with pytest.raises(Refusal, match=r"puzzle-hall\[nats\]"):
        parse_address("nats://127.0.0.1:1")


def test_the_clock_goes_by_the_quickest_answer_until_it_jumps():
    clock = MirroredClock()
    assert clock.hear(5001, 1, 10, 10.002)
    assert not clock.hear(6010, 1, 11, 11.8)
    assert clock.at(12) == 7000
    assert clock.hear(90_000, 1, 13, 13.2)
    assert clock.at(13.1) == 90_000
