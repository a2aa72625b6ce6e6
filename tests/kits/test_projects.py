"""Kits in projects: edits during a game, tokens, verbs in Python, the rules and the terminal."""

import pytest

import cardloom
from cardloom.catalog import find_game
from cardloom.games.kits import Battler
from cardloom.project_rules.tokens import printed_token
from cardloom.server.table.rooms.hot_reload import Edit, apply_edit
from cardloom.table import Move, Table
from tests.kits.projects import BATTLER, DECK_BUILDER, DRAFT, project
from tests.kits.scenes import Scene
from tests.support import run


def edited(table, entry, folder, old, new):
    sheet = folder / "Cards.csv"
    sheet.write_text(sheet.read_text("utf-8").replace(old, new), "utf-8")
    after, mistake = entry.reread()
    assert not mistake
    return apply_edit(table, after, Edit.between_cards(entry.cards, after.cards))[0]


def holding_a_smith(entry):
    tables = (Table(entry(), seed) for seed in range(20))
    return next(table for table in tables if table.legal(0)[0].kind == "play")


def test_an_edit_changes_the_card_at_the_table(tmp_path):
    entry = find_game(str(project(tmp_path, DECK_BUILDER)))
    table = edited(holding_a_smith(entry), entry, tmp_path, "Draw 2 cards", "Draw 3 cards")
    table.apply(0, table.legal(0)[0])
    assert [event.data["count"] for event in table.events if event.kind == "draw"] == [3]


@pytest.mark.parametrize(
    ("old", "new", "castles"),
    [("Castle", "Palace", 6), ("points.,6", "points.,9", 9), (DECK_BUILDER.rows[2], "", 0)],
)
def test_a_game_goes_on_after_its_piles_are_edited(tmp_path, old, new, castles):
    entry = find_game(str(project(tmp_path, DECK_BUILDER)))
    table = edited(Table(entry(), 1), entry, tmp_path, old, new)
    assert len(table["Castle pile"]) == castles
    while not table.result:
        table.apply(table.turn, table.legal(table.turn)[0])


def test_a_token_is_drawn_with_the_decks_template(tmp_path):
    entry = find_game(str(project(tmp_path, BATTLER)))
    table = Table(entry(hand=10), 1)
    table.apply(0, Move("play", table.game.library.called("Spawn").card))
    (title,) = printed_token(entry.kit, table["play", 0].top).front
    assert title.text == "Tadpole"
    assert len(Table.load(table.save(), entry)["play", 0]) == 2


class Arena(Battler):
    glossary = {"Maul TARGET for N": "python:maul"}  # noqa: RUF012

    def maul(self, call, targets, amount):
        if call.table.confirm(1 - call.seat, f"Pay {amount} life to save {targets[0]}?"):
            call.do(f"Deal {amount} damage to your opponent.")
        else:
            call.table["play", 1 - call.seat].move_card(targets[0], call.table["trash"])


@pytest.mark.parametrize(("answer", "life", "left"), [("Yes", 17, 2), ("No", 20, 1)])
def test_a_verb_in_python(answer, life, left):
    at = Scene("battler", "Maul an enemy creature for 3.", rules_class=Arena)
    at.put("play", "Urn", "Luna", seat=1).play("Test", "Luna", answer)
    assert (at.own("life", 1), len(at.names("play", 1))) == (life, left)


def test_a_verb_with_no_method_stops_play_but_not_check(tmp_path):
    settings = '[rules.glossary]\n"Scry N" = "python:scry"'
    folder = project(tmp_path, BATTLER, "Orb,Spell,1,,,Scry 2.,2", settings=settings)
    assert cardloom.load(folder).problems == ()
    with pytest.raises(ValueError, match="def scry"):
        cardloom.load_game(folder)


@pytest.mark.parametrize(
    ("sheet", "option", "taught"),
    [
        (DECK_BUILDER, {"end_pile": "Castle"}, "the Castle pile runs out"),
        (DRAFT, {"direction": "right"}, "hands pass right"),
        (BATTLER, {"life": 7}, "starts with 7 life"),
    ],
)
def test_the_rules_follow_the_options(tmp_path, sheet, option, taught):
    folder = project(tmp_path, sheet)
    assert taught in cardloom.load_game(folder, **option).rules_text()
    assert taught not in cardloom.load_game(folder).rules_text()


@pytest.mark.parametrize("sheet", [DECK_BUILDER, DRAFT, BATTLER], ids=lambda sheet: sheet.kit)
def test_bots_play_in_the_terminal(tmp_path, sheet):
    result = run(
        "play", project(tmp_path, sheet), "--terminal", "--players", "quick,random", "--seed", 1
    )
    assert result.exit_code == 0
    assert " won" in result.stdout
    assert "order" not in result.stdout
