"""The manual's own genre passes the tests that every genre gets."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

import judge.puzzles.genres
from tests.judge.puzzles.genres import test_every_genre as generic

PAGE = Path(__file__).parents[4] / "docs" / "adding-a-genre.md"


def listing(language):
    return re.search(f"```{language}\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1]


@pytest.mark.parametrize("test", [name for name in vars(generic) if name.startswith("test_")])
def test_the_manuals_genre(test, monkeypatch, tmp_path):
    module = ModuleType("judge.puzzles.genres.shading.checkers")
    exec(listing("python"), vars(module))
    example = tmp_path / "checkers.toml"
    example.write_text(listing("toml"), encoding="utf-8")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setattr(judge.puzzles.genres, "_modules", lambda: {"checkers": module.__name__})
    monkeypatch.setattr(generic, "example_path", lambda _: example)
    getattr(generic, test)("checkers")
