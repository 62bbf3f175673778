import csv
import io
import json
import random
from decimal import Decimal

import pytest
from click.testing import CliRunner
from openpyxl import Workbook

from hall.cli import main
from hall.folder.tables.results import read_results
from judge.refusal import Refusal


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "results.csv").write_bytes(text.encode(encoding, "replace"))
        return read_results(tmp_path / "results.csv")

    return read


def totals(results):
    return [(it.name, it.total) for it in results.entries]


def saved(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("year", [2014, 2016, 2018, 2023])
def test_published_totals_however_the_table_is_saved(shared_data, read, tmp_path, year):
    path = shared_data / "results" / f"wsc-{year}.csv"
    header, *rows = csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")))
    at = next(n for n, it in enumerate(header) if it.lower().startswith("total"))
    published = [Decimal(row[at].replace(",", "")) for row in rows]

    def german(cell):
        return cell.translate(str.maketrans(",.", ".,")) if cell[-1:].isdigit() else cell

    book = Workbook()
    for row in (["Results"], header, *rows):
        book.active.append([int(it) if it.isdigit() and it[0] != "0" else it for it in row])
    book.save(tmp_path / "results.xlsx")
    unheaded = [it if n <= at and year != 2018 else f"Puzzles {n}x" for n, it in enumerate(header)]
    western = saved([header, *rows]).encode("cp1252", "replace").decode("cp1252")
    assert totals(read(western, "cp1252")) == totals(read(western))
    for results in (
        read_results(path),
        read_results(tmp_path / "results.xlsx"),
        read(saved([header, *rows], ";"), "cp1252"),
        read(saved([[f"WSC {year}"], [], header, *rows], "\t"), "utf-16"),
        read(saved([header, *([*map(german, row)] for row in rows)], ";")),
        read(saved([unheaded, *rows])),
        read(saved([row[:at] + row[at + 1 :] for row in (header, *rows)])),
    ):
        assert [it.total for it in results.entries] == published
        assert results.mismatches == []


@pytest.mark.parametrize(
    "text",
    [
        "Name,R1,R2\nA One,1000,200.5\nB Two,30,\n",
        "Name;Runde 1;Runde 2;Gesamt\nA One;1.000;200,5;1.200,5\nB Two;30;-;30\n",
        "Last name,First name,Part I,Part II,Sum\nOne,A,1 000,200.5,1200.5\nTwo,B,30,DNS,30\n",
        "Place,Who,Classics,Sprint,Age,All\n1,A One,1000,200.5,41,1200.5\n2,B Two,20,10,17,30\n",
        "Name,1,2,Final,Total\nA One,1000,200.5,2,1200.5\nB Two,30,0,1,30\n",
        "Name,R1,Bonus,Penalty,Total\nA One,1200,20.5,20,1200.5\nB Two,30,,,30\n",
        "Name,R1,R1 rank,R2,R2 rank\nA One,1000,1,200.5,1\nB Two,30,2,0,2\n",
        "Name,R1,R2,R3 play-off,Total\nA One,1000,200.5,70,1200.5\nB Two,30,0,50,30\n",
        "Cup,2019\nName,R1,R2\nMax points,1500,300\nA One,1000,200.5\nB Two,30,0\n,1030,200.5\n",
        "Name,Rounds,,Total\n,R1,R2,\nA One,1000,200.5,1200.5\nB Two,30,0,30\nPrinted today\n",
        "First name,Name,Player run,Number Place,Sum\nA,One,1000,200.5,1200.5\nB,Two,25,5,30\n",
        "Name (ID),100m,Long Jump,Total\nA One,1000,200.5,1200.5\nB Two,25,5,30\n",
        "Name,Points\nA One,1200.5\nB Two,30\n",
    ],
)
def test_layouts(read, text):
    results = read(text)
    assert totals(results) == [("A One", Decimal("1200.5")), ("B Two", 30)]
    assert results.mismatches == []


@pytest.mark.parametrize("seed", range(10))
def test_rounds_are_found_by_what_adds_up_among_subtotals_and_wrong_totals(read, seed):
    chance = random.Random(seed)
    header = ["Name", *(f"Event {letter}" for letter in "ABCDEFGH"), "Day one", "King", "Total"]
    scores = [[chance.randrange(0, 500, 5) for _ in range(8)] for _ in range(120)]
    wrong = sorted(chance.sample(range(120), 6))
    rows = [
        [f"Solver {n}", *it, sum(it[:4]), chance.randrange(900), sum(it) + 1000 * (n in wrong)]
        for n, it in enumerate(scores)
    ]
    results = read(saved([header, *rows]))
    assert [it.total for it in results.entries] == [*map(sum, scores)]
    assert [it.line - 2 for it in results.mismatches] == wrong


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,R1,R2\nA,10,5\nB,1O,5\n", "'1O' under R1 is not a number"),
        ('Name,R1,R2\nA,"1,200",5\nB,10,5\n', "could be 1200 or 1.200"),
        ("Name,R1,R2\nA,10,5\n,20,5\nB,10,5\n", "has points but no name"),
        ("Name,Cats,Dogs,Total\nA,10,5,70\nB,20,7,90\n", "none that add up to a total"),
        ("Name,R1,R2\nA,10,5\nB,Junior,10,5\n", "more cells than the header"),
        ("Name,R1,R2\n", "has no rows"),
        ("", "is not a table"),
    ],
)
def test_refusals_name_the_cause(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_round_left_out_of_the_totals_is_never_passed_over_in_silence(read):
    slip = read("Name,R1,R2,Total\nA,10,5,10\nB,20,0,20\n")
    assert totals(slip) == [("A", 15), ("B", 20)] and [it.line for it in slip.mismatches] == [2]
    rule = read("Name,R1,R2,R3,Total\n" + "".join(f"S{n},{n}0,5,7,{n}5\n" for n in range(1, 20)))
    assert rule.entries[0].total == 15 and "but not in the total: R3." in rule.understood


def test_who_is_official(read):
    results = read("Official rank,Name,Country,R1\n1,A,NED,30\n,B,USA,20\n2,C,JPN,10\n")
    assert [(it.country, it.official) for it in results.entries] == [
        ("NED", True),
        ("USA", False),
        ("JPN", True),
    ]


def test_the_command_shares_ranks_and_reports_a_wrong_total_by_row(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("Name,R1,R2,Total\nD,5,5,10\nA,40,9,49\nB,20,10,30\nC,10,20,35\n", "utf-8")
    run = CliRunner().invoke(main, ["standings", "missing.csv", str(path), "--json"])
    missing, *rows = map(json.loads, run.stdout.splitlines())
    assert run.exit_code == 1 and "cannot be opened" in missing["error"]
    ranked = [(it["name"], it["total"], it["rank"]) for it in rows]
    assert ranked == [("D", 10, 4), ("A", 49, 1), ("B", 30, 2), ("C", 30, 2)]
    assert rows[3]["stated_total"] == 35 and rows[3]["line"] == 5
    assert "the total of C is given as 35, but the rounds add up to 30" in run.stderr


def test_the_best_six_rounds_give_every_total_of_a_grand_prix_season(shared_data):
    path = shared_data / "results" / "gp-2025-season.csv"
    rows = [it for it in csv.reader(io.StringIO(path.read_text("utf-8"))) if it[0] != "Name"]
    ran = CliRunner().invoke(main, ["standings", str(path), "--best", "6", "--json"])
    found = [json.loads(line) for line in ran.stdout.splitlines()]
    assert (ran.exit_code, len(found)) == (0, 1178)
    assert [(it["name"], it["total"]) for it in found] == [(it[0], float(it[-1])) for it in rows]
    fewer = read_results(path, best=2)
    assert (fewer.entries[0].total, fewer.mismatches) == (Decimal("2158.6"), [])
    plain = read_results(path)
    assert plain.mismatches and "Its own totals are of each row's best 6." in plain.understood


@pytest.mark.parametrize("header", ["Name,R1,R2,R3", "Name,GP,GP,GP", "Name,Points,Points,Points"])
def test_the_best_rounds_under_a_header_that_repeats(tmp_path, header):
    header += ",Penalty,Total"
    rows = [
        header,
        "A,50,20,40,5,85",
        "B,10,30,70,,100",
        header.upper(),
        "C,,25,,,25",
        "D,9,8,7,,1",
    ]
    (tmp_path / "results.csv").write_text("\n".join(rows), encoding="utf-8")
    results = read_results(tmp_path / "results.csv", best=2)
    assert totals(results) == [("A", 85), ("B", 100), ("C", 25), ("D", 17)]
    assert [it.line for it in results.entries if it.mismatch] == [6]


def test_a_repeated_header_may_differ_in_a_note_but_not_in_its_order(read):
    table = "Name,R1,R2,R3,Total,Page 1\nA,1,2,3,6,\n{}\nB,4,5,6,15,\n"
    assert totals(read(table.format("Name,R1,R2,R3,Total,Page 2"))) == [("A", 6), ("B", 15)]
    with pytest.raises(Refusal, match="line 3"):
        read(table.format("Name,R2,R1,R3,Total,Page 1"))
