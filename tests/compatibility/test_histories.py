"""Logs of format 1 give, after each command, the state that the release which wrote them gave.

Each history takes the recorded event up to some point, and goes on with random commands.
"""

import json
import lzma

import pytest

from hall.log.rows import Row, to_record
from hall.log.upcasting import Upcaster
from judge.engine.fold import apply
from judge.state import State
from tests.compatibility.conftest import FORMAT_1
from tests.compatibility.record import stored_rows
from tests.compatibility.summary import summary_of
from tests.compatibility.surface import retired_kinds

HISTORIES = json.loads(lzma.decompress((FORMAT_1 / "histories.json.xz").read_bytes()))
START = stored_rows(FORMAT_1 / "event")


@pytest.mark.parametrize("history", HISTORIES, ids=lambda it: str(it["seed"]))
def test_each_step_gives_the_state_that_it_gave(history):
    state, upcaster = State(), Upcaster()
    for row in START[: history["after"]]:
        apply(state, to_record(row, upcaster))
    for rows, summary in history["steps"]:
        for at, actor, kind, data in rows:
            row = Row(state.seq + 1, at, 0, actor, kind, data, None, None)
            apply(state, to_record(row, upcaster))
        assert summary_of(state) == summary, rows


def test_every_kind_that_is_upcast_has_been_recorded():
    played = {kind for it in HISTORIES for rows, _ in it["steps"] for _, _, kind, _ in rows}
    assert retired_kinds() <= played | {row.kind for row in START}
