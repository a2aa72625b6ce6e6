"""The studio follows the chosen edition and language, and rows that other rows look up."""

import pytest
from playwright.sync_api import expect

from cardloom.images.cache import ImageCache
from cardloom.project.files.reading import Folder
from cardloom.project.network.downloads import NoDownloads
from cardloom.project.variants import Variant
from cardloom.server.studio.connections import Connections
from cardloom.server.studio.reading import CachingReader
from cardloom.server.studio.workspace import Workspace
from tests.studio.small_deck import BLUE, GREEN, RED, ROWS, SCRIPT
from tests.support import page_texts, write

CUBS = "".join(f"Cub {n},Beast,1,#aa0000\n" for n in range(300))


def test_the_chosen_edition_and_language_are_drawn_and_exported(studio, folder):
    paint = 'color: if [plain] then #006600 else if language() == "de" then #0000aa else [paint]'
    designer = studio(
        {
            "deck.goblin": SCRIPT.replace("color: [paint]", paint) + "let plain: false\n",
            "Cards.csv": ROWS.replace("paint", "paint,name (de)").replace("#006600", "#006600,Bär"),
            "cardloom.toml": 'language = "en"\n[editions.plain]\nset.plain = true\n',
        }
    )
    designer.sees_color("Wolf", RED)
    designer.page.get_by_label("Language", exact=True).select_option(label="German")
    designer.sees_color("Wolf", BLUE)
    designer.page.get_by_label("Edition", exact=True).select_option("plain")
    designer.sees_color("Wolf", GREEN)
    expect(designer.cell(2, 5)).to_have_text("Bär")
    designer.button("Export").click()
    designer.button("Export PDF").click()
    designer.until((folder / "game-plain-de.pdf").exists)
    assert "Bär 2" in page_texts(folder / "game-plain-de.pdf")[0]


@pytest.mark.parametrize(
    ("text", "language", "before", "after"),
    [
        ('lookup(Cards.cost, "Wolf")', "", "1", "7"),
        ("lookup(Cards.name, Cards.paint, #0000aa)", "de", "Bolt", "Blitz"),
        ("total()", "", "303", "302"),
    ],
)
def test_a_card_follows_an_edit_of_another_row_at_once(tmp_path, text, language, before, after):
    script = SCRIPT.replace('"[name] [cost]"', text).replace(
        "  Front", "  where: [cost] < 7\n  Front"
    )
    rows = ROWS.replace("paint", "paint,name (de)") + CUBS
    write(tmp_path, {"deck.goblin": script, "Cards.csv": rows})
    reader = CachingReader(
        Folder(tmp_path), "deck.goblin", NoDownloads(offline=True), Variant(language=language)
    )
    workspace = Workspace(reader, Connections(), ImageCache())
    workspace.flush()
    assert workspace.card(250).front[1].text == before

    at, row = (3, "Bolt,Spell,3,#0000aa,Blitz") if language else (1, "Wolf,Beast,7,#aa0000")
    version = workspace.documents.known["Cards.csv"].version
    workspace.documents.save("Cards.csv", version, at, 1, [row.split(",")])
    workspace.record_edit("Cards.csv", at)
    workspace.step()
    assert workspace.card(250).front[1].text == after
