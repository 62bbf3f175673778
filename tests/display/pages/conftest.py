from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.display.pages.browser import Devices, chromium
from tests.display.pages.sudokus import easy
from tests.display.pages.venue import Venue, write_event

pytest.register_assert_rewrite("tests.display.pages.audit")

expect.set_options(timeout=30_000)  # Reached only by a failure, or on a very busy machine.


@pytest.fixture(scope="package")
def browser(program):
    with chromium(program("chromium", "chromium-browser", "google-chrome")) as running:
        yield running


@pytest.fixture
def venue(browser, tmp_path):
    """Starts a server on a small event. Any error in a page's console fails the test."""
    devices = Devices(browser)
    with ExitStack() as stack:

        def start(puzzles=None, names=("Finalist 1", "Finalist 2", "Finalist 3"), **settings):
            write_event(tmp_path, puzzles or [easy("First"), easy("Second")], names, **settings)
            running = stack.enter_context(Venue(tmp_path, devices))
            stack.callback(devices.close)
            return running

        yield start
        errors = devices.errors
    assert errors == []
