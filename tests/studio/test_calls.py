"""The studio's server, called as the page calls it but with no browser."""

import json
import threading

from cardloom.server.studio import display_list, studio
from tests.playtest.sheets import planted
from tests.rooms.support import PATIENCE
from tests.studio.canvas_calls import CanvasPage
from tests.studio.designer import serving
from tests.studio.test_trust import call, hear, socket
from tests.support import write


def has_begun_or_failed(message):
    status = message["value"] if message.get("topic") == "playtest" else {}
    return status.get("total") or status.get("error")


def test_a_playtest_is_of_the_script_that_is_open(server, tmp_path):
    folder = planted(tmp_path, "draft")
    (folder / "deck.goblin").rename(folder / "promo.goblin")
    write(folder, {"deck.goblin": "Oops"})
    with socket(server.enter_context(serving(folder / "promo.goblin"))) as connection:
        given = {"games": 1, "task": "playtest", "sweep": ""}
        connection.send(json.dumps({"id": 1, "call": "playtest", "given": given}))
        *_, last = hear(connection, has_begun_or_failed)
    assert last["value"]["error"] == ""


def test_balancing_is_not_applied_through_a_broken_script(server, folder):
    address = server.enter_context(serving(write(folder, {"deck.goblin": "Oops"})))
    assert "errors first" in call(address, "apply_balance")["error"]


def test_it_works_on_where_files_cannot_be_watched(server, folder, monkeypatch):
    told, was_told = [], threading.Event()

    def refuse(*_):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr(studio, "changes", refuse)
    monkeypatch.setattr(studio._log, "warning", lambda *said: (told.extend(said), was_told.set()))
    assert call(server.enter_context(serving(folder)), "icons", words="wolf")["result"]
    assert was_told.wait(PATIENCE)
    assert "watch limit" in str(told)


def test_a_forgotten_outline_is_sent_again_under_a_new_number(folder, monkeypatch):
    page = CanvasPage(folder)
    first = page.scene().strokes["outlines"]
    assert page.scene().strokes["outlines"] == {}
    monkeypatch.setattr(display_list, "_MAX_REMEMBERED", 0)
    again = page.scene().strokes["outlines"]
    assert len(again) == len(first) > 0
    assert not again.keys() & first.keys()
