"""What `check` says of a kit's project, with the place and the cure."""

import pytest

import cardloom
from cardloom.table import Table
from tests.kits.projects import BATTLER, DECK_BUILDER, DRAFT, project


def problems(folder):
    return [
        (p.code, str(p.cell or p.span), f"{p.message}; {p.fix}")
        for p in cardloom.load(folder).problems
    ]


def only_problem(*given, **more):
    (found,) = problems(project(*given, **more))
    return found


@pytest.mark.parametrize("sheet", [DECK_BUILDER, DRAFT, BATTLER], ids=lambda sheet: sheet.kit)
def test_a_sound_project_has_no_problems(tmp_path, sheet):
    assert problems(project(tmp_path, sheet)) == []


def test_a_missing_column(tmp_path):
    sheet = DECK_BUILDER._replace(header=DECK_BUILDER.header.replace("start", "first"))
    code, place, said = only_problem(tmp_path, sheet)
    assert (code, place) == ("R002", "Cards.csv")
    assert "`start`" in said
    assert "each starting deck" in said


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("Imp,Creature,-1,1,1,,2", "cost"),
        ("Imp,Creature,1,1.5,1,,2", "attack"),
        ("Imp,Creature,1,X,1,,2", "attack"),
        ("Imp,Creature,1,1,,,2", "health"),
        ("Imp,Creature,1,1,0,,2", "health"),
    ],
)
def test_a_bad_number(tmp_path, row, column):
    code, place, said = only_problem(tmp_path, BATTLER, row)
    assert (code, place, "whole number" in said) == ("R002", f"Cards.csv row 5, {column}", True)


@pytest.mark.parametrize(
    ("row", "cure"),
    [
        ("Odd,Weapon,1,,,Draw a card.,2", "write `Spell, Weapon`"),
        ("Odd,Pirate,1,2,2,,2", "write `Creature, Pirate`"),
        ("Odd,,1,2,2,,2", "write `Creature`"),
    ],
)
def test_a_card_that_is_neither_creature_nor_spell(tmp_path, row, cure):
    code, place, said = only_problem(tmp_path, BATTLER, row)
    assert (code, place) == ("R001", "Cards.csv row 5, kind")
    assert said.endswith(f"`Creature` or `Spell`; {cure}")


@pytest.mark.parametrize(
    ("setting", "code", "cure"),
    [
        ("hands = 4", "F003", "did you mean `hand`?"),
        ("hand = 0", "F003", "from 1 to 50"),
        ('end_pile = "Castel"', "R003", "did you mean `Castle`?"),
        ('always = ["Penny", "Smiht"]', "R003", "did you mean `Smith`?"),
        ('stays = ["Acton"]', "R003", "did you mean `Action`?"),
        ("market = 20", "R004", "lower `market`"),
        ("piles = 9", "R009", "only 3"),
    ],
)
def test_a_bad_option(tmp_path, setting, code, cure):
    found = only_problem(tmp_path, DECK_BUILDER, settings=setting)
    assert (found[0], found[1].startswith("cardloom.toml:3"), cure in found[2]) == (
        code,
        True,
        True,
    )


def test_too_few_starting_cards_for_the_players(tmp_path):
    folder = project(tmp_path, DECK_BUILDER)
    with pytest.raises(ValueError, match=r"row 2, start: 4 starting decks need 28 copies of Penny"):
        cardloom.load_game(folder, seats=4)


def test_a_deck_list_that_names_no_card(tmp_path):
    files = {"decks/Pond.txt": "9 Newt\n2 Snial\n"}
    code, place, said = only_problem(tmp_path, BATTLER, files=files)
    assert (code, place.startswith("decks/Pond.txt:2"), "`Snail`" in said) == ("R003", True, True)


def test_a_draft_whose_hands_shrink(tmp_path):
    code, _, said = only_problem(tmp_path, DRAFT, settings="rounds = 4")
    assert code == "R009"
    assert "7 for 5 players, 6 for 6 players" in said
    assert problems(project(tmp_path, DRAFT, settings="rounds = 4\nhand = [8, 8, 8, 7, 6]")) == []


def test_a_draft_that_cannot_be_dealt(tmp_path):
    sheet = DRAFT._replace(rows=["Shell,,Worth 2 points.,5"])
    assert only_problem(tmp_path, sheet)[0] == "R004"


@pytest.mark.parametrize(
    ("sheet", "row", "reason"),
    [
        (DRAFT, "Odd,,Frobnicate the moon.,2", "Frobnicate"),
        (DRAFT, "Odd,,Gain 2 energy.,2", "energy"),
    ],
)
def test_a_card_that_cannot_be_run_is_left_out_and_named(tmp_path, sheet, row, reason):
    code, place, said = only_problem(tmp_path, sheet, row)
    assert (code, place.startswith("Cards.csv row 5"), reason in said) == ("R001", True, True)
    table = Table(cardloom.load_game(tmp_path), 1)
    assert "Odd" not in {card.name for stack in table.stacks for card in stack}
    assert table.game.narrate(table.events[0], []).endswith(": Odd")
    assert "Left out: Odd" in [widget[0] for widget in table.game.widgets(table.view(0))]


def test_a_card_that_summons_an_unread_one_is_left_out_too(tmp_path):
    rows = "Imp,Creature,1,1,1,Frobnicate.,2", "Call,Spell,1,,,Summon an Imp.,2"
    first, second = problems(project(tmp_path, BATTLER, *rows))
    assert (first[0], second[0], "needs Imp" in second[2]) == ("R001", "R001", True)


@pytest.mark.parametrize(
    ("row", "cure"),
    [
        ("Inn,Land,2,,Draw a card.,4", "add `Action` or `Treasure`"),
        ("Bow,Action,2,,Deal 2 damage to an opponent.,4", "`life = 20`"),
        ('Mill,Action,2,,"At the start of your turn, +1 coin.",4', "`stays`"),
    ],
)
def test_a_sentence_that_can_do_nothing(tmp_path, row, cure):
    code, place, said = only_problem(tmp_path, DECK_BUILDER, row)
    assert (code, place, cure in said) == ("R009", "Cards.csv row 5, rules", True)


def test_an_effect_is_played_and_its_numbers_are_compared(tmp_path):
    rows = [f"{row}," for row in DRAFT.rows] + ["Pearl,,Vaut 3 points.,2,Worth 4 points."]
    sheet = DRAFT._replace(header=DRAFT.header + ",effect", rows=rows)
    assert only_problem(tmp_path, sheet)[:2] == ("R007", "Cards.csv row 5, effect")
