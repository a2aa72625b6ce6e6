from contextlib import ExitStack, closing

import pytest

from cardloom.catalog import Entry, find_game
from cardloom.server.table.app import table_app
from cardloom.server.table.rooms.lobby import Lobby
from cardloom.server.table.rooms.store import Store
from tests.browser_table.driving import DESKTOP, Screen, Wire


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(tmp_path, cleanup):
    """Gives the host's address, then any invitation. Several games give the list of games."""

    def serve(*games, **room):
        entries = [find_game(g) if isinstance(g, str) else Entry(g.title, g) for g in games]
        store = cleanup.enter_context(closing(Store.open(tmp_path, "games")))
        lobby = Lobby(entries, store, print)
        lobby.services.bot_seconds = 0
        opened = lobby.open(next(iter(lobby.games)), **room) if len(games) == 1 else None
        cleanup.enter_context(lobby.server.running(table_app(lobby)))
        return lobby.addresses(opened)

    return serve


@pytest.fixture
def visit(browser, cleanup):
    """Opens an address in a browser profile of its own. An error in the page fails the test."""
    errors = []

    def visit(address, device=DESKTOP, *, moving=False, wired=False, prepare=None):
        motion = "no-preference" if moving else "reduce"
        context = browser.new_context(**device, reduced_motion=motion)
        cleanup.callback(context.close)
        screen = Screen(context.new_page())
        screen.page.on("pageerror", lambda error: errors.append(error.message))
        if wired:
            screen.wire = Wire(screen.page)
        if prepare:
            prepare(screen.page)
        screen.page.goto(address)
        screen.page.wait_for_selector(".toolbar, .games, .farewell", state="attached")
        screen.wait_for_layout()
        return screen

    yield visit
    assert not errors


@pytest.fixture
def play(serve, visit):
    def play(game, device=DESKTOP, *, moving=False, wired=False, **room):
        return visit(serve(game, **room)[0], device, moving=moving, wired=wired)

    return play
