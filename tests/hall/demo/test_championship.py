import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

from hall.demo.folder import prepare_folder
from hall.demo.tally import tally
from hall.log.ledger import read_state
from judge.marking.queries import QueryStage
from judge.results.round_score import round_score
from judge.rounds.booklet import RIGHT
from judge.verdicts.verdict import Verdict


def test_killed_while_marking_it_carries_on_from_the_rounds_to_a_podium(tmp_path):
    demo = [sys.executable, "-m", "hall", "demo", "--preset", "wpc-2014", "--speed", "1000"]
    demo += ["--exit", "--json", "--dir", str(tmp_path), "--port", "0"]
    with subprocess.Popen(demo, stderr=subprocess.PIPE, encoding="utf-8") as first:
        try:
            marking = any("minor mistake" in line for line in first.stderr)
        finally:
            first.kill()
    assert marking
    assert not read_state(tmp_path).heats

    second = subprocess.run(demo, capture_output=True, encoding="utf-8", timeout=600, check=False)
    assert second.returncode == 0, second.stderr
    counts, state = json.loads(second.stdout), read_state(tmp_path)
    assert counts["scanner_wrong"] == counts["wrong_verdicts"] == 0
    assert (
        counts["sheets"]
        == sum(not it.attempt for it in state.scans.values()) + len(state.attempts)
        > 35
    )
    assert counts["reviews"] <= counts["sheets"] / 3
    places = state.playoff.ranking(state.heats)
    assert sorted(places.values()) == list(range(1, 11))
    assert counts["podium"] == [state.name_of(n) for n in sorted(places, key=places.get)[:3]]

    assert state.frozen is None
    assert [step.place for step in state.show.podiums["teams"]] == [3, 2, 1]
    revealed = [step.winners[0].name for step in state.show.podiums["official"]]
    assert revealed == counts["podium"][::-1]

    assert all(it.finalised and it.returned_at for it in state.rounds.values())
    welcome = state.rounds["1"]
    assert round_score(welcome, 2).total == 20 + 30 + Fraction(3, 4) * 15 * 5
    assert [query.steps[-1].stage for query in state.queries.values()] == [QueryStage.DISMISSED]

    # The counts can fail: pass the sheet that was drawn with a mistake.
    nearly = welcome.booklets[2]
    nearly.marks[1] = RIGHT
    scan = next(it for it in nearly.scans.values() if it.puzzle == welcome.plan.items[0].puzzle)
    nearly.scans[scan.number] = replace(scan, verdicts=(Verdict.CORRECT,))
    state.scans[scan.number] = nearly.scans[scan.number]
    spoilt = tally(state, state.heats["final"], prepare_folder(tmp_path))
    assert spoilt.scanner_wrong == spoilt.wrong_verdicts == 1
