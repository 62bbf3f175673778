import hashlib
import json
import subprocess
import sys

from click.testing import CliRunner

from hall.cli import main
from hall.demo.folder import prepare_folder
from hall.demo.paper import photo_of
from hall.folder.new import create
from hall.log.ledger import read_state
from hall.paper.printing.sheets import heat_sheets


def test_killed_half_way_it_carries_on_to_a_podium(tmp_path):
    demo = [sys.executable, "-m", "hall", "demo", "--speed", "20", "--exit", "--json"]
    demo += ["--dir", str(tmp_path), "--port", "0"]
    with subprocess.Popen(demo, stderr=subprocess.PIPE, encoding="utf-8") as first:
        try:
            half_way = any(" 5. " in line for line in first.stderr)
        finally:
            first.kill()
    assert half_way
    before = read_state(tmp_path)
    assert before.heats["playoff"].ended_at is None

    second = subprocess.run(demo, capture_output=True, encoding="utf-8", timeout=600, check=False)
    assert second.returncode == 0, second.stderr
    counts = json.loads(second.stdout)
    assert len(set(counts["podium"])) == 3
    assert counts["scanner_wrong"] == counts["wrong_verdicts"] == 0
    assert counts["reviews"] <= counts["sheets"] / 3

    after = read_state(tmp_path)
    returned = [attempt for attempt in after.attempts.values() if attempt.correct is False]
    assert counts["wrong_sheets"] == len(returned) > 0
    assert counts["sheets"] == len(after.attempts) > len(before.attempts) > 20
    assert not any(attempt.overdue for attempt in after.attempts.values())
    assert CliRunner().invoke(main, ["verify", str(tmp_path)]).exit_code == 0

    # The counts rest on this: what was drawn before the kill can be worked out after it.
    old = after.attempts[next(it.number for it in before.attempts.values() if it.correct is False)]
    code = after.sheet_code(old.competitor, old.puzzle)
    sheet = next(it for it in heat_sheets(after, after.heats["playoff"]) if it.code == code)
    turn = prepare_folder(tmp_path).turn_of(after, old)
    photo = photo_of(sheet, after.puzzles[old.puzzle].text, turn, take=0)
    assert hashlib.sha256(photo).hexdigest() == old.scans[0].picture


def test_simulated_people_never_play_in_a_real_event(tmp_path):
    create(tmp_path)
    files = sorted(tmp_path.rglob("*"))
    result = CliRunner().invoke(main, ["demo", "--dir", str(tmp_path), "--port", "0"])
    assert result.exit_code == 1
    assert "holds an event that is not a demo" in result.stderr
    assert sorted(tmp_path.rglob("*")) == files
