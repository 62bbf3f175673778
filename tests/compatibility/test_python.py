"""The supported API gives the commands' answers, and its page of the manual is true."""

import dataclasses
import re
import shutil
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest
from PIL import Image

import puzzle_hall as hall
from hall.bundled import CONFIG, example_path
from tests.compatibility.conftest import FORMAT_1
from tests.compatibility.record import hall_json

ROOT = Path(__file__).parents[2]
PUZZLE = FORMAT_1 / "puzzle.toml"
OPEN = "https://puzz.link/p?slither/2/2/j"
SCORES = "name,points\n" + "".join(f"Finalist {n},{1000 - n * n * 7}\n" for n in range(1, 11))
RESULTS = "Name,R1,R2,Total\nFinalist 1,10,20.5,30.5\nФиналист 2,40,5,45\nFinalist 3,20.5,10,30.5\n"


def written(path, text):
    path.write_text(text, "utf-8")
    return path


def test_importing_loads_nothing_heavy():
    code = "import sys; old = set(sys.modules); import puzzle_hall; print(*set(sys.modules) - old)"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    loaded = {it for it in run.stdout.split() if it.split(".")[0] not in sys.stdlib_module_names}
    assert {it for it in loaded if not it.startswith("puzzle_hall")} == {"judge", "judge.refusal"}


def test_the_manuals_examples_run_as_a_plain_script(tmp_path):
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert all(f"`{name}" in page for name in hall.__all__)
    for name in ("puzzle.toml", "sheet.jpg"):
        shutil.copy(FORMAT_1 / name, tmp_path)
    written(tmp_path / "scores.csv", SCORES)
    written(tmp_path / "results.csv", RESULTS)
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    script = written(tmp_path / "script.py", f"import sys; sys.path.append({str(ROOT)!r})\n{code}")
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.splitlines() == re.findall(r"print\(.*  # (.*)", code) != [], run.stderr


@pytest.mark.parametrize("source", [PUZZLE, OPEN])
def test_check_and_solve_agree_with_the_commands(source):
    puzzle = hall.load(source)
    (checked,), (solved,) = hall_json("check", source)[1], hall_json("solve", source)[1]
    assert hall.check(puzzle) == hall.Check(
        correct=checked["correct"], faults=tuple(checked["faults"])
    )
    proof = hall.solve(puzzle)
    assert proof.solutions == len(proof.answers) == solved["solutions"]
    assert all(hall.check(puzzle, answer).correct for answer in proof.answers)


def test_every_genres_answer_is_plain_data_that_checks():
    for path in sorted((CONFIG / "examples").glob("*.toml")):
        puzzle = hall.load(path)
        assert hall.check(puzzle, puzzle.answer).correct, path.name
        assert {type(it) for marks in puzzle.answer.values() for it in marks.values()} <= {int, str}


def test_a_genre_and_its_options_can_be_named():
    assert hall.load(example_path("tapa"), genre="no-islands-tapa").genre == "no-islands-tapa"
    assert not hall.check(hall.load(example_path("star-battle"), options={"stars": 1})).correct


def test_mark_agrees_with_the_command(tmp_path):
    scan = Image.open(FORMAT_1 / "sheet.jpg")
    scan.save(tmp_path / "two.tif", save_all=True, append_images=[Image.new("L", scan.size, 255)])
    puzzle = hall.load(PUZZLE)
    pages = hall.mark(puzzle, tmp_path / "two.tif")
    assert [it.verdict for it in pages] == ["correct", "unreadable"]
    assert hall.check(puzzle, pages[0].answer).correct
    rows = hall_json("mark", PUZZLE, tmp_path / "two.tif", "--workers", 1)[1]
    assert [(it.page, it.verdict, [*it.doubts], [*it.faults], it.reason) for it in pages] == [
        (it["page"], it["verdict"], it["doubts"], it["faults"], it["reason"]) for it in rows
    ]


def test_a_puzzle_without_its_answer_is_marked_too(tmp_path):
    clues = written(tmp_path / "clues.toml", PUZZLE.read_text("utf-8").split("[answer]")[0])
    assert hall.mark(hall.load(clues), FORMAT_1 / "sheet.jpg")[0].verdict == "correct"


@pytest.mark.parametrize(("rule", "tenth"), [("gp", None), ("gp", 250.5), ("wpc", None)])
def test_starts_agree_with_the_command(tmp_path, rule, tenth):
    scores = written(tmp_path / "scores.csv", SCORES.split("Finalist 9")[0] if tenth else SCORES)
    status, rows = hall_json("starts", scores, "--rule", rule, *["--tenth", tenth] * bool(tenth))
    expected = [hall.Start(**{k: v for k, v in row.items() if k != "source"}) for row in rows]
    assert (status, [*hall.starts(scores, rule=rule, tenth=tenth)]) == (0, expected)


def test_standings_agree_with_the_command(tmp_path):
    results = written(tmp_path / "results.csv", RESULTS + "Finalist 4,1,2,3\nFinalist 5,1,1,9\n")
    found = hall.standings(results)
    assert [dataclasses.astuple(it) for it in found] == [
        (it["name"], Decimal(it["total"]), it["rank"], it.get("mismatch"))
        for it in hall_json("standings", results)[1]
    ]
    assert [it.rank for it in found] == [2, 1, 2, 4, 5]
    assert found[4].mismatch


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: hall.load("absent.toml"), "absent.toml"),
        (lambda it: hall.check(it, {"ink": {}}), "not a layer"),
        (lambda it: hall.check(it, {"shade": {"A1": 1}}), "not a site"),
        (lambda it: hall.solve(it, timeout=float("nan")), "more than 0"),
        (lambda it: hall.mark(it, "absent.jpg"), "absent.jpg"),
        (lambda it: hall.mark(it, PUZZLE), "puzzle.toml"),
        (lambda _: hall.starts("absent.csv", rule="gp"), "absent.csv"),
        (lambda _: hall.starts("absent.csv", rule="other"), "'gp' or 'wpc'"),
        (lambda _: hall.starts("absent.csv", rule="wpc", tenth=1), "belongs to"),
        (lambda _: hall.standings("absent.csv"), "absent.csv"),
    ],
)
def test_bad_input_is_a_refusal(call, cause):
    with pytest.raises(hall.Refusal, match=cause):
        call(hall.load(PUZZLE))
