from dataclasses import replace

import pytest

from hall.demo.paper import drawn_answer
from hall.demo.script import Script
from hall.folder.event_file import read_event_file
from hall.folder.new import create
from judge.puzzles.formats import parse


@pytest.mark.parametrize("index", range(8))
def test_the_rules_agree_with_the_script_on_every_sheet(tmp_path, index):
    create(tmp_path)
    name = read_event_file(tmp_path)[0].heats["playoff"].puzzles[index].source
    text = (tmp_path / name).read_text(encoding="utf-8")
    puzzle = parse(text).puzzle
    for competitor in range(1, 11):
        turn = Script(1).turn(competitor, index + 1, 0)
        assert not puzzle.check(drawn_answer(text, replace(turn, right=True)))
        assert puzzle.check(drawn_answer(text, replace(turn, right=False)))
