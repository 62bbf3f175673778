import pytest

from hall.demo.folder import MARK_FILE, prepare_folder
from judge.refusal import Refusal


def test_a_folder_keeps_its_seed(tmp_path):
    prepare_folder(tmp_path, 7)
    assert prepare_folder(tmp_path).seed == 7
    with pytest.raises(Refusal, match="holds a demo with seed 7"):
        prepare_folder(tmp_path, 8)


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
