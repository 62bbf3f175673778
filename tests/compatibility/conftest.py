import json
import shutil
from pathlib import Path

import pytest

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture
def event(tmp_path):
    """A copy, since even reading a log leaves files beside it."""
    return Path(shutil.copytree(FORMAT_1 / "event", tmp_path / "event"))


@pytest.fixture
def recorded():
    return json.loads((FORMAT_1 / "recorded.json").read_bytes())
