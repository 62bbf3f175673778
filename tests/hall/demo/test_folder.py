import pytest

from hall.demo.folder import MARK_FILE, prepare_folder
from hall.folder.event_file import read_event_file
from hall.folder.new import PRESETS
from judge.refusal import Refusal


def test_a_folder_keeps_its_seed(tmp_path):
    prepare_folder(tmp_path, 7)
    assert prepare_folder(tmp_path).seed == 7
    with pytest.raises(Refusal, match="holds a demo with seed 7"):
        prepare_folder(tmp_path, 8)


def test_a_folder_keeps_its_preset(tmp_path):
    prepare_folder(tmp_path, preset="wpc-2014")
    prepare_folder(tmp_path)
    with pytest.raises(Refusal, match="holds a demo of wpc-2014"):
        prepare_folder(tmp_path, preset="gp-2018")


def test_the_small_championship_scores_as_its_preset_does(tmp_path):
    prepare_folder(tmp_path, preset="wpc-2014")
    small, whole = (read_event_file(it)[0] for it in (tmp_path, PRESETS / "wpc-2014"))
    for rules in ("individual_rounds", "team_rounds"):
        kept, given = (getattr(it, rules).model_dump() for it in (small, whole))
        assert {key for key in kept if kept[key] not in (None, given[key])} == {"query_minutes"}
    for key, round_ in small.rounds.items():
        assert round_.minor_puzzles == whole.rounds[key].minor_puzzles
        assert all(entry in whole.rounds[key].puzzles for entry in round_.puzzles)


def test_a_half_made_folder_is_finished(tmp_path):
    prepare_folder(tmp_path)
    (tmp_path / "event.toml").unlink()
    prepare_folder(tmp_path)
    assert (tmp_path / "event.toml").exists()


@pytest.mark.parametrize("content", ["", "[]", '{"format": 2, "seed": 1}', '{"format": 1}'])
def test_a_damaged_mark_is_refused(tmp_path, content):
    (tmp_path / MARK_FILE).write_text(content, encoding="utf-8")
    with pytest.raises(Refusal, match=MARK_FILE):
        prepare_folder(tmp_path)
