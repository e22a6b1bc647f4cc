import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.random_play import random_history
from tests.support.server import Server
from tests.web.seat import PATIENCE_MS, Seat


# While Playwright runs, its event loop is in the way of any other test that needs one.
@pytest.fixture(scope="module")
def browser():
    """GRAPPLE_TEST_BROWSER, or Chromium on the PATH, or else Playwright's own."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("GRAPPLE_TEST_BROWSER") or next(filter(None, found), None)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('web')}/store.db") as running:
        yield running


@pytest.fixture(scope="session")
def long_history():
    return random_history("gurps", 1, 5000, corrections=0.002, encounter="long")


@pytest.fixture
def visit(browser):
    """Opens a URL in a browser of its own. A console error or an outside request fails the test."""
    seats = []

    def opened(url, **options):
        seats.append(Seat(browser.new_context(**options), url))
        return seats[-1]

    yield opened
    for seat in seats:
        seat.page.context.close()
    assert [fault for seat in seats for fault in seat.faults()] == []
