import csv
from decimal import Decimal

import pytest

from hall.folder.event import for_printing, open_event
from hall.folder.new import create
from judge.catalogue import parse_command
from judge.puzzles import formats
from tests.hall.folder.championship import write_championship
from tests.hall.folder.test_event import edit, hall, tapa
from tests.judge.race import DIRECTOR


@pytest.fixture(scope="module")
def preset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wpc")
    create(folder, "wpc-2014")
    return folder, for_printing(folder)


def test_the_preset_is_the_championship_of_2014(preset):
    state = preset[1]
    plans = {key: it.plan for key, it in state.rounds.items()}
    assert sum(len(it.items) for it in plans.values()) == 191
    minutes = [50, 30, 120, 60, 45, 30, 60, 60, 60, 90, 60, 60, 45, 60, 30]
    assert [it.length_ms // 60_000 for it in plans.values()] == minutes
    for key, plan in plans.items():
        assert plan.teams == (key in ("7", "14", "15"))
        rules = (60, 0, 0) if plan.teams else (15, Decimal("0.75"), 2 if key == "3" else 1)
        assert (plan.bonus.per_minute, plan.bonus.minor_share, plan.bonus.minor_puzzles) == rules
    assert [it.phase for it in plans["7"].items] == [1, 2, 3, 4]
    assert [it.phase for it in plans["15"].items] == [1, 1, 1, 1, 2, 2, 2]
    assert plans["15"].floor_final.bonuses == (2800, 2000, 1400, 1000, 700, 500, 350, 250)
    assert len(plans["5"].examples) == 9
    last = formats.parse(state.puzzles[plans["14"].items[-1].puzzle].text).puzzle
    assert [part.points for part in last.parts()] == [220, 680]
    assert [it.kind for it in state.teams.values()] == ["A", "A", "A", "A", "B", "UN"]


def test_the_preset_has_the_published_points(preset, shared_data):
    state = preset[1]
    with (shared_data.parent / "wpc-2014-points.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            item = state.rounds[row["round"]].plan.items[int(row["puzzle"]) - 1]
            genre = "doppelgangers" if row["round"] == "14" else row["genre"]
            assert (item.points, state.puzzles[item.puzzle].genre) == (int(row["points"]), genre)


def test_unchanged_puzzles_are_not_read_again(preset, monkeypatch):
    folder, state = preset
    monkeypatch.setattr(formats, "load", lambda *given: pytest.fail(f"read {given}"))
    with open_event(folder) as ledger:
        assert (ledger.state, ledger.notices) == (state, [])


def test_a_round_overrides_the_events_rules_and_is_fixed_by_its_start(tmp_path):
    with open_event(write_championship(tmp_path)) as ledger:
        first, second = (it.plan for it in ledger.state.rounds.values())
        ledger.execute(parse_command({"kind": "start", "round": "1"}), DIRECTOR)
    assert (first.starts, first.bonus.minor_puzzles) == ("2014-08-14 09:10", 1)
    assert (second.length_ms, second.bonus.per_minute, second.bonus.minor_puzzles) == (
        450_000,
        15,
        2,
    )
    edit(tmp_path / "event.toml", "points = 30", "points = 35")
    assert for_printing(tmp_path).rounds["2"].plan.items[0].points == 35
    tapa(tmp_path, ". 3\n. .")
    with open_event(tmp_path) as again:
        assert again.state.puzzles[1].revision == 1 and "First has started" in again.notices[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("total = 20", "total = 25", "add up to 20"),
        ("minutes = 30", "minute = 30", "did you mean 'minutes'"),
        ('other.toml", points = 30', 'other.toml" ', "has no points"),
        ("points = 30", "points = [30, 5]", "one number"),
        ("points = 30", "points = 30, phase = 2", "numbered from 1"),
        ("points = 30", 'points = 30, example = "puzzles/tapa.toml"', "does not hold its answer"),
        ('other.toml", points = 30', 'tapa.toml", points = 31', "already in round 1"),
    ],
)
def test_a_faulty_round_is_refused_with_its_line(tmp_path, old, new, cause):
    path = write_championship(tmp_path) / "event.toml"
    edit(path, old, new)
    line = path.read_text(encoding="utf-8").partition(new)[0].count("\n") + 1
    error = hall("validate", tmp_path)[1]["error"]
    assert error.startswith(f"{path}, line {line}: ") and cause in error
