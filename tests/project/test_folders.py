"""Finding a project's script, data, art and settings."""

import pytest

import cardloom
from tests.sheets.reading import saved, workbook
from tests.support import Printed, script, shape, stripes, write

DECK = script(shape("Text", x=5, y=5, size=5, text="[name]"), columns=["name: Text"])
TWO_SHEETS = DECK + (
    "Sheet: Tokens\n  column name: Text\n"
    "Card: Token\n  sheet: Tokens\n  size: mini\n"
    "  x_units: 44\n  y_units: auto\n  Front: FrontFace\n"
)


def xlsx(**tabs):
    columns = {title: [[name] for name in ("name", *names)] for title, names in tabs.items()}
    return saved(workbook(**columns))


def names(folder, files, **options):
    project = cardloom.load(write(folder, {"deck.goblin": DECK} | files), **options)
    assert project.problems == ()
    return [card.name for card in project.cards]


def problem(folder, files):
    (only,) = cardloom.load(write(folder, {"deck.goblin": DECK} | files)).check()
    return only


@pytest.mark.parametrize(
    "files",
    [
        {"Cards.csv": "name\nA"},
        {"cards.TSV": "name\nA", "other.csv": "name\nB"},
        {"My game - Sheet1.csv": "name\nA"},
        {"game.xlsx": xlsx(Notes=["B"], cards=["A"]), "~$game.xlsx": b"lock"},
        {"Cards.xlsx": xlsx(Sheet1=["A"])},
        {"data/x.csv": "name\nA", "cardloom.toml": '[sheets]\nCards = "data/x.csv"'},
        {
            "x.xlsx": xlsx(Cards=["B"], New=["A"]),
            "cardloom.toml": '[sheets]\nCards = { file = "x.xlsx", tab = "New" }',
        },
    ],
)
def test_a_sheet_is_found(tmp_path, files):
    assert names(tmp_path, files) == ["A"]


def test_one_workbook_holds_several_sheets(tmp_path):
    files = {"deck.goblin": TWO_SHEETS, "game.xlsx": xlsx(Tokens=["T"], Cards=["A"])}
    assert names(tmp_path, files) == ["A", "T"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "has no data file"),
        ({"Cards.csv": "name\nA", "Cards.xlsx": xlsx(S=["B"])}, "Cards.csv or Cards.xlsx"),
        ({"a.csv": "name\nA", "b.csv": "name\nB"}, "a.csv or b.csv"),
    ],
)
def test_no_data_or_too_much_is_named(tmp_path, files, said):
    found = problem(tmp_path, files)
    assert found.code == "F002"
    assert said in found.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_notepad_saves_it(tmp_path, encoding):
    text = script(shape("Text", x=5, y=5, size=5, text='"Café"')).replace("\n", "\r\n")
    (card,) = cardloom.load(write(tmp_path, {"deck.goblin": text.encode(encoding)})).cards
    assert card.front[0].text == "Café"


def test_includes_are_relative_to_the_file_that_asks(tmp_path):
    files = {
        "deck.goblin": 'Include: "lib/a.goblin"\n' + DECK.replace("[name]", '"[name][b]"'),
        "lib/a.goblin": 'Include: "b.goblin"',
        "lib/b.goblin": 'let b: "!"',
        "Cards.csv": "name\nA",
    }
    assert cardloom.load(write(tmp_path, files)).cards[0].front[0].text == "A!"


@pytest.mark.parametrize("name", ["Red Fox", "red fox", "Red Fox.PNG", "beasts/Red Fox"])
def test_an_asset_is_found_however_it_is_spelt(tmp_path, name):
    image = shape("Image", x=0, y=0, width=9, height=9, src=f'"asset:{name}"')
    card = Printed(tmp_path, image, files={"Assets/beasts/Red Fox.PNG": stripes("red")})
    assert (card.at(4, 4), card.problems) == ((255, 0, 0), ())


def test_two_assets_of_one_name_are_reported(tmp_path):
    files = {"Cards.csv": "name\nA", "assets/a.jpg": b"", "assets/a.png": b""}
    assert (
        str(problem(tmp_path, files)) == "assets/a.png: `asset:a` means assets/a.jpg, not this file"
    )


@pytest.mark.parametrize(
    "files",
    [
        {"cardloom.toml": '[sheets]\nCards = "../outside/Cards.csv"'},
        {"deck.goblin": 'Include: "../outside/more.goblin"\n' + DECK, "Cards.csv": "name\nA"},
    ],
)
def test_nothing_outside_the_folder_is_read_unless_allowed(tmp_path, files):
    outside = write(tmp_path / "outside", {"Cards.csv": "name\nA", "more.goblin": ""})
    assert "--allow-folder" in problem(tmp_path / "deck", files).fix
    assert names(tmp_path / "deck", files, allow_folders=[outside]) == ["A"]


def test_a_link_does_not_lead_out_of_the_folder(tmp_path):
    write(tmp_path, {"secret.png": stripes("red"), "deck/assets/.keep": ""})
    try:
        (tmp_path / "deck/assets/a.png").symlink_to(tmp_path / "secret.png")
    except OSError:
        pytest.skip("this user cannot make links")
    card = Printed(
        tmp_path / "deck", shape("Image", x=0, y=0, width=30, height=30, src='"asset:a"')
    )
    assert card.at(15, 5) != (255, 0, 0)
    assert "outside the project's folder" in card.problems[0].fix


def test_the_card_limit_can_be_raised(tmp_path):
    files = {
        "deck.goblin": DECK + "  count: 2500\n",
        "Cards.csv": "name\nA",
        "cardloom.toml": "[limits]\ncards_per_deck = 2500",
    }
    assert len(names(tmp_path, files)) == 2500
