"""Columns, sheets and decks, changed from forms or by typing in the script."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import cardloom
from cardloom.goblin.editor.script_text import ScriptEditError
from cardloom.project.importing.choices import LAYOUTS
from cardloom.project.network.downloads import Downloader
from cardloom.server.studio.calls import Calls
from cardloom.server.studio.connections import PageConnection
from cardloom.server.studio.protocol import DeckForm
from cardloom.server.studio.studio import Studio
from tests.sheets.reading import saved, workbook
from tests.studio.small_deck import ROWS, SCRIPT
from tests.support import run, stripes, write


class Page:
    """The page's calls, with no browser."""

    def __init__(self, folder, files=None):
        self.folder = write(folder, files or {})
        studio = Studio(folder, (), Downloader(offline=True))
        self.calls = Calls(studio, PageConnection())
        self.workspace = studio.workspace
        self.workspace.flush()

    def read(self, file):
        return (self.folder / file).read_text("utf-8-sig")

    def type(self, file, old, new):
        version, rows, *_ = self.workspace.documents.known[file]
        assert old in self.read(file)
        lines = self.read(file).replace(old, new)
        cells = [[line] for line in lines.split("\n")]
        if file.endswith(".csv"):
            cells = [line.split(",") for line in lines.splitlines()]
        assert self.calls.save(file, version, 0, len(rows), cells)
        self.workspace.flush()

    def problems(self):
        return [str(problem) for problem in cardloom.load(self.folder).check()]


def test_a_name_that_is_retyped_past_another_heading_renames_only_its_own(folder):
    rows = "name,kind,cost,paint,notes,notes2\nWolf,Beast,1,red,a,b\n"
    script = SCRIPT.replace("Color\n", "Color\n  column notes2: Text\n")
    page = Page(folder, {"deck.goblin": script, "Cards.csv": rows})
    names = "notes2 notes note not no n t ty typ type type2".split()
    for old, new in pairwise(names):
        page.type("deck.goblin", f"column {old}:", f"column {new}:")
    assert page.read("Cards.csv") == rows.replace("notes2", "type2")


def test_a_declared_column_gets_its_heading_and_spoils_no_other_card(folder):
    page = Page(folder)
    page.type("deck.goblin", "Color\n", "Color\n  column power: Number\n")
    assert page.problems() == []
    page.type("deck.goblin", "[cost]", "[cost] [power]")
    page.type("Cards.csv", "#aa0000,", "#aa0000,5")
    assert page.problems() == []
    assert "column power: Number = 0\n" in page.read("deck.goblin")


def test_a_column_that_is_declared_in_passing_leaves_no_heading(folder):
    page = Page(folder)
    page.type("deck.goblin", "Color\n", "Color\n  column power: Text\n")
    page.type("deck.goblin", "  column power: Text\n", "")
    assert page.read("Cards.csv") == ROWS


def test_columns_are_added_retyped_and_removed(folder):
    page = Page(folder)
    page.calls.add_column("Cards", "Attack ⚔", "number", [])
    page.calls.add_column("Cards", "rarity", "enum", ["Common", "Rare"])
    page.calls.retype_column("Cards", "attack", "text", [])
    assert page.read("Cards.csv").splitlines()[:2] == [
        "name,kind,cost,paint,Attack ⚔,rarity",
        "Wolf,Beast,1,#aa0000,,",
    ]
    added = '  column attack: Text from "Attack ⚔"\n  column rarity: Rarity = Common\n'
    assert added in page.read("deck.goblin")
    assert page.problems() == []
    for column in "attack", "rarity":
        page.calls.remove_column("Cards", column, 0)
    assert (page.read("deck.goblin"), page.read("Cards.csv")) == (SCRIPT, ROWS)
    page.calls.remove_column("Cards", "cost", 2)
    assert 'text: "[name]"' in page.read("deck.goblin")


@pytest.mark.parametrize(
    ("call", "arguments", "told"),
    [
        ("add_column", ("Cards", "COST", "text", []), "already has"),
        ("add_column", ("Cards", "set", "enum", ["Base game"]), "`Base game` cannot be"),
        ("retype_column", ("Cards", "paint", "number", []), "color: [paint]"),
        ("add_sheet", ("Face",), "not in use"),
        ("add_deck", ("2 decks", "Deck"), "starts with a letter"),
        ("remove_sheet", ("Cards",), "needs a deck"),
        ("add_translation", ("../x",), "not a language code"),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(folder, call, arguments, told):
    page = Page(folder)
    with pytest.raises(ScriptEditError) as refusal:
        getattr(page.calls, call)(*arguments)
    assert told in str(refusal.value)
    assert (page.read("deck.goblin"), page.read("Cards.csv")) == (SCRIPT, ROWS)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_column_of_an_import_can_be_removed_and_the_rest_still_print(tmp_path, layout):
    cells = {"type": "Bug", "cost": "7", "attack": "41", "art": "ant.png", "qty": "2"}
    cells |= {"rules": "Dig deep.", "habitat": "Underground lair", "flavour": "Busy.", "set": "Zoo"}
    text = f"name,{','.join(cells)}\nAnt,{','.join(cells.values())}\n"
    write(tmp_path, {"a.csv": text + "Bee,Wasp\n", "ant.png": stripes((9, 9, 9))})
    run("import", tmp_path / "a.csv", tmp_path / "game", "--layout", layout)
    page = Page(tmp_path / "game")
    for column in list(cells):
        page.calls.remove_column("A", column, 0)
        del cells[column]
        front = repr(cardloom.load(page.folder).cards[0].front)
        printed = [cell for name, cell in cells.items() if name != "qty"]
        assert [cell for cell in ("Ant", *printed) if cell not in front] == []
    assert (page.read("a.csv"), page.problems()) == ("name\nAnt\nBee\n", [])


def test_sheets_and_decks_come_and_go(folder):
    (folder / "Cards.csv").rename(folder / "mine.csv")
    page = Page(folder)
    page.calls.add_sheet("event cards")
    page.calls.add_deck("Large", "Deck")
    page.calls.change_deck(DeckForm("Large", "Cards", "tarot", True, "[cost]"))
    decks = cardloom.load(folder).decks
    assert {deck.name: len(deck.cards) for deck in decks} == {
        "Deck": 3,
        "Large": 6,
        "Event_cardsDeck": 1,
    }
    assert "size: tarot" in page.read("deck.goblin")
    assert page.problems() == []
    page.calls.remove_deck("Large")
    page.calls.remove_sheet("Event_cards")
    assert (page.read("deck.goblin"), page.problems()) == (SCRIPT, [])
    assert (folder / "Event_cards.csv").is_file()


def test_a_workbook_is_copied_to_be_edited_here(folder):
    (folder / "Cards.csv").unlink()
    rows = [[*line.split(","), "memo"] for line in ROWS.splitlines()]
    page = Page(folder, {"Cards.xlsx": saved(workbook(Cards=rows))})
    page.calls.copy_to_csv("Cards")
    page.calls.add_translation("de")
    page.type("Cards.csv", "Wolf,Beast,1,#aa0000,memo,", "Fox,Beast,1,#aa0000,memo,Fuchs")
    assert "Fuchs" in repr(cardloom.load(folder, lang="de").cards[0].front)


def test_the_grid_and_the_setup_form(studio, folder):
    designer = studio()
    page, path = designer.page, folder / "Cards.csv"
    designer.button("Add a column").click()
    page.get_by_label("Heading").fill("power")
    page.get_by_label("It holds").select_option("Number")
    page.get_by_label("Heading").press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    designer.column_menu("cost", "Sort down")
    page.get_by_placeholder("Filter rows").fill("beast")
    designer.sees("2 of 3 rows")
    designer.enter(1, 5, "7")
    rows = ROWS.replace("\n", ",\n").replace("paint,", "paint,power").replace("6600,", "6600,7")
    designer.sees_file(path, rows)

    designer.column_menu("cost", "Remove")
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert "cost" not in path.read_text("utf-8")
    designer.button("Undo").click()
    designer.sees_file(path, rows)

    designer.button("Setup").click()
    page.get_by_label("Card size").select_option("tarot")
    page.get_by_label("written in").select_option("German")
    script = SCRIPT.replace("Color\n", "Color\n  column power: Number = 0\n")
    designer.sees_file(folder / "deck.goblin", script.replace("poker", "tarot"))
    designer.sees_file(folder / "cardloom.toml", 'version = 1\nlanguage = "de"\n')
