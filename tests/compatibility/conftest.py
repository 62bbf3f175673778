import json
import shutil
from pathlib import Path

import pytest

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture
def stored():
    return FORMAT_1


@pytest.fixture
def event(stored, tmp_path):
    """A copy, since even reading a log leaves files beside it."""
    return Path(shutil.copytree(stored / "event", tmp_path / "event"))


@pytest.fixture
def recorded(stored):
    return json.loads((stored / "recorded.json").read_bytes())
