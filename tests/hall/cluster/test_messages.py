import json
import sys
from dataclasses import replace

import pytest

from hall.bundled import CONFIG, example_path
from hall.cluster.address import Address, parse_address
from hall.cluster.mirror import MirroredClock
from hall.cluster.readings import pack_scanned, pack_template, unpack_scanned, unpack_template
from judge.boards.drawing import Box
from judge.formats import parse
from judge.reading import Original, SheetCode, Unreadable
from judge.refusal import Refusal
from scanner.reading import read_picture
from tests.hall.server.hall import photo


def test_the_template_of_every_genre_arrives_the_same():
    original = Original(bytes(range(256)), Box(0, 0, 1, 2))
    for path in (CONFIG / "examples").glob("*.toml"):
        template = replace(parse(path.read_text("utf-8")).puzzle.template(), original=original)
        assert unpack_template(pack_template(template)) == template, path.name


def test_a_reading_arrives_the_same_and_a_spoilt_one_is_refused():
    template = parse(example_path("tapa").read_text("utf-8")).puzzle.template()
    reading = read_picture(photo(), template)
    for scanned in (reading, Unreadable("it is blurred", SheetCode(1, 2, 3, 4, 5))):
        assert unpack_scanned(pack_scanned(scanned), template) == scanned
    whole = json.loads(pack_scanned(reading))
    (layer, site, found), *rest = whole["sites"]
    spoilt = [[layer, [99, 99], found], [layer, site, []], [layer, site, [[1, 7.0]]]]
    changes = [{"sites": [it, *rest]} for it in spoilt] + [{"sites": rest}]
    for change in (*changes, {"straightened": "AAAA"}, {"verdict": "correct"}):
        with pytest.raises(ValueError):
            unpack_scanned(json.dumps(whole | change).encode(), template)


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
