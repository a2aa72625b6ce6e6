"""The templates that play by a kit."""

import json
import re

import pytest

import cardloom
from cardloom.bots import decide
from cardloom.table import Table
from cardloom.terminal.card_text import main_wording
from tests.support import page_texts, run

pytestmark = pytest.mark.parametrize("kit", ["battler", "deck-builder", "draft"])


@pytest.fixture
def folder(tmp_path, kit):
    assert "cardloom play" in run("new", tmp_path / "game", "--template", kit).stderr
    return tmp_path / "game"


def meanings(folder):
    cards = json.loads(run("rules", folder, "--json").stdout)["cards"]
    assert all(card["read"] for card in cards)
    return [card["meaning"] for card in cards]


def test_it_has_no_code_and_no_problems(folder):
    assert not list(folder.rglob("*.py"))
    assert run("check", folder, "--strict").stdout.endswith("cards, no problems\n")


def test_one_cell_changes_the_print_and_the_rule(folder, tmp_path):
    before, sheet = meanings(folder), folder / "Cards.csv"
    sheet.write_text(sheet.read_text("utf-8").replace("Draw 2 cards", "Draw 7 cards", 1), "utf-8")
    ((old, new),) = (
        pair for pair in zip(before, meanings(folder), strict=True) if len({*pair}) > 1
    )
    assert re.sub(r"(?i)(?<=draw )2", "7", old) == new
    run("build", folder, "-o", tmp_path / "cards.pdf", "--backs", "none")
    assert "Draw 7 cards" in " ".join(page_texts(tmp_path / "cards.pdf"))


def test_bots_play_it_to_the_end(folder):
    result = run(
        "playtest", folder, "--games", 6, "--skill-games", 0, "--players", "quick", "--json"
    )
    found = json.loads(result.stdout)
    assert (result.exit_code, found["games"]) == (0, 6)


def test_the_first_hint_is_the_quick_bots_move(folder):
    game = cardloom.load_game(folder)
    table, bot = Table(game, 1), game.bots["quick"](game)
    for _ in range(30):
        seat = table.waiting_for[0]
        move = decide(table, seat, bot)
        assert game.suggest(table.view(seat)) == move
        table.apply(seat, move)


def test_the_terminal_shows_each_cards_rules_and_not_its_kind(folder):
    for card in cardloom.load_game(folder).cards:
        assert " ".join(card["rules"].split()) in main_wording(card)
