import errno
import itertools
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from hall.folder.audit import audit
from hall.folder.backup.copying import Backup, Setback
from hall.folder.backup.files import Mirror, outside_files
from hall.log.heads import printed
from hall.log.ledger import Ledger, read_state
from judge.engine.actors import SERVER
from judge.engine.clock import Pause
from tests.hall.folder.backup.steps import contents, hall, hand_in, put
from tests.judge.race import DIRECTOR, plan

FILES = ("puzzles/é.toml", "proofs.json", "tls/authority.key", "booklets/r1/booklet.pdf")


def test_a_copy_has_everything_and_then_takes_only_what_is_new(ledger, tmp_path):
    source, copy = ledger.folder, tmp_path / "copy"
    for name in (*FILES, "inbox/stack-1/scans.pdf"):
        put(source, name)
    hand_in(ledger, 1)
    status, said = hall("backup", source, copy)
    assert status == 0 and printed(ledger.log.last.hash) in said
    held = contents(copy)
    assert ledger.log.last.hash in held.pop("backup.json").decode()
    assert held == contents(source) and read_state(copy) == ledger.state

    backup = Backup(source, copy)
    assert (backup.run().new_files, backup.run().new_events) == (0, 0)
    hand_in(ledger, 2)
    put(source, "proofs.json", "more")
    shutil.rmtree(source / "inbox/stack-1")
    copied = backup.run()
    assert (copied.new_files, copied.new_events) == (2, 2)
    assert contents(copy).keys() - {"backup.json"} == contents(source).keys()
    assert read_state(copy) == ledger.state and hall("verify", copy)[0] == 0


def test_a_stack_that_is_filed_during_a_pass_is_not_lost(ledger, tmp_path, monkeypatch):
    put(ledger.folder, "inbox/stack-1/scans.pdf")
    names = Mirror.names

    def filed_meanwhile(mirror, under=""):
        if not under:
            shutil.rmtree(ledger.folder / "inbox")
            hand_in(ledger, 1)
        return names(mirror, under)

    monkeypatch.setattr(Mirror, "names", filed_meanwhile)
    assert Backup(ledger.folder, tmp_path / "copy").run().events < ledger.state.seq
    assert (tmp_path / "copy/inbox/stack-1/scans.pdf").exists()


@pytest.mark.parametrize("first", [True, False])
def test_a_disk_that_fills_at_any_write_leaves_a_whole_copy(ledger, tmp_path, monkeypatch, first):
    put(ledger.folder, FILES[0])
    hand_in(ledger, 1)
    if not first:
        Backup(ledger.folder, tmp_path / "before").run()
    hand_in(ledger, 2)
    hand_in(ledger, 3)
    for room in itertools.count():
        copy, writes = tmp_path / str(room), itertools.count()
        if not first:
            shutil.copytree(tmp_path / "before", copy)

        def fsync(handle, writes=writes, room=room):
            if next(writes) >= room:
                raise OSError(errno.ENOSPC, "No space left on device")

        backup = Backup(ledger.folder, copy)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fsync)
            try:
                backup.run()
                break
            except Setback as setback:
                assert "No space left" in str(setback)
        if (copy / "events.db").exists():
            assert hall("verify", copy)[0] == 0
        else:
            assert first and not (copy / "event.toml").exists()
            assert hall("verify", copy)[0] == 1
        backup.run()
        assert read_state(copy) == ledger.state and not audit(copy).problems
    assert room > 3


def test_a_stick_is_pulled_and_comes_back(ledger, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    backup = Backup(ledger.folder, stick / "copy")
    backup.run()
    stick.rename(tmp_path / "pocket")
    stick.mkdir()  # Where it was mounted.
    hand_in(ledger, 1)
    with pytest.raises(Setback, match="plug its disk in again"):
        backup.run()
    assert not list(stick.iterdir())
    stick.rmdir()
    (tmp_path / "pocket").rename(stick)
    backup.run()
    assert read_state(stick / "copy") == ledger.state and not audit(stick / "copy").problems


def test_a_disk_with_no_links_permissions_or_odd_names_will_do(ledger, tmp_path, monkeypatch):
    def unsupported(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    def replace(old, new, replace=os.replace):
        if "?" in str(new):
            raise OSError(errno.EINVAL, "Invalid argument")
        replace(old, new)

    put(ledger.folder, "why?.txt")
    put(tmp_path, "elsewhere.toml")
    put(ledger.folder, "event.toml", '[heats.a]\npuzzles = ["../elsewhere.toml"]')
    for name in ("link", "symlink", "chmod", "fchmod", "utime"):
        monkeypatch.setattr(os, name, unsupported)
    monkeypatch.setattr(os, "replace", replace)
    status, said = hall("backup", ledger.folder, tmp_path / "copy")
    assert status == 0 and read_state(tmp_path / "copy") == ledger.state
    assert "why?.txt is left out" in said and "../elsewhere.toml is outside" in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_outside_the_folder_is_noticed_however_the_settings_were_saved(tmp_path, encoding):
    (tmp_path / "event").mkdir()
    (tmp_path / "roster.csv").touch()
    (tmp_path / "event" / "event.toml").write_text('roster = "../roster.csv"', encoding)
    assert outside_files(tmp_path / "event") == ["../roster.csv"]


def test_a_target_that_is_not_this_events_older_copy_is_left_alone(ledger, tmp_path):
    source, spare, other = ledger.folder, tmp_path / "spare", tmp_path / "other"

    def refused(target, cause, *options):
        before = contents(target), read_state(target)
        status, said = hall("backup", source, target, *options)
        assert status == 1 and cause in said
        assert (contents(target), read_state(target)) == before

    refused(source / "copy", "inside each other")
    refused(tmp_path / "no stick" / "copy", "is the disk plugged in?")
    put(other, "holiday.jpg")
    refused(other, "holds other files")
    with Ledger(other) as stranger:
        stranger.execute(plan().model_copy(update={"name": "Another"}), SERVER)
    refused(other, "holds another event")

    hall("backup", source, spare)
    put(source, "late.txt")
    with Ledger(spare) as serving:
        refused(spare, "is being served", "--every", 1)
        serving.execute(Pause(heat="final"), DIRECTOR)
    refused(spare, "has moved on")
    for who in (1, 2, 3):  # Now the old laptop's log is the longer.
        hand_in(ledger, who)
    refused(spare, "has moved on", "--every", 1)


def test_damage_in_the_event_does_not_reach_its_copy(ledger, tmp_path):
    copy, picture = tmp_path / "copy", hand_in(ledger, 1)
    hall("backup", ledger.folder, copy)
    ledger.pictures.path(picture).write_bytes(b"")
    assert hall("backup", ledger.folder, copy)[0] == 0
    hand_in(ledger, 2)
    with closing(sqlite3.connect(ledger.folder / "events.db")) as db, db:
        db.execute("drop trigger no_update")
        db.execute("update events set at = 1 where seq = (select max(seq) from events)")
    status, said = hall("backup", ledger.folder, copy)
    assert status == 1 and "missing or altered" in said
    assert hall("verify", copy)[0] == 0


def test_a_stack_that_was_marked_by_eye_and_deleted_does_not_come_back(ledger, tmp_path):
    backup = Backup(ledger.folder, copy := tmp_path / "copy")
    for tray in ("stack-1", "stack-2"):
        put(ledger.folder, f"unread/{tray}/scans.pdf")
    backup.run()
    (ledger.folder / "unread/stack-1/scans.pdf").unlink()
    backup.run()
    assert list(copy.glob("unread/*/*")) == [copy / "unread/stack-2/scans.pdf"]


def test_a_log_that_cannot_be_opened_for_a_while_does_not_end_the_backup(ledger, tmp_path):
    ledger.close()
    backup, log = Backup(ledger.folder, tmp_path / "copy"), ledger.folder / "events.db"
    backup.run()
    away = log.rename(tmp_path / "away")
    with pytest.raises(Setback, match="not up to date"):
        backup.run()
    away.rename(log)
    assert backup.run().events == ledger.state.seq
