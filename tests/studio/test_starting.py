"""From the designer's own spreadsheet and art to a project, with no terminal."""

from playwright.sync_api import expect

import cardloom
from tests.sheets.reading import saved, workbook
from tests.studio.small_deck import BLUE, RED
from tests.studio.test_canvas import drag
from tests.support import run, stripes, write

BEASTS = [
    ["Name", "Cost", "Lore", "Does"],
    ["Fire Ant", 1, "Small.", "Dig."],
    ["Bee", 2, "Loud.", "Sting."],
]


def test_a_folder_is_chosen_and_what_was_found_is_corrected(studio, tmp_path):
    book = workbook(Beasts=BEASTS, Ideas=[["Name", "Text"], ["Card", "Effect"], ["Emu", "Run."]])
    files = {"cards.xlsx": saved(book), "art/fire_ant.png": stripes(RED), "notes.docx": "no use"}
    files |= {"art/Bee.png": stripes(BLUE), "art/logo.png": stripes(RED), "more.csv": "Name\nOwl\n"}
    designer = studio(path=tmp_path / "new")
    page = designer.page
    page.get_by_label("Choose a folder").set_input_files(write(tmp_path / "mine", files))
    designer.sees("Left out tab Ideas")
    page.get_by_label("Rules text").select_option("Does")
    page.get_by_role("checkbox", name="Lore").uncheck()
    designer.sees("Not on the card (not chosen): Lore")
    page.get_by_label("Use cards.xlsx: Ideas").check()
    page.get_by_role("combobox", name="Headings").select_option("Row 2")
    designer.sees("Header: row 2")
    expect(page.locator(".layouts img")).to_have_count(10)
    designer.button("night").click()
    designer.button("Make the deck").click()
    expect(designer.status).to_contain_text("4 cards in 3 decks")

    project = cardloom.load(tmp_path / "new")
    assert [card.name for card in project.cards] == ["Fire Ant", "Bee", "Emu", "Owl"]
    assert ["Dig." in (front := repr(project.cards[0].front)), "Small." in front] == [True, False]
    assets = sorted(path.name for path in (tmp_path / "new/assets").iterdir())
    assert assets == ["Bee.png", "Fire Ant.png", "logo.png"]
    assert "gilt" in (tmp_path / "new/deck.goblin").read_text("utf-8")


def test_a_folder_that_holds_a_spreadsheet_offers_it_and_keeps_it(studio, tmp_path):
    files = {"a.csv": "Name,Art,Cost\nAnt,ant.png,2\n", "assets/ant.png": stripes(RED)}
    designer = studio(files, tmp_path / "mine")
    designer.sees("a.csv: 1 card")
    designer.press("Escape")
    designer.button("Use a.csv").click()
    designer.button("Make the deck").click()
    designer.sees_color("Ant", RED)
    designer.enter(1, 1, "Eel")
    designer.sees_file(tmp_path / "mine/a.csv", "Name,Art,Cost\nEel,ant.png,2\n")

    # The cost's number and its badge are dragged together.
    script = tmp_path / "mine/deck.goblin"
    before = script.read_text("utf-8")
    drag(designer, (2.8, 2.8), (10, 14))
    designer.sees_file(script, before.replace("at: 2.8, 2.8", "at: 10, 14"))


def test_a_dropped_ddd_becomes_the_project_and_lone_art_is_explained(studio, tmp_path):
    run("new", tmp_path / "show", "--template", "dvorak")
    designer = studio(path=tmp_path / "new")
    designer.sees("Start a deck")
    designer.drop("ant.png", stripes(RED))
    designer.sees("no spreadsheet among those files")
    designer.drop("show.ddd", (tmp_path / "show/deck.ddd").read_bytes())
    designer.sees("Follows show.ddd")
