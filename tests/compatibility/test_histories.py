"""Logs of format 1 give, after each command, the state that the release which wrote them gave.

Each history takes the recorded event up to some point, and goes on with random commands.
"""

import json
import lzma
import sqlite3
from contextlib import closing

import pytest

from hall.folder.event import open_event
from hall.log.ledger import read_state
from hall.log.rows import Row, to_record
from hall.log.upcasting import Upcaster
from judge.engine.fold import apply
from judge.state import State
from tests.compatibility.conftest import FORMAT_1
from tests.compatibility.record import stored_rows
from tests.compatibility.summary import summary_of
from tests.compatibility.surface import retired_kinds
from tests.hall.server.hall import Time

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


BETWEEN_COMMANDS = [it.seq - 1 for it in START if not it.actor.startswith('["server"')]


@pytest.mark.parametrize("seq", BETWEEN_COMMANDS[::8])
def test_an_upgrade_in_mid_event_changes_nothing(event, seq):
    with closing(sqlite3.connect(event / "events.db")) as log, log:
        log.execute("drop trigger no_delete")
        log.execute("delete from events where seq > ?", (seq,))
    before = summary_of(read_state(event))
    with open_event(event, count_down_time=False, source=Time().source) as ledger:
        assert (ledger.notices, summary_of(ledger.state)) == ([], before)
