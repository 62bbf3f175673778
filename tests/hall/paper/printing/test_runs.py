"""Printing is an event, and what is out of date follows from it."""

from functools import partial

import pytest

from hall.folder.event import open_event
from hall.paper.printing.runs import RUNS, stale_papers, take_up_runs, unprinted
from judge.catalogue import parse_command
from judge.engine.actors import SERVER
from tests.hall.folder.championship import write_championship
from tests.hall.folder.test_event import hall
from tests.judge.race import DIRECTOR

LATE = {"number": 4, "name": "Late", "desk": 4}


@pytest.fixture
def folder(tmp_path):
    return write_championship(tmp_path)


def test_each_change_outdates_only_the_paper_that_shows_it(folder):
    for what in ((), ("--labels",), ("--solutions",)):
        assert hall("print", folder, "--round", 1, *what)[0] == 0
    with open_event(folder) as ledger:
        state, first = ledger.state, ledger.state.rounds["1"]

        def after(kind, **fields):
            ledger.execute(parse_command({"kind": kind, **fields}), DIRECTOR)
            return *unprinted(folder, state, first)[:2], [*dict(stale_papers(state, first))]

        assert not unprinted(folder, state, state.rounds["2"]).ever
        assert after("set_round", round="2", settings={"minutes": 9}) == ([], [], [])
        assert after("change_people", competitors=[LATE]) == (["1", "cover"], ["4"], ["labels"])
        assert after("undo", step=next(state.journal.latest()).id) == ([], [], [])
        longer = after("set_round", round="1", settings={"minutes": 31})
        assert longer == (["cover"], ["1", "2", "3"], ["solutions"])


def test_a_run_beside_a_server_waits_for_it_in_the_folder(folder):
    with open_event(folder) as ledger:
        state = ledger.state
        assert hall("print", folder, "--round", 1, "--competitor", 2)[0] == 0
        assert not state.printed
        take_up_runs(folder, state, partial(ledger.execute, actor=SERVER), first=False)
        assert unprinted(folder, state, state.rounds["1"]).holders == ["1", "3"]
        assert not list((folder / RUNS).iterdir())
