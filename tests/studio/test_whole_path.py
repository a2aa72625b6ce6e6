import pytest
from playwright.sync_api import expect

from tests.support import page_texts, run, stripes


def test_from_an_empty_folder_to_a_printed_deck(studio, tmp_path):
    folder = tmp_path / "new"
    folder.mkdir()
    designer = studio(path=folder)
    designer.button("starter").click()
    expect(designer.status).to_contain_text("27 cards")

    designer.enter(1, 1, "Red Fox")
    expect(designer.card("Red Fox").locator("canvas[data-painted]")).to_be_visible()

    designer.replace("size: poker", "size: pokr")
    designer.sees("Stale")
    expect(designer.page.locator(".cm-lintRange-error")).to_have_text("pokr")
    expect(designer.card("Red Fox")).to_be_visible()
    designer.press("ControlOrMeta+z")
    expect(designer.status).to_contain_text("No problems")
    expect(designer.page.get_by_text("Stale")).to_be_hidden()

    designer.cell(9, 1).click()
    designer.press("ArrowDown")
    designer.paste("".join(f"Wave {n}\tSea\t1\tsailboat\tRule {n}\t1\r\n" for n in range(100)))
    expect(designer.status).to_contain_text("127 cards")

    designer.drop("my art.png", stripes((255, 0, 255)))
    designer.sees("asset:my art")
    art = '  Image:\n    x: 7\n    y: 11\n    width: 6\n    height: 6\n    src: "asset:my art"\n'
    designer.replace('  Rectangle: "Panel"', art + '  Rectangle: "Panel"')
    designer.sees_color("Wave 0", (255, 0, 255))

    designer.button("Export").click()
    designer.page.get_by_label("Backs").select_option("none")
    designer.sees("1 of 15")
    designer.button("Export PDF").click()
    with designer.page.expect_download() as download:
        designer.page.get_by_role("link", name="Download").click()
    pages = page_texts(download.value.path())
    assert len(pages) == 15
    assert "Red Fox" in pages[0]
    assert "Wave 99" in pages[-1]

    # The choices were kept, so the command line prints the same.
    assert run("build", folder, "-o", tmp_path / "again.pdf").exit_code == 0
    assert (tmp_path / "again.pdf").read_bytes() == (folder / "new.pdf").read_bytes()


@pytest.mark.parametrize("template", ["battler", "duel", "dvorak", "playing cards"])
def test_each_template_opens(studio, tmp_path, template):
    designer = studio(path=tmp_path / "not there yet")
    designer.page.locator(".templates b").get_by_text(template).click()
    expect(designer.page.locator("canvas[data-painted]").first).to_be_visible()
    expect(designer.status).to_have_attribute("aria-busy", "false")
    expect(designer.status).to_contain_text("No problems")


def test_a_bundle_is_imported_and_a_broken_one_is_refused(studio, folder, tmp_path):
    bundle = tmp_path / "game.cardgoblin.json"
    run("new", tmp_path / "starter")
    run("build", tmp_path / "starter", "--format", "bundle", "-o", bundle)
    designer = studio(path=tmp_path / "new")
    designer.sees("Start a deck")
    designer.drop("broken.cardgoblin.json", b"{")
    expect(designer.page.locator(".notices .failed")).to_contain_text("broken")
    designer.page.get_by_label("Choose files").set_input_files(bundle)
    expect(designer.card("Old Oak")).to_be_visible()
    assert (tmp_path / "new" / "deck.goblin").is_file()


def test_a_dropped_spreadsheet_shows_the_report_of_its_import(studio, tmp_path):
    designer = studio(path=tmp_path / "new")
    designer.sees("Start a deck")
    designer.drop("a.csv", "Name,Cost 🔨,<b>\nMill,4,x\nHut,1,y\nTotal,5,\n".encode())
    report = designer.page.get_by_role("dialog")
    expect(report).to_contain_text("a.csv: 2 cards, from rows 2-3")
    expect(report).to_contain_text("Also on the card: Cost 🔨, <b>")
    expect(report).to_contain_text("Left out (totals): row 4")
    report.get_by_role("button", name="Make the deck").click()
    expect(designer.card("Hut")).to_be_visible()


def test_a_sheet_with_no_header_is_edited_from_its_first_row(studio, tmp_path):
    designer = studio(path=tmp_path / "new")
    designer.sees("Start a deck")
    designer.drop("a.csv", b"Ant,2,Dig one tunnel.\nBee,1,Sting a rival.\n")
    designer.page.get_by_role("button", name="Make the deck").click()
    designer.cell(1, 1).click()
    designer.paste("Eel")
    designer.sees_file(tmp_path / "new/a.csv", "Eel,2,Dig one tunnel.\nBee,1,Sting a rival.\n")
    expect(designer.card("Eel")).to_be_visible()


def test_a_dvorak_deck_is_edited_as_text(studio, tmp_path):
    run("new", tmp_path / "show", "--template", "dvorak")
    designer = studio(path=tmp_path / "show")
    designer.sees("Follows deck.ddd")
    designer.replace("Monstrous Marrow", "Modest Marrow")
    expect(designer.card("Modest Marrow")).to_be_visible()
    expect(designer.cell(2, 3)).to_have_text("Modest Marrow")
