"""Whatever is put in a field, the refusal is in a user's words."""

import random
import re
from collections import Counter

from judge.catalogue import COMMANDS, parse_command
from judge.engine.fold import decide
from judge.refusal import Refusal
from tests.judge.chance import ABSURD, Draw
from tests.judge.contest import Contest
from tests.judge.race import DIRECTOR

TECHNICAL = re.compile(r"[a-z]_[a-z]|\w\.\d+\.\w|\w\.[a-z]+:|[Ii]nput should|[{}\[\]]|\bNone\b")


def spoilt(data):
    """With each value in turn replaced, however deep it lies."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        for value in (*ABSURD, "x" * 2000, 0.00001, *spoilt(data[key])):
            copy = data.copy()
            copy[key] = value
            yield copy


def test_no_refusal_of_any_command_speaks_of_the_program():
    contest, said = Contest(), Counter()
    for kind, command in COMMANDS.items():
        if DIRECTOR.role not in command.roles:
            continue
        rng = random.Random(kind)  # A new command does not change what the others draw.
        for _ in range(3):
            fields = Draw(rng, contest.state, contest.now, kind).command(absurd=False)
            del fields["kind"]
            for data in spoilt(fields):
                try:
                    given = parse_command({"kind": kind, **data})
                    decide(contest.state, given, DIRECTOR, contest.now)
                except Refusal as refusal:
                    said[str(refusal)] += 1
    assert [it for it in said if TECHNICAL.search(it)] == []
    assert said.keys() >= {
        "the name is missing",
        "the name may have at most 200 characters",
        "the competitor's number must be at least 1",
        "the length in minutes must be a number",
    }
