import pytest

from judge.puzzles.formats import parse
from judge.puzzles.formats.toml_text import read_toml
from judge.refusal import Refusal


@pytest.mark.parametrize("form", ["{}a = 1", "[{}a]", " [[ {}a ]]", "x = {{ y = 1, {}a = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"a\\".b" . ', "'a'."])
def test_a_key_of_very_many_parts_is_refused_unparsed(form, part):
    assert read_toml(form.format(part * 50))
    with pytest.raises(Refusal, match="A key has over 100 parts") as refusal:
        parse('genre = "tapa"\n' + form.format(part * 2000))
    assert refusal.value.line == 2


def test_a_typed_grid_is_no_key():
    grid = "1 . " * 32 + "\n" + "." * 64 + "\n" + "·" * 8 + " ××××\n"
    assert read_toml(f"cells = '''\n{grid}'''") == {"cells": grid}
