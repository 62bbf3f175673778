"""What the suite itself does when the outside data is missing."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

NEED_DATA = [
    "tests/judge/puzzles/formats/pzpr/test_published_links.py",
    "tests/scanner/reading/test_cases.py",
]


@pytest.mark.parametrize(
    ("ci", "status", "told"), [("", 0, "SKIPPED"), ("true", 1, "CI skips nothing")]
)
def test_missing_data_is_skipped_in_a_clone_and_fails_in_ci(tmp_path, ci, status, told):
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *NEED_DATA],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"CI": ci, "HALL_DATA": str(tmp_path / "data")},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, told in run.stdout) == (status, True), run.stdout
