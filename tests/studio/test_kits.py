"""A kit's sentences in the studio: read, refused, taught and completed."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser_table.driving import Screen
from tests.project_rules.ponds import KIT, ROWS, UNREAD, pond, sheet

RULES = 6
"""The column."""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLOOM_DATA", str(tmp_path / "rooms"))
    return pond(tmp_path)


def saved_rules(folder):
    return tomllib.loads((folder / "cardloom.toml").read_text("utf-8"))["rules"]


def test_a_cell_says_what_its_card_plays_as(studio):
    designer = studio()
    designer.cell(4, RULES).click()
    expect(designer.page.locator(".meaning")).to_contain_text("2 cards")
    designer.enter(4, RULES, "Draw 3 cards.")
    designer.cell(4, RULES).click()
    expect(designer.page.locator(".meaning")).to_contain_text("3 cards")


def test_cards_that_stop_at_one_word_are_one_warning_that_a_click_cures(studio, folder):
    designer = studio({"Cards.csv": sheet([*ROWS, *UNREAD[:2]])})
    designer.button("1 warning").click()
    listed = designer.page.locator(".problems button")
    expect(listed).to_have_count(1)
    expect(listed).to_contain_text("Cards.csv row 7, rules")
    listed.click()
    expect(designer.page.get_by_label("Your words")).to_have_value("Splash:")
    designer.button("Add to the glossary").click()
    expect(designer.status).to_contain_text("No problems")
    assert saved_rules(folder)["glossary"] == {"Splash:": "When this enters play,"}


def test_a_designer_can_give_a_word_another_meaning_than_the_one_offered(studio, folder):
    designer = studio({"Cards.csv": sheet([*ROWS, UNREAD[0]])})
    designer.cell(6, RULES).click()
    designer.page.get_by_label("Their meaning").fill("When this dies,")
    designer.press("Enter")
    expect(designer.page.locator(".meaning")).to_contain_text("dies")
    assert saved_rules(folder)["glossary"] == {"Splash:": "When this dies,"}


def test_a_sentence_is_completed_with_the_words_and_names_that_fit(studio, folder):
    designer = studio()
    offered = designer.page.get_by_role("option")
    designer.cell(5, RULES).click()
    designer.type("Destr")
    expect(offered.first).to_contain_text("Destroy an enemy creature")
    offered.get_by_text("Destroy", exact=True).click()
    designer.type("an Emb")
    expect(offered).to_have_text(["Ember Fox"])
    designer.press("Tab")
    designer.press("Enter")
    designer.until(
        lambda: "Ember Fox" in (folder / "Cards.csv").read_text("utf-8").split("Stone")[1]
    )
    expect(designer.status).to_contain_text("No problems")


def test_a_dropped_spreadsheet_becomes_a_game_against_a_bot(studio, folder, tmp_path):
    designer = studio(path=tmp_path / "new")
    designer.sees("Start a deck")
    rows = [f"{row},4" for row in (*ROWS, UNREAD[2])]
    designer.drop("mine.csv", sheet(rows, "Card,Type,Cost,ATK,HP,Text,Copies").encode())
    designer.sees("24 with copies")
    designer.button("Make the deck").click()
    designer.button("Rules").click()
    dialog = designer.page.get_by_role("dialog")
    dialog.get_by_role("button", name="battler").click()
    designer.sees("The battler kit reads 5 of 6 cards")
    dialog.locator("#kit-life").fill("12")
    designer.press("Tab")
    designer.until(lambda: saved_rules(tmp_path / "new") == {"kit": "battler", "life": 12})
    with designer.page.expect_popup() as popup:
        dialog.get_by_role("button", name="Play", exact=True).click()
    table = Screen(popup.value)
    expect(table.cards("hand0").first).to_be_visible()
    expect(table.page.get_by_role("complementary")).to_contain_text("Mist")


def test_a_bad_option_is_refused_and_not_saved(studio, folder):
    designer = studio()
    designer.button("Rules").click()
    designer.page.locator("#kit-life").fill("0")
    designer.press("Tab")
    designer.sees("is from 1 to")
    designer.page.locator("#kit-life").fill("")
    designer.press("Tab")
    designer.sees("is a whole number, not empty")
    assert (folder / "cardloom.toml").read_text("utf-8") == KIT
