import json
import subprocess
import sys

from hall.demo.folder import prepare_folder
from hall.log.ledger import read_state

ONE_ROUND = """
[playoff]
format = "list"
qualifiers = 4
[playoff.heats.only]
name = "Match"
side_by_side = true
picked_by = "best-seed"
puzzles = ["puzzles/akari.toml", "puzzles/tents.toml"]
matches = [{ enters = [1, 2], places = [1, 2] }, { enters = [3, 4], places = [3, 4] }]
"""


def test_matches_side_by_side_on_a_picked_puzzle_give_a_full_ranking(tmp_path):
    prepare_folder(tmp_path, preset="gp-swiss")
    file = tmp_path / "event.toml"
    head = file.read_text("utf-8").partition("[playoff]")[0]
    assert "pairings are Puzzle Hall's own" in head
    file.write_text(head + ONE_ROUND, "utf-8")
    demo = [sys.executable, "-m", "hall", "demo", "--speed", "1000", "--exit", "--json"]
    demo += ["--dir", str(tmp_path), "--port", "0"]
    run = subprocess.run(demo, capture_output=True, encoding="utf-8", timeout=600, check=False)
    assert run.returncode == 0, run.stderr
    state = read_state(tmp_path)
    ranking = [*state.playoff.ranking(state.heats)]
    assert sorted(ranking) == [1, 2, 3, 4]
    assert json.loads(run.stdout)["podium"] == [state.name_of(it) for it in ranking[:3]]
    assert len({(it.started_at, it.puzzles) for it in state.heats.values()}) == 1
