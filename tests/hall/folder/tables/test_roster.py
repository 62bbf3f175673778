import io

import openpyxl
import pytest

from hall.folder.tables.roster.cells import Ages
from hall.folder.tables.roster.reader import parse_roster
from judge.refusal import Refusal

CLEAN = """number,name,country,team,desk,official,category,captain
1,Solver Één,NED,NED A,11,yes,under 18,Leader One
2,Solver Two,NED,NED A,12,yes,,Leader One
3,Solver Three,NED,NED B,13,no,"newcomer, over 50",
4,Solver Four,NED,NED B,14,no,,
"""


def read(data):
    roster = parse_roster(data.encode() if isinstance(data, str) else data, "r", Ages([18], [50]))
    roster.refuse_if_faulty()
    return roster


def gist(roster):
    people = [
        (it.number, it.name, it.country, it.team.name, it.desk, it.official, it.categories)
        for it in roster.entries
    ]
    return people, [(it.name, it.kind, it.country, it.captain) for it in roster.teams.values()]


def workbook(merged=(), **sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(data)
    return data.getvalue()


def test_a_clean_roster():
    people, teams = gist(read(CLEAN))
    assert people[0] == (1, "Solver Één", "NED", "NED A", 11, True, ("under 18",))
    assert people[2] == (3, "Solver Three", "NED", "NED B", 13, False, ("newcomer", "over 50"))
    assert teams == [("NED A", "A", "NED", "Leader One"), ("NED B", "B", "NED", "")]


LAYOUTS = {
    "ticks, split names and a captain's own row": """Entries;;
Ref. no;Surname;First name;Nation;Team;Seat;Official (Y/N);U18;50+;Rookie;Role;E-mail
;One;Leader;NED;A;;;;;;Captain;a@example.org
001;Één;Solver;NED;A;11;x;x;;;Competitor;
002;Two;Solver;NED;A-team;12;X;;;;Competitor;

003;Three;Solver;NED;Team B;13;;;✓;yes;Competitor;
004;Four;Solver;Ned.;b;14;;-;no;;;
;Visitor;Some;NED;;;;;;;Guest;
""".encode("utf-16"),
    "merged cells saved as CSV, and ages": """Country,Team,ID,Name,Desk,Unofficial,Age,New,Captain
NED,NED A,1,Solver Één,11,,17,,Leader One
,,2,Solver Two,12,,18.0,,
NED,NED B,3,Solver Three,13,1,50,1,
,,4,Solver Four,14,1,49,,
""",
    "a heading row for each team": """Team,No.,Name,Country,Desk,Status,Age group
NED A,,,,,,
,,Leader One,NED,,non-playing captain,
,1,Solver Één,NED,11,official,U-18
,2,Solver Two,NED,12,official,-
NED B,,,,,,
,3,Solver Three,NED,13,unofficial,50+ / Rookie
,4,Solver Four,NED,14,Unofficial,
""",
    "a workbook with merged cells and a sheet of teams": workbook(
        ["A3:A6", "B3:B4", "B5:B6"],
        Notes=[["Lunch is at one"]],
        Teams=[["Name", "Captain"], ["NED A", "Leader One"], ["NED B"]],
        People=[
            ["Entries"],
            ["Country", "Team", "Number", "Name", "Desk", "Official", "Age", "Newcomer"],
            ["NED", "A", 1.0, "Solver Één", 11, True, 12, False, None, "paid"],
            [None, None, 2, "Solver Two", 12, True],
            [None, "B", "3", "Solver Three", 13, False, 61, True],
            [None, None, 4, "Solver Four", 14, False],
        ],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_roster_as_organisers_lay_it_out_reads_like_the_clean_one(layout):
    assert gist(read(LAYOUTS[layout])) == gist(read(CLEAN))


def test_one_row_for_each_team():
    roster = read("Team,Captain,Player 1,Player 2\nUN 1,C,P,Q\nUnited States,D,R,-\n")
    assert [(it.name, it.team.name, it.team.kind) for it in roster.entries] == [
        ("P", "UN 1", "UN"),
        ("Q", "UN 1", "UN"),
        ("R", "United States", None),
    ]


def test_someone_without_a_team_is_not_put_in_the_one_above():
    roster = read("name,country,team,captain\nP,NED,A,x\nQ,NED,A,\nR,BEL,,\nS,LUX,none,\n")
    assert [it.team and it.team.captain for it in roster.entries] == ["P", "P", None, None]


def test_every_faulty_row_is_reported():
    rows = "4,Solver Five,NED,NED B,14,no,,\n6,Solver Six,NED,NED A,16,maybe,,\n7,,,,17,,,\n"
    with pytest.raises(Refusal) as refused:
        read(CLEAN + rows + "8,Solver Eight,NED,NED A,18,yes,,Another\n9,Solver Nine,,,19,,,\n")
    assert str(refused.value).split("\n") == [
        "r, line 6: number 4 is also on line 5",
        "r, line 6: desk 14 is also on line 5",
        "r, line 7: 'maybe' under official is neither yes nor no",
        "r, line 8: nothing is entered under name",
        "r, line 9: NED A has the captain Another here, and Leader One on another row",
        "r, line 10: Solver Nine is marked neither official nor unofficial",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            workbook(Teams=[["Team"], ["Norway"]], All=[["Name", "Team"], ["P", "Norwya"]]),
            "sheet All, line 2: there is no team called Norwya; did you mean Norway",
        ),
        (workbook(A=[["Name"], ["P"]], B=[["Name"], ["Q"]]), "sheets A and B could both"),
        (workbook(A=[["Name", "Desk"], ["P", "=1+1"]]), "formula in A!B2 has no value"),
        (workbook(A=[["Name"], ["P"]])[:-200], "not a workbook that can be read"),
        ("name,age\nP,1990-01-02\n", "line 2: .* neither whole years nor a category"),
        ("name,number\nP,60001\n", "line 2: the highest number is 60000"),
        ("name,role\nP,guest\n", "nobody who competes"),
    ],
    ids=range(7),
)
def test_a_doubt_is_named(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)
