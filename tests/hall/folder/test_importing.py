import shutil

import pytest

from hall.folder.event import for_printing, open_event
from judge.catalogue import parse_command
from tests.hall.folder.championship import write_championship
from tests.hall.folder.test_event import edit, hall
from tests.judge.race import DIRECTOR


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = write_championship(tmp_path_factory.mktemp("opened"))
    for_printing(folder)
    return folder


@pytest.fixture
def folder(opened, tmp_path):
    return shutil.copytree(opened, tmp_path / "event")


def bring(folder, text, *flags):
    (folder / "late.csv").write_text(text, encoding="utf-8")
    return hall("import", folder, folder / "late.csv", *flags)


def test_an_import_shows_its_changes_and_keeps_what_the_file_does_not_say(folder):
    text = "Name;Team;Shirt\nCompetitor 1;NED-B;M\nLate;ned a;L\n"
    before = for_printing(folder)
    status, shown = bring(folder, text, "--dry-run")
    assert (status, shown["ignored"], for_printing(folder)) == (0, ["Shirt"], before)
    changes = [it["change"] for it in shown["competitors"]]
    assert changes == ["team was NED A; official was yes", "new"]
    assert bring(folder, text)[1] == shown | {"applied": True}
    people = for_printing(folder).competitors
    assert (people[1].country, people[1].categories) == ("NED", ("newcomer",))
    assert (people[4].name, people[4].desk, people[4].team) == ("Late", 4, people[2].team)
    assert bring(folder, text)[1]["changes"] == 0


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("7,Doubled,NED A,8", "line 3: number 7 is also on line 2"),
        ("8,Lost,NEB A,8", "line 3: there is no team called NEB A; did you mean NED A?"),
        ("2,Someone Else,NED A,8", "line 3: number 2 is already Competitor 2's"),
        ("8,Crowded,NED A,1", "line 3: Competitor 1 and Crowded would share desk 1"),
    ],
)
def test_one_faulty_row_stops_the_whole_import(folder, rows, cause):
    before = for_printing(folder)
    status, row = bring(folder, f"number,name,team,desk\n7,Sound,NED A,7\n{rows}\n")
    assert (status, for_printing(folder)) == (1, before)
    assert row["error"].endswith(cause)


def test_a_new_roster_replaces_the_old_whatever_becomes_of_its_file(folder):
    text = "number,name,country,team,age\n2,Young,BEL,A,15\n3,Other,LUX,UN1,30\n"
    assert bring(folder, text, "--replace")[0] == 0
    edit(folder / "roster.csv", "3,Competitor 3,NED,B,\n", "")
    state = for_printing(folder)
    found = [
        (it.name, state.teams[it.team].name, it.categories) for it in state.competitors.values()
    ]
    assert found == [("Young", "BEL A", ("under 18",)), ("Other", "UN1", ())]
    assert len(state.teams) == 2


def test_nobody_with_results_is_replaced(folder):
    with open_event(folder) as ledger:
        ledger.execute(parse_command({"kind": "start", "round": "1"}), DIRECTOR)
        assert "People page" in bring(folder, "name\nLate\n")[1]["error"]
    assert (
        "leaves out Competitor 2" in bring(folder, "name\nCompetitor 1\n", "--replace")[1]["error"]
    )
    assert "already Competitor 1's" in bring(folder, "id,name\n1,Other\n", "--replace")[1]["error"]


@pytest.mark.parametrize(
    ("encoding", "name"), [("windows-1250", "Győző"), ("Windows-1252", "Gyõzõ")]
)
def test_the_encoding_is_shown_and_can_be_chosen(folder, encoding, name):
    (folder / "late.csv").write_bytes(b"name\nGy\xf5z\xf5\n")
    _, shown = hall("import", folder, folder / "late.csv", "--encoding", encoding)
    assert (shown["encoding"], shown["competitors"][0]["name"]) == (encoding.lower(), name)


def test_a_name_in_another_case_is_the_same_person(folder):
    [person] = bring(folder, "name,country\nCOMPETITOR  2,BEL\n")[1]["competitors"]
    assert (person["number"], person["change"]) == (2, "was Competitor 2")
