import pytest
from playwright.sync_api import expect

from tests.studio.designer import serving
from tests.studio.small_deck import BLUE, ROWS, SCRIPT
from tests.web.quirks import BLOCK_STORAGE, DECODE_EARLY, compose_as_safari


@pytest.mark.parametrize("key", ["Enter", "Escape"])
def test_the_key_that_ends_a_composition_does_not_end_a_cells_edit(studio, folder, key):
    designer = studio()
    designer.cell(1, 1).click()
    compose_as_safari(designer.page, "黒い", key)
    compose_as_safari(designer.page, "狼", key)
    designer.press("Enter")
    designer.type("Lynx")
    designer.sees_file(folder / "Cards.csv", ROWS.replace("Wolf", "黒い狼").replace("Bear", "Lynx"))


def test_it_breaks_no_line_and_submits_no_form(studio, folder):
    designer = studio()
    designer.script.focus()
    designer.type("# ")
    compose_as_safari(designer.page, "狼")
    designer.type("!\n")
    designer.sees_file(folder / "deck.goblin", f"# 狼!\n{SCRIPT}")

    designer.button("Rename the sheet").click()
    compose_as_safari(designer.page, "Be")
    compose_as_safari(designer.page, "asts", "Escape")
    designer.press("Enter")
    designer.sees_file(folder / "Beasts.csv", ROWS)


def test_the_studio_works_with_storage_blocked(studio, context, server, folder):
    context.add_init_script(BLOCK_STORAGE)
    designer = studio()
    designer.button("Light or dark").click()
    expect(designer.page.locator("html")).to_have_attribute("data-theme", "dark")
    designer.enter(1, 1, "Lynx")
    designer.saved()
    expect(designer.page.get_by_role("alert")).to_be_hidden()

    server.close()
    designer.sees("The studio is not running.")
    designer.enter(2, 1, "Puma")
    designer.sees("leave this tab open")
    server.enter_context(serving(folder))
    designer.sees_file(folder / "Cards.csv", ROWS.replace("Wolf", "Lynx").replace("Bear", "Puma"))
    expect(designer.page.get_by_role("alert")).to_be_hidden()


def test_an_unreadable_preference_is_forgotten(studio, context):
    context.add_init_script("localStorage.setItem('preference panes', '{')")
    expect(studio().cell(1, 1)).to_have_text("Wolf")


def test_svg_art_is_painted_only_once_it_has_loaded(studio, context):
    context.add_init_script(DECODE_EARLY)
    image = '  Image:\n    box: 5, 9, 10, 10\n    src: "asset:sea"\n'
    sea = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
        f'<rect width="1" height="1" fill="rgb{BLUE}"/></svg>'
    )
    studio({"deck.goblin": SCRIPT + image, "assets/sea.svg": sea}).sees_color("Wolf", BLUE)


def test_an_export_option_that_is_no_number_is_refused_and_not_taken_as_zero(studio):
    designer = studio()
    designer.button("Export").click()
    margin = designer.page.get_by_label("Margin")
    # Firefox lets `8mm` be typed; of letters, Chromium allows only this one.
    margin.press("End")
    margin.press("e")
    margin.press("Tab")
    designer.sees("is still 5: type only a number")
    expect(margin).to_have_value("5")
