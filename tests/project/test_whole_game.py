"""A game with a kit, tokens, a box, editions and a translation, where those meet."""

import json
from importlib.resources import files

import pikepdf
import pypdfium2
import pytest

import cardloom
from cardloom.catalog import find_game
from cardloom.images.renderer import CardRenderer
from cardloom.playtest.match import Matchup
from cardloom.playtest.tuning.balance import Balancer
from cardloom.playtest.tuning.numbers import cells_repeating, numbers_of
from tests.support import run, write

SCRIPT = """Sheet: Cards
  column name: Text
Sheet: Coins
  column name: Text
Translations: Words
Card: Shell
  sheet: Cards
  size: poker
  x_units: 20
  y_units: auto
  count: 96
  Front: Face
  BoxFront: Face
Card: Coin
  sheet: Coins
  width_mm: 25
  height_mm: 25
  cut: circle
  x_units: 20
  y_units: auto
  Front: Face
Template: Face
  Text:
    at: middle, 8
    size: 9pt
    text: [name]
"""
SETTINGS = """title = "Beach"
language = "en"
[rules]
kit = "draft"
[editions.german]
language = "de"
"""
FILES = {
    "deck.goblin": SCRIPT,
    "cardloom.toml": SETTINGS,
    "Cards.csv": "name,kind,rules,name (German)\nClam,Shell,Worth 1 point.,Muschel\n",
    "Coins.csv": "name,points,name (Deutsch)\nCoin,2,Taler\n",
    "Words.csv": "key,German\nBeach,Strand\n",
}


@pytest.fixture
def game(tmp_path):
    write(tmp_path / "beach", FILES)
    return tmp_path / "beach"


def test_a_heading_may_name_its_language_in_words(game):
    german = cardloom.load(game, lang="de")
    assert {card.front[0].text for card in german.cards} == {"Muschel", "Taler"}
    assert german.translations == ("de",)
    assert [each.code for each in german.problems if each.code.startswith("L")] == []
    assert cardloom.load(game, lang="German").problems[0].fix == "write its code, `de`"


def test_a_kit_passes_over_tokens_but_warns_of_cards_that_it_cannot_play(game):
    said = run("rules", game).output
    assert "The draft kit reads 1 card" in said
    assert "Coin" not in said
    as_cards = SCRIPT.replace("width_mm: 25\n  height_mm: 25\n  cut: circle", "size: poker")
    write(game, {"deck.goblin": as_cards})
    said = run("rules", game).output
    assert "reads 1 of 2 cards" in said
    assert "warning[R009]: Coins.csv: the draft kit needs a column" in said


@pytest.mark.parametrize(("settings", "mm"), [(SETTINGS, 44), ("", 25), ("", 200)])
def test_a_token_or_a_board_does_not_set_the_size_of_the_tables_cards(game, settings, mm):
    write(game, {"cardloom.toml": settings, "deck.goblin": SCRIPT.replace("mm: 25", f"mm: {mm}")})
    assert CardRenderer(find_game(str(game))).card_size == (63.5, 88.9)


@pytest.mark.parametrize("options", [{}, {"pdfx": "x1a"}, {"format": "box"}])
def test_a_pdf_states_its_language_and_its_translated_title(game, options):
    built = cardloom.load(game, lang="de").build(cards=[1], **options)
    with pikepdf.open(built.path) as pdf:
        assert (str(pdf.Root.Lang), str(pdf.docinfo.Title)) == ("de", "Strand")


def test_a_web_page_states_its_language_and_a_project_with_none_states_none(game):
    page = cardloom.load(game, lang="de").build(format="html", cards=[1]).path
    assert '<html lang="de">' in page.read_text(encoding="utf-8")
    write(game, {"cardloom.toml": ""})
    with pikepdf.open(cardloom.load(game).build(cards=[1]).path) as pdf:
        assert "/Lang" not in pdf.Root


def test_the_sides_of_a_box_have_the_translated_title(game):
    box = cardloom.load(game, lang="de").box().path
    text = pypdfium2.PdfDocument(box.read_bytes())[0].get_textpage().get_text_range()
    assert "Strand" in text
    assert "Beach" not in text


def test_each_language_is_a_saved_object_of_its_own_with_its_own_names(game):
    write(game, {"Words.csv": "key,de\n"})
    built = cardloom.load(game, edition="german").build(format="tts", cards=[1, 97], dpi=72)
    saved = json.loads((built.path / "Beach-german-cards.json").read_bytes())
    assert [each["Nickname"] for each in saved["ObjectStates"]] == ["Muschel", "Taler"]


def test_a_reprint_says_that_it_leaves_the_box_out(game):
    printed = cardloom.load(game).build().path
    assert "does not compare the box" in run("build", game, "--since", printed).output


def test_what_all_editions_share_is_said_once(game):
    said = run("build", game, "--all-editions").output
    assert (said.count("Wrote"), said.count("leaves no room for `Coin`")) == (2, 1)


def test_a_bundle_carries_the_profile_that_an_edition_names(game, tmp_path):
    profile = (files("cardloom.export.press") / "FOGRA39L_coated.icc").read_bytes()
    edition = '[editions.shop]\nprint = { pdfx = "x1a", icc = "./press/own.icc" }\n'
    write(game, {"cardloom.toml": SETTINGS + edition})
    said = run("build", game, "--edition", "shop").output
    assert "there is no such file; put it in the project" in said
    write(game, {"press/own.icc": profile})
    bundle = cardloom.load(game).build(tmp_path / "beach.cardgoblin.json").path
    assert cardloom.load(bundle, edition="shop").build(cards=[1]).files
    assert run("import", bundle, tmp_path / "again").exit_code == 0
    assert (tmp_path / "again/press/own.icc").read_bytes() == profile


@pytest.mark.parametrize(
    ("effect", "repeats"), [("", ["rules (de)"]), ("Worth 1 point.", ["rules", "rules (de)"])]
)
def test_balancing_knows_the_cells_that_repeat_a_sentence(game, effect, repeats):
    rows = f"name,kind,rules,effect,rules (de)\nClam,Shell,Worth 1 point.,{effect},1 Punkt.\n"
    declared = SCRIPT.replace("Sheet: Coins", "  column rules: Text\nSheet: Coins")
    write(game, {"Cards.csv": rows, "deck.goblin": declared})
    entry = find_game(str(game))
    (points,) = numbers_of(entry, next(card for card in entry.cards if card.name == "Clam"))
    found = cells_repeating(entry, [points.cell])
    assert list(map(str, found)) == [f"Cards.csv row 2, {each}" for each in repeats]


def test_balancing_does_not_miss_the_tokens(game):
    entry = find_game(str(game))
    balancer = Balancer(entry, Matchup.of(entry, ["quick"], "1", {}, 500), ["quick"], 30)
    assert balancer.findings()["unmeasured"] == ["Clam"]
