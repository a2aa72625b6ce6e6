import io
import re
import sys
import tomllib
from importlib.resources import files

import pytest
from PIL import Image
from playwright.sync_api import expect

from cardloom.export.formats import FORMATS
from cardloom.export.options import OPTIONS
from tests.studio.small_deck import BLUE, RED, ROWS, SCRIPT
from tests.support import page_texts, script, shape, stripes, write


def test_dropped_files_replace_nothing_unasked_and_are_listed(studio, folder):
    designer = studio({"assets/art.png": stripes(RED)})
    font = files("cardloom") / "templates/playing-cards/fonts/CardIndex.ttf"
    designer.drop("art.png", stripes(BLUE))
    designer.button("Keep both").click()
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


def choose_format(designer, kind):
    designer.page.locator(".formats b").get_by_text(kind).click()


def test_an_export_shows_its_warnings_in_place_of_a_tick(studio, folder):
    designer = studio()
    designer.button("Export").click()
    designer.button("Export PDF").click()
    expect(designer.page.locator(".export footer .good")).to_be_visible()
    write(folder, {"Cards.csv": ROWS.replace("Bear", "Bear" * 40)})
    designer.button("Export PDF").click()
    expect(designer.page.get_by_role("list", name="Warnings")).to_contain_text("off the")
    expect(designer.page.locator(".export footer .good")).to_have_count(0)


def test_a_shop_for_pictures_leaves_the_pdf_alone(studio, folder):
    designer = studio()
    designer.button("Export").click()
    choose_format(designer, "png")
    expect(designer.page.get_by_label("Names")).to_be_visible()
    designer.page.get_by_label("Shop").select_option("mpc")
    designer.button("Export PNG").click()
    designer.sees("game-mpc-png")
    choose_format(designer, "pdf")
    expect(designer.page.get_by_label("Shop")).to_have_value("none")
    choose_format(designer, "tts")
    designer.button("Export TTS").click()
    designer.sees("as Base URL")
    assert "--" not in designer.page.locator(".export footer").inner_text()


def test_the_preview_for_a_press_is_in_its_colours(studio, folder):
    lime = shape("Rectangle", x=0, y=0, width="full", height="full", color="lime")
    designer = studio({"deck.goblin": script(lime)})
    designer.button("Export").click()
    designer.page.get_by_label("PDF/X").select_option("x1a")

    def middle():
        shot = Image.open(io.BytesIO(designer.page.get_by_alt_text("Page 1").screenshot()))
        return shot.convert("RGB").getpixel((shot.width // 2, shot.height // 2))

    expect(designer.page.get_by_label("Printed colours")).to_be_checked()
    designer.until(lambda: 140 < middle()[1] < 210)
    designer.page.get_by_label("Printed colours").uncheck()
    designer.until(lambda: middle() == (0, 255, 0))
    designer.button("Export PDF").click()
    designer.sees("PDF/X-1a:2003")


def test_a_save_does_not_wait_for_an_export_which_can_be_cancelled(studio, folder):
    rows = ROWS + "".join(f"Card {number},Beast,1,navy\n" for number in range(2000))
    designer = studio({"Cards.csv": rows, "cardloom.toml": "version = 1\n[print]\ndpi = 1200\n"})
    designer.button("Export").click()
    choose_format(designer, "png")
    designer.button("Export PNG").click()
    designer.sees("Writing")
    designer.page.keyboard.press("Escape")
    designer.enter(1, 1, "Otter")
    designer.until(lambda: "Otter" in (folder / "Cards.csv").read_text("utf-8"))
    designer.button("Export").click()
    designer.button("Cancel").click()
    designer.sees("nothing was written")
    assert not (folder / "game-png").exists()


def test_a_picture_keeps_its_name_and_is_replaced_after_asking(studio, folder):
    image = '  Image:\n    box: 5, 9, 10, 10\n    src: "asset:[name]"\n'
    rows = "name,kind,cost,paint\nFire Bolt,Spell,3,white\n"
    designer = studio({"deck.goblin": SCRIPT + image, "Cards.csv": rows})
    designer.drop("Fire Bolt.png", stripes(RED))
    designer.sees_color("Fire Bolt", RED)
    designer.drop("fire bolt.png", stripes(BLUE))
    designer.button("Replace").click()
    designer.sees_color("Fire Bolt", BLUE)
    assert [path.name for path in (folder / "assets").iterdir()] == ["Fire Bolt.png"]

    designer.cell(1, 1).click()
    designer.paste("asset:Fire Bolt")
    designer.sees_color("asset:Fire Bolt", BLUE)
