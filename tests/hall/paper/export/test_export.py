import csv
import json

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook
from pypdf import PdfReader

from hall.cli import main
from hall.folder.tables.results import read_results
from hall.log.heads import printed
from hall.log.store import Log
from hall.paper.export.publication import Publication, public_head
from judge.results.freeze import FreezeStandings
from tests.display.test_race_chart import finished
from tests.judge.contest import Contest, plan
from tests.judge.race import Race
from tests.judge.results.test_standings import mark, played

NAMES = {9: "=SUM(A1:A9)", 1: "<b>Bold</b> & co", 5: "山田 太郎", 2: "Łukasz Иванов"}


@pytest.fixture
def contest():
    set_up = plan()
    people = [
        it.model_copy(update={"name": NAMES.get(it.number, it.name)}) for it in set_up.competitors
    ]
    return played(Contest(set_up.model_copy(update={"competitors": tuple(people)})))


def export(contest, folder):
    folder.mkdir()
    with Log(folder / "events.db", write=True) as log:
        log.append(contest.log, 0, None, None)
    run = CliRunner().invoke(main, ["export", str(folder), "--json"])
    assert run.exit_code == 0, run.output
    return folder / "results"


def everything(out):
    found = {
        it.relative_to(out): it.read_bytes() for it in out.rglob("*.*") if it.suffix != ".xlsx"
    }
    return found, [list(sheet.values) for sheet in load_workbook(out / "standings.xlsx")]


def test_every_format_has_the_standings_and_names_stay_text(contest, tmp_path):
    out = export(contest, tmp_path / "event")
    tables = {it["key"]: it for it in json.loads((out / "standings.json").read_bytes())["tables"]}
    assert tables["overall"]["rows"][:2] == [
        [1, None, NAMES[9], "Country 3", "Team 3", 200, 100, 100],
        [2, 1, NAMES[1], "Country 1", "Team 1", 100, 100, None],
    ]
    assert [row[0] for row in tables["official"]["rows"]] == [1, 1, 3, 4, 4, 4, 4, 4]
    assert [row[:3] for row in tables["category:over 50"]["rows"]] == [[1, 1, NAMES[2]]]
    assert [(it[0], it[1], it[5]) for it in tables["round:1"]["rows"]] == [
        (1, None, 100),
        (1, 1, 100),
        (3, 2, 50),
        (4, 3, 20),
    ]
    assert tables["teams"]["provisional"] == ["R1", "R2"]

    header, first, *_ = csv.reader((out / "csv/overall.csv").read_text("utf-8-sig").splitlines())
    assert header[6] == "R1 (provisional)" and first[2] == "'=SUM(A1:A9)"
    cell = load_workbook(out / "standings.xlsx")["overall"]["C3"]
    assert (cell.value, cell.data_type) == (NAMES[9], "s")
    for name in ("csv/overall.csv", "standings.xlsx"):
        again = read_results(out / name).entries[1:4]
        assert [(it.name, it.total) for it in again] == [
            (NAMES[1], 100),
            (NAMES[5], 100),
            (NAMES[2], 30),
        ]

    page = (out / "site/index.html").read_text("utf-8")
    assert "&lt;b&gt;Bold&lt;/b&gt; &amp; co" in page and "<b>" not in page and NAMES[5] in page
    text = PdfReader(out / "standings.pdf").pages[0].extract_text()
    assert NAMES[1] in text and "Provisional" in text


def test_every_export_is_frozen(contest, tmp_path):
    contest.send("freeze_standings")
    before = everything(export(contest, tmp_path / "before"))
    mark(contest, "2", 1, "rrrr")
    contest.send("disqualify", entrant=9)
    assert everything(export(contest, tmp_path / "after")) == before
    contest.send("reveal_standings")
    revealed = load_workbook(export(contest, tmp_path / "revealed") / "standings.xlsx")["overall"]
    assert (revealed["C3"].value, revealed["F3"].value) == (NAMES[1], 200)
    assert revealed["A14"].value == "DQ"


def test_every_format_has_the_head_that_verify_takes(contest, tmp_path):
    out = export(contest, tmp_path / "event")
    with Log(out.parent / "events.db") as log:
        head = log.last.hash
    assert json.loads((out / "standings.json").read_bytes())["head"] == head
    for text in (
        *(page.extract_text() for page in PdfReader(out / "standings.pdf").pages),
        *(page.read_text("utf-8") for page in out.glob("site/*.html")),
        *(sheet["A1"].value for sheet in load_workbook(out / "standings.xlsx")),
        (out / "csv/head.txt").read_text("utf-8"),
    ):
        assert printed(head) in text
    run = CliRunner().invoke(main, ["verify", str(out.parent), "--head", printed(head)])
    assert run.exit_code == 0 and "that of the last event" in run.output


def test_the_head_says_nothing_of_a_verdict_that_is_not_out(tmp_path):
    heads = set()
    for verdict in (None, True, False):
        race = Race()
        hand = race.hand(1)
        if verdict is not None:
            race.decide(hand, verdict)
        (folder := tmp_path / str(verdict)).mkdir()
        with Log(folder / "events.db", write=True) as log:
            log.append(race.log, 0, None, None)
        heads.add(public_head(folder, race.state))
    assert len(heads) == 1 and None not in heads


def test_a_folder_with_no_event_is_refused(tmp_path):
    run = CliRunner().invoke(main, ["export", str(tmp_path)])
    assert run.exit_code == 1 and "event.toml" in run.stderr and not list(tmp_path.iterdir())


def test_a_race_is_exported_with_its_chart_unless_frozen(tmp_path):
    race = finished()
    out = export(race, tmp_path / "event")
    assert '<svg class="race-chart"' in (out / "site/index.html").read_text("utf-8")
    assert "1,4:25.00,Finalist 1,,0:40,0:45" in (out / "csv/heat-final.csv").read_text("utf-8")
    race.do(FreezeStandings())
    assert Publication.of(race.state).tables == {}
