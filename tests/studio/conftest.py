from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.studio.designer import Designer, serving
from tests.studio.small_deck import FILES
from tests.support import write


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "game", FILES)


@pytest.fixture
def context(browser):
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        yield context


@pytest.fixture
def server():
    """Holds the running studio. Close it to stop the studio."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def studio(context, server, folder):
    """Call it to start the studio and open its page, with these files in place of the usual."""
    designers = []

    def start(files=None, path=folder, **trust):
        write(path, files or {})
        designers.append(Designer(context, server.enter_context(serving(path, **trust))))
        if path == folder:
            expect(designers[-1].status).to_have_attribute("aria-busy", "false")
        return designers[-1]

    yield start
    assert [error for designer in designers for error in designer.errors] == []
