import shutil

import pytest

from hall.bundled import example_path
from hall.folder.event import open_event
from hall.paper.printing.reference import totals_chapter
from judge.refusal import Refusal

EVENT = """format = 1
name = "Test Cup"
roster = "roster.csv"
[rounds.1]
name = "Welcome"
minutes = 30
puzzles = [{ source = "tapa.toml", points = 20 }]
[rounds.2]
name = "Semi-final"
minutes = 30
puzzles = []
[totals]
"""


def opened(folder, totals):
    shutil.copy(example_path("tapa"), folder / "tapa.toml")
    (folder / "roster.csv").write_text("name\nA\nB\nC\n", encoding="utf-8")
    (folder / "event.toml").write_text(EVENT + totals, encoding="utf-8")
    with open_event(folder) as ledger:
        return ledger.state


def test_totals_follow_the_file_and_the_booklet_states_them(tmp_path):
    with pytest.raises(Refusal, match=r"line 14: .* keeps 4, but there are only 3"):
        opened(tmp_path, "best_rounds = 1\ncuts = { 2 = 4 }")
    state = opened(tmp_path, "best_rounds = 1\nweights = { 2 = 1.1 }")
    assert totals_chapter(state)[0].heading.rules.splitlines() == [
        "Semi-final counts 1.1 times.",
        "Only a competitor's best round counts.",
    ]
    assert totals_chapter(opened(tmp_path, "")) == []
