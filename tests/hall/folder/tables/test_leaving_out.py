"""Sums, notes, doubled rows and people who are out are left out and named by every reader."""

import json

import pytest
from click.testing import CliRunner

from hall.cli import main
from hall.folder.event import open_event
from hall.folder.new import start_if_empty
from hall.folder.tables.roster.cells import Ages
from hall.folder.tables.roster.columns import TEAMS
from hall.folder.tables.roster.reader import parse_roster
from hall.folder.tables.table import parse_table
from hall.log.ledger import Ledger
from judge.engine.actors import SERVER
from judge.people.entering import ReadRoster
from judge.people.entrants import Competitor
from judge.setup.lists import NoteFiles

NAMES = [f"Solver {n}" for n in range(1, 11)]
ROWS = "".join(f"{n},Solver {n},{1000 - 50 * n},\n" for n in range(1, 11))


def run(reader, tmp_path, text):
    (tmp_path / "table.csv").write_text(text, "utf-8")
    start_if_empty(tmp_path / "event")
    words = {
        "starts": ["starts", "--rule", "gp"],
        "standings": ["standings"],
        "import": ["import", str(tmp_path / "event")],
    }[reader]
    result = CliRunner().invoke(main, [*words, str(tmp_path / "table.csv"), "--json"])
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    if "error" in rows[0]:
        return [], rows[0]["error"]
    people = rows[0].get("competitors", rows)
    return [it["name"] for it in people], " ".join(rows[0].get("notes", [result.stderr]))


@pytest.mark.parametrize("reader", ["starts", "standings", "import"])
@pytest.mark.parametrize(
    ("above", "below", "told"),
    [
        (",Maximum,2000,\n", "", "Line 2: Maximum is a sum or a maximum"),
        (",Max,2000,\n", "", "Line 2: Max is taken for the maximum"),
        ("", ",Total,7250,\n,Last updated 3 May,,\n", "Line 13: Last updated 3 May is a note"),
        ("", "Total,10 entries,,\n* provisional,,,\n", "Line 13: * provisional is a note"),
        ("", "1,Solver 1,950,\n", "Line 12: Solver 1 repeats line 2"),
        ("11,Other,1000,DQ\n", "", "Line 2: Other is marked 'DQ'"),
        ("11,Other,DSQ,\n", "", "Line 2: Other is marked 'DSQ'"),
        ("11,Other,1000,Withdrawn on Friday\n", "", "is marked 'Withdrawn on Friday'"),
        ("", "11,Other,10,waiting list\n", "is marked 'waiting list'"),
        ("", "11,Other (withdrawn),10,\n", "is marked 'withdrawn'"),
        ("", "Waiting list,,,\n11,Other,10,\n", "Line 13: Other is marked 'Waiting list'"),
    ],
)
def test_every_reader_leaves_out_the_same_rows(tmp_path, reader, above, below, told):
    names, said = run(reader, tmp_path, f"No,Name,Points,Status\n{above}{ROWS}{below}")
    assert names == NAMES and told in said, said


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "name,country\nAnn Lee,NED\nMax,\nSum Yi,HKG\nLate\n",
            ["Ann Lee", "Max", "Sum Yi", "Late"],
        ),
        ("name,team,remarks\nAnn,WD,cancelled hotel\nBob,WD,waiting for visa\n", ["Ann", "Bob"]),
        (
            "name,visa status,note\nAnn,waiting,\nBob,,declined\nMax Scorer,,\n",
            ["Ann", "Max Scorer"],
        ),
        ("name,withdrawn\nAnn,no\nBob,x\nCy,\n", ["Ann", "Cy"]),
        ("country,player 1,player 2,status\nNED,Ann,Bob,\nGER,Cy,Di,withdrawn\n", ["Ann", "Bob"]),
    ],
)
def test_in_a_roster_only_those_who_are_marked_are_out(tmp_path, text, names):
    assert run("import", tmp_path, text)[0] == names


def test_a_group_keeps_the_country_on_the_row_of_someone_who_withdrew(tmp_path):
    run("import", tmp_path, "country,name,status\nNED,A,\n,B,\nGER,C,withdrawn\n,D,\n")
    with open_event(tmp_path / "event") as ledger:
        assert [it.country for it in ledger.state.competitors.values()] == ["NED", "NED", "GER"]


def test_a_list_of_teams_leaves_out_the_same_rows():
    teams = parse_table(b"team,status\nRed,\nBlue,withdrawn\nTotal: 2,\n", "teams", TEAMS, ["team"])
    roster = parse_roster(b"name,team\nAnn,Red\n", "roster", Ages(), teams)
    assert [it.name for it in roster.teams.values()] == ["Red"] and len(roster.notes) == 2


def test_a_mark_in_one_round_or_in_the_play_off_is_about_that_alone(tmp_path):
    text = "Name,R1,R2,Play-off\nAnn,DQ,20,\nBob,10,5,withdrawn\n"
    assert run("standings", tmp_path, text)[0] == ["Ann", "Bob"]


def test_what_could_be_either_is_refused(tmp_path):
    assert "Max could be a person" in run("standings", tmp_path, "name,R1\nMax,9\nAnn,5\n")[1]
    twice = f"No,Name,Points,Status\n{ROWS}1,Solver 1,940,\n"
    assert "Solver 1 would start twice" in run("starts", tmp_path, twice)[1]


def write_event(folder, roster):
    (folder / "roster.csv").write_bytes(roster.encode("cp1252"))
    (folder / "event.toml").write_text('format = 1\nname = "A"\nroster = "roster.csv"', "utf-8")


def opened(folder):
    with open_event(folder) as ledger:
        return [it.name for it in ledger.state.competitors.values()], " ".join(ledger.notices)


def test_a_roster_in_the_folder_names_whom_it_leaves_out(tmp_path):
    write_event(tmp_path, "name,status\nAnn,\nBob,withdrawn\n")
    names, told = opened(tmp_path)
    assert names == ["Ann"] and "Bob is marked 'withdrawn', and is left out" in told


def test_an_event_from_the_earlier_release_keeps_its_competitors_and_their_spelling(tmp_path):
    names = ["Søren Kjær", "Hélène Dupré", "Zoltán Horváth", "Last updated 3 May"]
    roster = "name,status\n{},\n{},withdrawn\n{},\n{},\n".format(*names)
    write_event(tmp_path, roster)
    people = tuple(Competitor(number=n, name=it, desk=n) for n, it in enumerate(names, 1))
    with Ledger(tmp_path) as ledger:
        ledger.execute_all([NoteFiles(code=7, said={}), ReadRoster(competitors=people)], SERVER)
    assert opened(tmp_path)[0] == opened(tmp_path)[0] == names
    write_event(tmp_path, roster.replace("Horváth,", "Horváth,withdrawn"))
    assert opened(tmp_path)[0] == [*names[:2], names[3]]
