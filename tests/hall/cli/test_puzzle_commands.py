import json

from click.testing import CliRunner

from hall.bundled import example_path
from hall.cli import main
from hall.workers import process


def run(*arguments):
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_every_listed_example_is_correct():
    _, genres = run("genres")
    status, rows = run("check", *(genre["example"] for genre in genres))
    assert status == 0
    assert rows == [{"source": g["example"], "correct": True, "faults": []} for g in genres]


def test_solve_answers_for_each_input_in_order(tmp_path):
    (tmp_path / "open").write_text("pzprv3/slither/2/2")
    (tmp_path / "none").write_text("pzprv3/slither/1/1/2")
    sources = [tmp_path / "open", tmp_path / "absent", tmp_path / "none", example_path("tapa")]
    status, rows = run("solve", *sources)
    assert status == 1
    assert [row.get("solutions", "error") for row in rows] == [2, "error", 0, 1]
    assert [row["source"] for row in rows] == list(map(str, sources))


def huge(folder):
    rows = "\n".join(" ".join(["900"] + ["."] * 63) for _ in range(64))
    path = folder / "huge.toml"
    path.write_text(f"genre = 'fillomino'\nsize = '64x64'\n[clues]\ncells = '''\n{rows}\n'''\n")
    return path


def test_the_time_limit_stops_grounding_too(tmp_path):
    status, rows = run("solve", huge(tmp_path), "--timeout", 0.2)
    assert (status, rows[0]["solutions"]) == (1, None)
    assert run("solve", huge(tmp_path), "--timeout", "nan") == (2, [])


def test_a_puzzle_that_eats_memory_is_refused_and_the_rest_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "MEMORY_BYTES", 150 << 20)
    _, (first, second) = run("solve", huge(tmp_path), example_path("tapa"), "--timeout", 900)
    assert "150 MB of memory" in first["error"] and second["solutions"] == 1


def test_a_sheet_of_a_flawed_puzzle_comes_with_a_warning(tmp_path):
    (tmp_path / "open").write_text("pzprv3/slither/2/2")
    for source, warned in ((tmp_path / "open", True), (example_path("tapa"), False)):
        result = CliRunner().invoke(main, ["sheet", str(source), "-o", str(tmp_path / "a.pdf")])
        assert result.exit_code == 0 and ("more than one solution" in result.stderr) == warned


def test_a_link_is_not_taken_for_a_missing_file():
    assert "cut off" in run("check", "https://puzz.link/p?sudoku/9/9/z")[1][0]["error"]


def test_an_option_changes_the_rules(tmp_path):
    (tmp_path / "strip").write_text("pzprv3/slither/1/3")
    assert run("solve", tmp_path / "strip")[1][0]["solutions"] == 2
    assert run("solve", tmp_path / "strip", "--option", "visits-all")[1][0]["solutions"] == 1
