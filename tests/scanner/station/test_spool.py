import os
import stat
import sys
import time

import pytest

from judge.files.writing import write_whole
from scanner.station.spool import Spool


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_a_file_is_synced_before_it_has_its_name_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "scan", []

    def sync(handle):
        found = os.fstat(handle)
        synced.append(("folder" if stat.S_ISDIR(found.st_mode) else found.st_size, path.exists()))

    monkeypatch.setattr(os, "fsync", sync)
    write_whole(path, b"whole")
    assert synced == [(5, False), ("folder", True)]


def test_a_clock_set_back_does_not_make_a_picture_look_new(tmp_path, monkeypatch):
    spool, now = Spool(tmp_path), time.time()
    spool.add(b"old", "a.jpg", now - 40, None)
    monkeypatch.setattr(time, "time", lambda: now - 3600)
    assert spool.age_ms(*spool.waiting()) >= 39_999


def test_what_a_killed_station_left_half_done_is_cleared(tmp_path):
    spool = Spool(tmp_path)
    spool.add(b"sent", "a.jpg", 1, None)
    spool.add(b"waits", "b.jpg", 2, None)
    sent, waits = spool.waiting()
    spool.sent(sent)
    for name in (sent.digest, "tmpab12.part"):
        (tmp_path / "waiting" / name).write_bytes(b"left")
    spool.tidy()
    assert {it.stem for it in (tmp_path / "waiting").iterdir()} == {waits.digest}


def test_a_scan_whose_picture_was_taken_away_does_not_block_the_rest(tmp_path):
    spool = Spool(tmp_path)
    spool.add(b"gone", "a.jpg", 1, None)
    (scan,) = spool.waiting()
    (tmp_path / "waiting" / scan.digest).unlink()
    assert (spool.picture(scan), spool.waiting()) == (None, [])
    assert spool.add(b"gone", "a.jpg", 1, None)
