import json
import re

import pytest
from click.testing import CliRunner

from hall.cli import main
from hall.folder.event import for_printing, open_event
from hall.folder.new import create
from judge.engine.clock import Start
from judge.puzzles.formats import parse, toml_file
from judge.puzzles.genres import find_genre
from judge.puzzles.puzzle import Board
from judge.refusal import Refusal
from tests.judge.race import DIRECTOR


def hall(*arguments):
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    return result.exit_code, json.loads(result.stdout or "null")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def tapa(folder, grid):
    rows = grid.split("\n")
    genre = find_genre("tapa")
    puzzle = genre.typed(len(rows), len(rows[0].split()), {next(iter(genre.declared())): grid})
    (folder / "puzzles" / "tapa.toml").write_text(toml_file.dumps(Board(puzzle)), encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    """The preset, cut down to one tiny puzzle."""
    create(tmp_path)
    path = tmp_path / "event.toml"
    kept = re.sub(r' *"puzzles/(?!tapa).*\n', "", path.read_text(encoding="utf-8"))
    path.write_text(kept, encoding="utf-8")
    tapa(tmp_path, "3 .\n. .")
    return tmp_path


def test_the_preset_is_the_play_off_of_2018(tmp_path):
    folder = tmp_path / "new" / "événement #1%20"
    assert hall("new", folder)[0] == 0
    assert hall("new", folder)[0] == 1
    assert hall("verify", folder)[1]["events"] == 0
    with open_event(folder) as ledger:
        heat = ledger.state.heats["playoff"]
        starts = [lane.start_ms // 1000 for lane in heat.lanes.values()]
        assert starts == [0, 78, 79, 88, 96, 104, 110, 122, 125, 134]
        assert (len(heat.puzzles), heat.settings.finishers, heat.settings.minute_ms) == (
            8,
            3,
            60_000,
        )
        for puzzle in ledger.state.puzzles.values():
            assert parse(puzzle.text).puzzle.fingerprint == puzzle.fingerprint
        status, verified = hall("verify", folder)
        assert (status, verified["ok"], verified["events"]) == (0, True, ledger.state.seq)
        assert hall("validate", folder)[1]["ok"]
    with open_event(folder) as again:
        assert (again.state, again.notices) == (ledger.state, [])


@pytest.mark.parametrize("command", ["validate", "verify"])
def test_a_folder_that_is_no_event_is_refused_and_left_alone(tmp_path, command):
    status, row = hall(command, tmp_path)
    assert status == 1 and "hall new" in row["error"]
    with pytest.raises(Refusal, match="hall new"):
        open_event(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("event.toml", "finishers =", "finisher =", "did you mean 'finishers'"),
        ("event.toml", "minute_s = 60", "minute_s = 0", "greater than 0"),
        ("event.toml", "minute_s = 60", "minute_s = nan", "finite"),
        ("event.toml", "minute_s = 60", "minute_s = true", "minute_s"),
        ("event.toml", "minute_s = 60", "minute_s = 1:00", "not valid TOML"),
        ("event.toml", '"Play-off"', "“Play-off”", "straight quotation marks"),
        ("event.toml", "format = 1", "format = 2", "upgrade"),
        ("event.toml", "puzzles/tapa", "puzzles/lost", "no file puzzles/lost.toml"),
        ("event.toml", "3644.5", "364.45", "does not fit place 11"),
        ("event.toml", "# time_limit_s = 3600", "competitors = [1, 44]", "44 is not in the roster"),
        ("roster.csv", "4173.6", "41 73", "not a number"),
        ("roster.csv", "4,4,Finalist 4", "3,4,Finalist 4", "number 3 is also on line 4"),
        ("roster.csv", "4,4,Finalist 4", "4,,Finalist 4", "has no desk"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(folder, file, old, new, cause):
    edit(folder / file, old, new)
    line = (folder / file).read_text(encoding="utf-8").partition(new)[0].count("\n") + 1
    status, row = hall("validate", folder)
    assert status == 1
    assert row["error"].startswith(f"{folder / file}, line {line}: ") and cause in row["error"]


@pytest.mark.parametrize(
    ("grid", "cause"), [("1 .\n. .", "more than one solution"), ("3 .\n. 0", "no solution")]
)
def test_nothing_is_printed_from_a_puzzle_that_is_not_unique(folder, grid, cause):
    tapa(folder, grid)
    with pytest.raises(Refusal, match=cause):
        for_printing(folder)
    edit(folder / "roster.csv", "4173.6", "?")
    assert [cause in line for line in hall("validate", folder)[1]["error"].split("\n")] == [0, 1]


def test_before_the_start_an_edit_is_a_new_revision(folder):
    first = for_printing(folder)
    tapa(folder, ". 3\n. .")
    told = []
    second = for_printing(folder, told.append)
    assert (first.puzzles[1].revision, second.puzzles[1].revision) == (1, 2)
    assert second.code == first.code
    assert "print its sheets again" in told[0]


def test_printing_beside_a_server_uses_what_the_server_has(folder):
    with open_event(folder) as ledger:
        assert for_printing(folder) == ledger.state
        tapa(folder, ". 3\n. .")
        with pytest.raises(Refusal, match="restart the server"):
            for_printing(folder)


@pytest.mark.parametrize(
    "change",
    [
        lambda folder: tapa(folder, ". 3\n. ."),
        lambda folder: edit(folder / "event.toml", "finishers = 3", "finishers = 1"),
        lambda folder: edit(folder / "event.toml", "[heats.playoff]", "[heats"),
        lambda folder: (folder / "event.toml").unlink(),
        lambda folder: (folder / "roster.csv").unlink(),
    ],
)
def test_after_the_start_the_log_stands_whatever_becomes_of_the_files(folder, change):
    with open_event(folder) as ledger:
        ledger.execute(Start(heat="playoff"), DIRECTOR)
    change(folder)
    with open_event(folder) as again:
        assert (again.state.heats, again.state.puzzles) == (
            ledger.state.heats,
            ledger.state.puzzles,
        )
        assert "ignores this edit" in again.notices[0]
    assert hall("validate", folder)[0] == 1


def test_a_name_can_be_corrected_after_the_start(folder):
    with open_event(folder) as ledger:
        ledger.execute(Start(heat="playoff"), DIRECTOR)
    edit(folder / "roster.csv", "Finalist 2,", "Fi\u0308nalist\u00a0 Two,")
    with open_event(folder) as again:
        assert (again.state.name_of(2), again.notices) == ("Fïnalist Two", [])


def test_names_keep_their_numbers_when_rows_move(folder):
    edit(folder / "event.toml", "3644.5", "10")
    (folder / "roster.csv").write_text("name,points\nA,30\nB,20\n", encoding="utf-8")
    for_printing(folder)
    (folder / "roster.csv").write_text("name,points\nC,40\nB,20\nA,30\n", encoding="utf-8")
    state = for_printing(folder)
    assert {it.name: it.number for it in state.competitors.values()} == {"A": 1, "B": 2, "C": 3}
    assert list(state.heats["playoff"].lanes) == [3, 1, 2]


def test_the_presets_reference_points_are_not_applied_to_another_years_top_ten(folder):
    rows = "".join(f"S{n},{5000 - n}\n" for n in range(10))
    (folder / "roster.csv").write_text("name,points\n" + rows, encoding="utf-8")
    assert "remove reference_points" in hall("validate", folder)[1]["error"]
