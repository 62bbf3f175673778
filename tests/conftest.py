import logging
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from hall.server.monitoring.lines import Lines

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

DATA = Path(os.environ.get("HALL_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped_in_ci((yield))


def _failed_if_skipped_in_ci(report):
    """CI has all the data and programs, so there a skip means that something goes untested."""
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"{report.longrepr[2]}; CI skips nothing"
    return report


@pytest.fixture(autouse=True)
def no_logbook_left():
    """A command that is run in this process leaves its handler, which would double later lines."""
    yield
    root = logging.getLogger()
    for handler in [it for it in root.handlers if isinstance(it, Lines)]:
        root.removeHandler(handler)


@pytest.fixture(scope="session")
def shared_data():
    if not DATA.is_dir():
        pytest.skip(f"no outside data at {DATA}; HALL_DATA may point to it")
    return DATA


@pytest.fixture(scope="session")
def program():
    """Finds a system program by any of its names."""

    def find(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            pytest.skip(f"{names[0]} is not installed")
        return path

    return find
