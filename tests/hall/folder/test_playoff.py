import json
from itertools import count

import pytest
from click.testing import CliRunner

from hall.cli.starts import command as starts
from hall.folder.event import open_event
from judge.playoff.drawing import DrawPlayoff
from judge.playoff.qualifying import seeding, warnings
from judge.refusal import Refusal
from tests.display.pages.sudokus import easy
from tests.judge.race import DIRECTOR


def write_playoff(folder, table, names, settings, heats=(("final", ""),)):
    (folder / "table.csv").write_text(table, encoding="utf-8")
    (folder / "roster.csv").write_text("name\n" + "\n".join(names), encoding="utf-8")
    text = f"""
        format = 1
        name = "Test Cup"
        roster = "roster.csv"
        [playoff]
        table = "table.csv"
        minute_s = 60
        countdown_s = 0
        late_tap_s = 5
        outage_s = 60
        {settings}
    """
    numbers = count(1)
    for key, more in heats:
        files = [f"{next(numbers)}.toml" for _ in range(2)]
        for name, title in zip(files, ("Main", "Spare"), strict=True):
            (folder / name).write_text(easy(title), encoding="utf-8")
        text += f"""
        [playoff.heats.{key}]
        name = "{key.title()}"
        puzzles = ["{files[0]}"]
        reserves = ["{files[1]}"]
        {more}
        """
    (folder / "event.toml").write_text(text, encoding="utf-8")


GP = 'format = "heat"\nqualifiers = 3\nreference_place = 3\nspread_s = 120\nbest_rounds = 2'
ROUNDS = "Name;R1;R2;R3\nA;100;100;0\nB;90;90;90\nC;80;;80\nD;75;75;75\nE;10;20;30\n"


def test_the_best_rounds_qualify_and_whoever_is_not_on_the_roster_is_replaced(tmp_path):
    write_playoff(tmp_path, ROUNDS, "acDE", GP)
    with open_event(tmp_path) as ledger:
        state = ledger.state
        assert warnings(state, seeding(state), 0) == ["Not on the roster, so taken as absent: B."]
        ledger.execute(DrawPlayoff(despite_warnings=True), DIRECTOR)
    with open_event(tmp_path) as ledger:
        lanes = ledger.state.heats["final"].lanes
        found = {ledger.state.name_of(n): it.start_ms for n, it in lanes.items()}
    assert found == {"a": 0, "c": 120_000, "D": 150_000}


def test_a_published_table_seeds_the_ladder_of_its_year(shared_data):
    table = shared_data / "results" / "wsc-2014.csv"
    printed = CliRunner().invoke(starts, ["--rule", "wpc", "--json", str(table)]).output
    rows = [json.loads(line) for line in printed.splitlines()]
    assert sorted(it["start_s"] for it in rows if it["heat"] == 3) == [0, 46.75, 116.88]


def test_starts_takes_the_best_rounds_and_replaces_absentees(tmp_path):
    rows = "".join(f"P{n},{200 - 10 * n},{100 - 2 * n},{n}\n" for n in range(1, 13))
    (tmp_path / "gp.csv").write_text("Name,R1,R2,R3\n" + rows, encoding="utf-8")
    given = ["--rule", "gp", "--best", "2", "--json", str(tmp_path / "gp.csv"), "--absent"]
    lines = CliRunner().invoke(starts, [*given, "p2"]).output.splitlines()
    found = {it["name"]: it["start_s"] for it in map(json.loads, lines)}
    assert (len(found), found["P10"], found["P11"], "P2" in found) == (10, 120, 133, False)
    assert "names none" in CliRunner().invoke(starts, [*given, "P20"]).output


@pytest.mark.parametrize(
    ("settings", "table", "cause"),
    [
        (GP.replace("heat", "bracket"), ROUNDS, "a bracket of 3 needs 2"),
        (GP, ROUNDS + "a;1;1;1\n", "A is twice here"),
        (GP.replace("best_rounds = 2", ""), "Name,R1,R2,Total\nA,1,2,3\nB,2,2,5\n", "add up to 4"),
    ],
)
def test_a_play_off_that_cannot_be_drawn_is_refused_with_the_cause(
    tmp_path, settings, table, cause
):
    write_playoff(tmp_path, table, "AB", settings)
    with pytest.raises(Refusal, match=cause):
        open_event(tmp_path)
