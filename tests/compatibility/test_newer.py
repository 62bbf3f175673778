"""What a later release stored is refused with the remedy, and left as it was."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import puzzle_hall
from hall.cli import main
from hall.folder.templates import kept_at, original_of
from hall.log import readings
from hall.log.ledger import read_state
from hall.log.pictures import Pictures
from hall.paper.booklets.places import Places
from hall.paper.printing.runs import take_up_runs
from hall.paper.printing.sheets import heading_of
from judge.puzzles.formats import load
from scanner.sheets import Sheet, print_sheets
from scanner.sheets.code import Stamp
from scanner.station.spool import Spool
from tests.compatibility.conftest import FORMAT_1
from tests.scanner.pictures import read_picture

NEWER = "has format 2, and this version reads up to 1; upgrade Puzzle Hall"


def refusal(*words):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 1
    return " ".join(result.output.split())


@pytest.mark.parametrize("command", ["verify", "export", "replay", "print"])
def test_log(event, command):
    with closing(sqlite3.connect(event / "events.db")) as log:
        log.execute("pragma user_version = 2")
    before = (event / "events.db").read_bytes()
    assert f"events.db: {NEWER}" in refusal(command, event)
    assert (event / "events.db").read_bytes() == before


def test_event_file(event):
    (event / "event.toml").write_text("format = 2\nnovelty = true\n")
    assert f"event.toml, line 1: {NEWER}" in refusal("validate", event)


def test_puzzle_file(tmp_path):
    (tmp_path / "new.toml").write_text('novelty = true\nformat = 2\ngenre = "unheard-of"\n')
    with pytest.raises(
        puzzle_hall.Refusal, match=r"new\.toml, line 2: .*needs a newer Puzzle Hall"
    ):
        puzzle_hall.load(tmp_path / "new.toml")


def test_proofs(event):
    (event / "proofs.json").write_text('{"format": 2}')
    assert f"proofs.json: {NEWER}" in refusal("validate", event)
    assert (event / "proofs.json").read_text() == '{"format": 2}'


def test_sheet_code(tmp_path, monkeypatch):
    puzzle, text = load(FORMAT_1 / "puzzle.toml").puzzle, Stamp.text
    monkeypatch.setattr(Stamp, "text", lambda stamp: "PH5" + text(stamp)[3:])
    pdf = print_sheets([Sheet(puzzle.template(), heading_of(puzzle))])
    (tmp_path / "new.pdf").write_bytes(pdf)
    cause = "the sheet's code has format 5, and this version reads up to 4; upgrade Puzzle Hall"
    assert cause in refusal("mark", FORMAT_1 / "puzzle.toml", tmp_path / "new.pdf")
    assert read_picture(pdf, puzzle.template()).reason == cause


def test_backup_label(event, tmp_path):
    (copy := tmp_path / "copy").mkdir()
    (copy / "backup.json").write_text('{"format": 2}')
    assert f"backup.json: {NEWER}" in refusal("verify", copy)
    assert f"backup.json: {NEWER}" in refusal("backup", event, copy)
    assert [it.read_text() for it in copy.iterdir()] == ['{"format": 2}']


def test_print_run(event):
    (run := event / "print-runs" / "newer.run").write_text('{"novelty": true}')
    taken = []
    take_up_runs(event, read_state(event), taken.append, first=False)
    assert (taken, run.read_text()) == ([], '{"novelty": true}')


def test_stored_reading(tmp_path):
    pictures = Pictures(tmp_path)
    paper = SimpleNamespace(number=7, reading=pictures.put(b'{"format": 3}'))
    with pytest.raises(puzzle_hall.Refusal, match=r"scan 7: has format 3, .* upgrade"):
        readings.load(pictures, paper)


def test_booklet(event):
    template = load(event / "tapa.toml").puzzle.template()
    kept = kept_at(event, template.fingerprint)
    kept.write_text('{"format": 2}')
    with pytest.raises(puzzle_hall.Refusal, match=NEWER):
        original_of(event, template.fingerprint)
    (event / "places.toml").write_text("format = 2\nnovelty = true\n")
    with pytest.raises(puzzle_hall.Refusal, match=f"line 1: {NEWER}"):
        Places(event / "places.toml", read_state(event), None)


def test_spool(tmp_path):
    Spool(tmp_path).add(b"picture", "scan.jpg", 0, None)
    (note,) = tmp_path.glob("waiting/*.json")
    note.write_text('{"version": 2}')
    with pytest.raises(puzzle_hall.Refusal, match=NEWER):
        Spool(tmp_path)
