import sqlite3
from contextlib import closing

import pytest

from hall.folder.templates import keep_original
from hall.log.heads import printed
from hall.log.pictures import Pictures
from hall.log.readings import Stored, keep
from judge.engine.actors import SERVER
from judge.marking.pages import FilePage, Found
from judge.playoff.scans import MarkScan
from judge.puzzles.boards.drawing import Box
from judge.puzzles.reading import Original
from judge.verdicts.findings import Finding
from tests.hall.folder.backup.steps import hall, hand_in


@pytest.fixture
def copy(ledger, tmp_path):
    for who in (1, 2):
        hand_in(ledger, who)
    hall("backup", ledger.folder, tmp_path / "copy")
    return tmp_path / "copy"


def tamper(folder, script):
    (folder / "events.length").unlink()
    with closing(sqlite3.connect(folder / "events.db")) as db:
        db.executescript(f"drop trigger no_update; drop trigger no_delete; {script}")


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("update events set at = at + 1 where seq = 3", "event 3 was altered or moved"),
        ("delete from events where seq = 3", "event 3 is missing"),
        (
            "update events set seq = -seq where seq in (3, 4);"
            "update events set seq = 7 + seq where seq < 0",
            "event 3 was altered or moved",
        ),
        ("delete from events where seq > 5", "(in backup.json): the log has lost its tail"),
        ("delete from events", "(in backup.json): the log has lost its tail"),
    ],
)
def test_a_log_that_was_changed_is_found(copy, script, problem):
    tamper(copy, script)
    status, said = hall("verify", copy)
    assert status == 1 and problem in said


def test_a_head_from_paper_finds_a_lost_tail_and_allows_growth(ledger, copy):
    old = printed(ledger.log.last.hash)
    hand_in(ledger, 3)
    new = printed(ledger.log.last.hash)
    for words in ([old], old.split(), [old.lower().replace(" ", "-")], [old.replace("0", "O")]):
        status, said = hall("verify", ledger.folder, "--head", *words)
        assert status == 0 and "Nothing up to it is lost, and 2 came later" in said
    status, said = hall("verify", "--head", *new.split(), copy)
    assert status == 1 and f"No event has the head {new}" in said
    for slip, cause in ((old[:-5], "this has 28"), ("", "this has 0"), (f"{old}%", "only the")):
        status, said = hall("verify", copy, "--head", slip)
        assert status == 2 and cause in said


def test_every_kind_of_picture_is_checked(ledger):
    pictures = Pictures(ledger.folder / "pictures")
    hand_in(ledger, 1)
    finding = Finding(verdict="correct", straightened=pictures.put(b"a sheet's grid"))
    ledger.execute(MarkScan(scan=1, finding=finding), SERVER)
    on_page = Finding(verdict="correct", straightened=pictures.put(b"a page's grid"))
    reading = keep(pictures, Stored(source="a.pdf", findings=(on_page,)))
    ledger.execute(FilePage(picture=pictures.put(b"a page"), found=(Found(reading),)), SERVER)
    keep_original(ledger.folder, "a", Original(b"a booklet's printing", Box(0, 0, 1, 1), 1))
    stored = list(pictures.root.glob("*/*"))
    assert len(stored) == 6 and "6 pictures, all sound" in hall("verify", ledger.folder)[1]
    for path in stored:
        whole = path.read_bytes()
        path.write_bytes(whole[:-1])
        assert hall("verify", ledger.folder) == (1, f"{path}: the picture is damaged\n")
        path.unlink()
        assert hall("verify", ledger.folder) == (1, f"{path}: the picture is missing\n")
        path.write_bytes(whole)
