import re

import pytest
from playwright.sync_api import expect

from tests.browser_table.driving import Screen
from tests.free.projects import project
from tests.studio.small_deck import SCRIPT


@pytest.fixture(autouse=True)
def _rooms_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLOOM_DATA", str(tmp_path / "rooms"))


def test_play_opens_a_table_that_takes_edits_and_sends_notes_back(studio, tmp_path):
    designer = studio(path=project(tmp_path / "deck"))
    # The deal is random, so every row must be in view.
    designer.page.get_by_role("group", name="Panes").get_by_text("Cards").click()
    expect(designer.cell(10, 1)).to_have_text("Spell 9")
    with designer.page.expect_popup() as popup:
        designer.page.get_by_role("button", name="Play", exact=True).click()
    table = Screen(popup.value)
    table.button("Close").click()
    name = table.piles()["hand0"][-1]
    row = int(name[-1]) + 1
    table.button("Note").click()
    table.page.get_by_role("textbox", name="Note").fill("Too <b>cheap</b>")
    table.button("Pin it").click()
    expect(designer.cell(row, 5)).to_have_text("Host: Too <b>cheap</b>")
    expect(designer.page.locator(".noted")).to_have_attribute("title", "Host: Too <b>cheap</b>")
    designer.cell(row, 1).click()
    expect(designer.page.locator(".reason")).to_have_text("Host: Too <b>cheap</b>")
    designer.enter(row, 3, "40")
    expect(table.page.get_by_role("complementary")).to_contain_text("1 card changed")
    designer.enter(row, 1, "Renamed")
    expect(table.cards("hand0").last).to_have_attribute("aria-label", "Renamed")
    expect(designer.cell(row, 5)).to_have_text(f"Host, on {name}: Too <b>cheap</b>")


def test_a_table_that_cannot_start_says_why(studio, tmp_path):
    designer = studio({"game.py": "def broken(:\n"}, project(tmp_path / "deck"))
    designer.page.get_by_role("button", name="Play", exact=True).click()
    designer.sees("game.py, line 1")


def test_a_broken_script_is_named_in_a_sentence(studio):
    designer = studio({"deck.goblin": SCRIPT.replace("poker", "pokr")})
    designer.page.get_by_role("button", name="Play", exact=True).click()
    notice = designer.page.locator(".notices .failed")
    expect(notice).to_contain_text(re.compile("cannot open yet.*pokr.*poker"))
    expect(notice).not_to_contain_text(re.compile(r"error\[|-->|\^"))


def test_invite_moves_the_table_to_the_network_with_its_game(studio, tmp_path, monkeypatch):
    monkeypatch.setattr("cardloom.server.studio.playing.WHOLE_NETWORK", "localhost")
    page = studio(path=project(tmp_path / "deck")).page

    def table_from(button):
        with page.expect_popup() as popup:
            page.get_by_role("button", name=button, exact=True).click()
        table = Screen(popup.value)
        table.button("Close").click()
        return table

    alone = table_from("Play")
    alone.stack("draw").click()
    expect(alone.page.get_by_role("complementary")).to_contain_text("drew")
    hand = alone.piles()["hand0"]
    page.get_by_role("button", name="Invite").click()
    for button in "Open the table to my network", "Play":
        shared = table_from(button)
        assert shared.page.url.startswith("http://localhost:")
        assert shared.piles()["hand0"] == hand
