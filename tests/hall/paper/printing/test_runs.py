"""Printing is an event, and what is out of date follows from it."""

import json
import re
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from hall.bundled import example_path
from hall.cli import main
from hall.folder.event import open_event
from hall.paper.printing.runs import RUNS, stale_papers, take_up_runs, unprinted
from judge.catalogue import parse_command
from judge.engine.actors import SERVER
from tests.hall.folder.championship import write_championship
from tests.hall.folder.test_editing import HEAT, LADDER, Organiser
from tests.hall.folder.test_event import edit, hall
from tests.hall.folder.test_numbering import A, B, C
from tests.hall.paper.printing.paper import texts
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


def reprinted(folder):
    result = CliRunner().invoke(main, ["print", str(folder), "--stale", "--json"])
    assert result.exit_code == 0, result.output
    files = [Path(json.loads(it)["file"]) for it in result.stdout.splitlines()]
    return {it.stem: " ".join(texts(it)) for it in files}


@pytest.mark.parametrize(
    ("change", "papers", "people"),
    [
        ({"kind": "name_event", "name": "Other"}, {"labels", "cards"}, "123"),
        (
            {"kind": "set_round", "round": "1", "settings": {"bonus_per_minute": 9}},
            {"cards"},
            "123",
        ),
        (
            {"kind": "set_round", "round": "1", "settings": {"starts": "2027-01-02T09:30"}},
            {"cards"},
            "123",
        ),
        ({"desk": 9}, {"labels", "cards"}, "2"),
        ({"team": 60_002}, {"labels", "cards"}, "2"),
    ],
)
def test_just_what_is_stale_is_printed_again(folder, change, papers, people):
    for what in (("--round", 1), ("--labels",), ("--cards",)):
        hall("print", folder, *what)
    with open_event(folder) as ledger:
        if "kind" not in change:
            person = ledger.state.competitors[2].model_dump() | change
            change = {"kind": "change_people", "competitors": [person]}
        ledger.execute(parse_command(change), DIRECTOR)
    again = reprinted(folder)
    assert again.keys() == {"round-1-again", *papers}
    assert {*re.findall(r"Competitor (\d)", again["round-1-again"])} == {*people}
    assert reprinted(folder) == {}


def test_a_correction_is_printed_although_an_edit_to_a_started_round_is_not(folder):
    with open_event(folder) as ledger:
        ledger.execute(parse_command({"kind": "start", "round": "1"}), DIRECTOR)
    edit(folder / "event.toml", "points = 20 }", 'points = 20, author = "A setter" }')
    (folder / "puzzles/other.toml").write_bytes(example_path("akari").read_bytes())
    assert hall("print", folder, "--round", 2)[0] == 0
    assert "Akari" in texts(folder / "round-2.pdf")[1]


def test_a_reserve_that_is_added_after_the_start_is_printed_alone(folder):
    host = Organiser(folder)
    host.append(HEAT.format(A))
    hall("print", folder, "--heat", "h")
    assert (
        "Race: There is no reserve for a broken puzzle." in hall("validate", folder)[1]["notices"]
    )
    host.do("start", heat="h")
    host.append(f'reserves = ["{B}"]\n')
    [sheets] = reprinted(folder).values()
    assert re.findall(r"Race, desk (\d), (\w+)", sheets) == [(it, "reserve") for it in "123"]


def test_the_solutions_have_the_names_and_numbers_of_the_sheets(folder):
    host = Organiser(folder)
    host.append(LADDER.replace(f'["{A}"]', f'["{A}"]\nreserves = ["{C}"]'))
    host.do("set_heat", settings={"name": "Juniors", "finishers": 1})

    def titles():
        result = CliRunner().invoke(main, ["print", str(folder), "--solutions"])
        text = " ".join(texts(folder / "solutions.pdf")[2:])
        return re.findall(r"Juniors|Heat 1|Final|(?:Reserve )?\d(?=\. )", text), result.output

    assert titles()[0] == ["Juniors", "Heat 1", "1", "Reserve 1", "Final", "1"]
    final = host.open().programme.playoff.stages[-1]
    host.do("move_puzzle", at="playoff.heats.final", puzzle=final.puzzles[0])
    found, told = titles()
    assert found == ["Juniors", "Heat 1", "1", "Reserve 1", "Final"]
    assert "Final has no puzzles yet" in told


def test_a_public_example_is_called_practice_on_paper_and_in_the_check(folder):
    (folder / "puzzles/other.toml").write_bytes(example_path("akari").read_bytes())
    Organiser(folder).append(HEAT.format("puzzles/copy.toml"))
    (folder / "puzzles/copy.toml").write_bytes(example_path("masyu").read_bytes())
    CliRunner().invoke(main, ["print", str(folder)])
    called = {it.stem for it in folder.glob("*.pdf") if "PRACTICE" in texts(it)[-1]}
    assert called == {"round-2", "sheets"}
    told = [it for it in hall("validate", folder)[1]["notices"] if "practice" in it]
    assert [it.split(":")[0] for it in told] == ["Second", "Race"]


def test_a_run_beside_a_server_waits_for_it_in_the_folder(folder):
    with open_event(folder) as ledger:
        state = ledger.state
        assert hall("print", folder, "--round", 1, "--competitor", 2)[0] == 0
        assert not state.printed
        take_up_runs(folder, state, partial(ledger.execute, actor=SERVER), first=False)
        assert unprinted(folder, state, state.rounds["1"]).holders == ["1", "3"]
        assert not list((folder / RUNS).iterdir())
