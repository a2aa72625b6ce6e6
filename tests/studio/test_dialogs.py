import re
import sys
import tomllib
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from cardloom.export.formats import FORMATS
from cardloom.export.options import OPTIONS
from tests.studio.small_deck import BLUE, RED, ROWS
from tests.support import page_texts, stripes


def test_dropped_files_replace_nothing_and_are_listed(studio, folder):
    designer = studio({"assets/art.png": stripes(RED)})
    font = files("cardloom") / "templates/playing-cards/fonts/CardIndex.ttf"
    designer.drop("art.png", stripes(BLUE))
    designer.sees("asset:art-2")
    designer.drop("Runes.ttf", font.read_bytes())
    designer.sees("fonts/Runes.ttf")
    designer.drop("broken.png", b"no picture")
    expect(designer.page.locator(".notices .failed")).to_contain_text("broken.png")
    assert (folder / "assets/art.png").read_bytes() == stripes(RED)

    assets = designer.page.locator(".asset-list button")
    designer.button("Assets").click()
    expect(assets).to_have_text(["art", "art-2"], use_inner_text=True)
    designer.button("Fonts").click()
    expect(assets).to_contain_text(["Runes"])
    designer.button("Icons").click()
    designer.page.get_by_placeholder("Search icons").fill("wolf")
    expect(assets).to_contain_text(["wolf-head"])


def test_every_format_is_exported_and_every_option_offered(studio, folder):
    designer = studio()
    designer.button("Export").click()
    for kind in FORMATS:
        designer.page.locator(".formats b").get_by_text(kind).click()
        names = [name for name, option in OPTIONS.items() if kind in option.formats]
        labels = [
            re.compile(name.replace("_", " ").replace("pdfx", "PDF/X"), re.I) for name in names
        ]
        expect(designer.page.locator("fieldset.field > label")).to_have_text(labels)
        designer.button(f"Export {kind}").click()
        assert (folder / designer.page.locator(".export footer b").inner_text()).exists()


def test_choices_are_kept_beside_the_designers_comments(studio, folder):
    designer = studio({"cardloom.toml": "version = 1  # mine\n"})
    designer.button("Export").click()
    sheet = designer.page.get_by_alt_text("Page 1")
    designer.page.get_by_label("Landscape").check()
    designer.until(lambda: sheet.evaluate("image => image.naturalWidth > image.naturalHeight"))
    designer.page.get_by_label("Paper").select_option("letter")
    designer.page.get_by_label("Cards", exact=True).last.fill("2")
    designer.button("Export PDF").click()
    designer.sees("1 card on 2 Letter pages")

    text = (folder / "cardloom.toml").read_text("utf-8")
    assert "# mine" in text
    assert tomllib.loads(text)["print"] == {"landscape": True, "paper": "letter"}
    assert page_texts(folder / "game.pdf")[0].split() == ["Bear", "2"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_an_exports_folder_that_links_elsewhere_is_refused(studio, folder, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (folder / "exports").symlink_to(elsewhere)
    designer = studio()
    designer.button("Export").click()
    designer.page.locator(".formats b").get_by_text("csv").click()
    designer.button("Export CSV").click()
    designer.sees("in the project is a link")
    assert list(elsewhere.iterdir()) == []


def test_an_export_harms_nothing(studio, folder):
    designer = studio()
    designer.button("Export").click()
    designer.page.locator(".formats b").get_by_text("csv").click()
    for name, refusal in [("Cards", "project's own files"), ("../out", "within the project")]:
        designer.page.get_by_label("Save as").fill(name)
        designer.button("Export CSV").click()
        designer.sees(refusal)
    assert (folder / "Cards.csv").read_text("utf-8") == ROWS
    assert list(folder.parent.iterdir()) == [folder]
