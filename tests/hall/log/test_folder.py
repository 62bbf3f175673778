"""What people do to an event's folder: move it, copy part of it, keep it on other media."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from hall.folder.event import open_event
from hall.log.files import uri_of
from hall.log.ledger import LOG_FILE, read_state
from hall.log.length import LENGTH_FILE
from judge.engine.clock import Start
from judge.playoff.decisions import OpenPuzzles
from judge.refusal import Refusal
from tests.hall.folder.backup.steps import hall
from tests.hall.server.hall import HEAT, make_event, photo, running
from tests.judge.race import DIRECTOR

WAL = f"{LOG_FILE}-wal"


@pytest.fixture
def ledger(tmp_path):
    with open_event(make_event(tmp_path / "event")) as ledger:
        ledger.execute(OpenPuzzles(heat=HEAT), DIRECTOR)
        yield ledger


def swap(folder, other):
    shutil.copytree(folder.rename(other), folder)


@pytest.mark.parametrize(
    "mishap",
    [
        os.rename,
        swap,
        lambda folder, _: shutil.rmtree(folder),
        lambda folder, _: (folder / WAL).unlink(),
    ],
)
def test_a_command_is_refused_once_the_log_is_not_where_it_was(ledger, tmp_path, mishap):
    mishap(ledger.folder, tmp_path / "other")
    with pytest.raises(Refusal, match="moved, renamed or deleted"):
        ledger.execute(Start(heat=HEAT), DIRECTOR)
    assert ledger.state.heats[HEAT].started_at is None


async def test_a_renamed_folder_takes_nothing_until_it_is_back(tmp_path):
    folder = make_event(tmp_path / "event")
    async with running(folder) as served:
        await served.do("director", "start", heat=HEAT, countdown_ms=0)
        moved = folder.rename(tmp_path / "moved")
        status, answer = await served.upload(photo(), competitor=1)
        assert status == 507 and "moved, renamed or deleted" in answer["error"]
        assert not folder.exists()
        moved.rename(folder)
        await served.do("proctor", "raise_hand", heat=HEAT, competitor=1)
    assert len(read_state(folder).attempts) == 1


@pytest.mark.parametrize(
    ("skipped", "emptied"),
    [([WAL], False), ([WAL, LOG_FILE], False), ([], True), ([WAL], True), ([LENGTH_FILE], True)],
)
def test_a_copy_that_lacks_part_of_the_log_is_refused(ledger, tmp_path, skipped, emptied):
    copy = shutil.copytree(ledger.folder, tmp_path / "copy", ignore=lambda *_: skipped)
    if emptied:
        (copy / LOG_FILE).write_bytes(b"")
    assert hall("verify", copy)[0] == 1
    for opening in (open_event, read_state):
        with pytest.raises(Refusal, match="Copy the whole folder again"):
            opening(copy)
    if WAL not in skipped:
        assert (copy / WAL).read_bytes() == (ledger.folder / WAL).read_bytes()
    shutil.copytree(ledger.folder, copy, dirs_exist_ok=True)
    assert read_state(copy) == ledger.state


def test_pictures_show_that_an_older_folders_empty_log_is_not_whole(ledger, tmp_path):
    ledger.pictures.put(b"a scan")
    copy = shutil.copytree(ledger.folder, tmp_path / "copy", ignore=lambda *_: [WAL, LENGTH_FILE])
    assert hall("verify", copy)[0] == 1
    with pytest.raises(Refusal, match="holds no events, though"):
        open_event(copy)


@pytest.mark.parametrize("killed", [False, True])
def test_a_copy_on_read_only_media_is_verified_and_restored(ledger, tmp_path, killed):
    disc = tmp_path / "disc"
    if killed:
        shutil.copytree(ledger.folder, disc, ignore=shutil.ignore_patterns("*-shm"))
    else:
        hall("backup", ledger.folder, disc)
    for path in (*disc.iterdir(), disc):
        path.chmod(0o555)
    obeying = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    def run(*line):
        line = [*obeying, sys.executable, "-m", "hall", *line]
        return subprocess.run(line, capture_output=True, text=True, timeout=120)

    assert run("backup", disc, tmp_path / "restored").returncode == 0
    assert read_state(tmp_path / "restored") == ledger.state
    if killed:
        assert "all sound" in run("verify", disc).stdout
    else:
        assert "is read-only. Copy it" in run("serve", disc, "--host=127.0.0.1", "--port=0").stderr


def test_a_log_on_a_windows_share_opens(ledger):
    """Here the first two folders stand for the server and its share."""
    path = PureWindowsPath(f"/{ledger.folder.as_posix()}/{LOG_FILE}")
    assert path.drive.startswith("\\\\")
    with closing(sqlite3.connect(uri_of(path, "ro"), uri=True)) as log:
        assert log.execute("select count(*) from events").fetchone() == (ledger.state.seq,)


def test_a_reprint_on_a_full_disk_keeps_the_earlier_pdf(ledger):
    ledger.close()
    assert hall("print", ledger.folder)[0] == 0
    files = list(ledger.folder.glob("*.pdf"))
    before = [it.read_bytes() for it in files]
    full = (
        "import resource, sys; from hall.cli import main; from hall.log.store import Log\n"
        "from pathlib import Path; log = Log(Path(sys.argv[2], 'events.db'))\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40)); main()"
    )
    ran = subprocess.run([sys.executable, "-Bc", full, "print", ledger.folder], capture_output=True)
    assert b"too large" in ran.stderr + ran.stdout
    assert files and [it.read_bytes() for it in files] == before
