from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardloom.catalog import find_game
from cardloom.games.dvorak import Dvorak
from cardloom.table import Move, Refusal, SaveError, Table
from tests.free.projects import HARBOUR, SPELLS, project
from tests.support import run, write

SAMPLE = Path(__file__).parent / "samples" / "table-v1" / "cardloom.toml"


@pytest.fixture(scope="module")
def free(tmp_path_factory):
    return find_game(str(project(tmp_path_factory.mktemp("free"))))


@pytest.fixture(scope="module")
def dvorak(tmp_path_factory):
    return find_game(str(write(tmp_path_factory.mktemp("dvorak"), {"deck.ddd": HARBOUR})))


@pytest.fixture
def table(free):
    return Table(free(), 1)


def said(table, seat):
    names = ["you" if each == seat else f"P{each}" for each in range(table.game.seats)]
    return [line for e in table.view(seat).events if (line := table.game.narrate(e, names))]


def tray(table, seat):
    shown = table.game.tray(table.view(seat), ["P0", "P1"])
    return shown and [each.card.name for each in shown.cards]


def test_the_settings_lay_out_piles_and_deal_by_cells(tmp_path):
    rows = [*SPELLS, *(f"Hero {n},Hero,9" for n in range(3)), "A,Shop,1", "B,Shop,2", "C,Shop,2"]
    table = Table(find_game(str(project(tmp_path, rows, SAMPLE.read_text("utf-8"))))(), 1)
    assert [card.name for card in table["pile-Market"]] == ["C", "B"]
    assert (table["table"].top.name, table["table"].top.face_down) == ("A", True)
    assert (len(table["draw"]), len(table["pile-Exile"])) == (4, 0)
    for seat in range(3):
        assert [card["kind"] for card in table["area", seat]] == ["Hero"]
        assert [card["kind"] for card in table["hand", seat]] == ["Spell"] * 2
        assert table.vars_of(seat)["counters"] == {"Life": 20, "Gold": 0}


def test_each_deck_has_a_draw_and_a_discard_pile_of_its_own(tmp_path):
    folder = project(tmp_path)
    text = (folder / "deck.goblin").read_text()
    write(folder, {"deck.goblin": text + text[text.index("Card: ") :].replace("Deck", "Bonus")})
    table = Table(find_game(str(folder))(), 1)
    table.apply(0, Move("draw", onto="draw-Bonus"))
    table.apply(0, Move("discard", table["hand0"].top))
    assert [len(table[name]) for name in table.game.piles] == [4, 0, 9, 1]


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[table]\nseats = 9", "from 1 to 8"),
        ("[table]\ncounters = { Life = 'many' }", "whole number"),
        ("[table]\npiles = [1]", "[[table.piles]]"),
        ("[[table.piles]]\nface_up = true", "needs a name"),
        ("[[table.deal]]\nto = 'lap'", "hand, area, table"),
        ("[[table.deal]]\nfrom = 'Market'", "no pile `Market`"),
        ("[[table.deal]]\nwhere = { knid = 'Hero' }", "did you mean `kind`"),
        ("[[table.deal]]\ndeck = 'Dekc'", "did you mean `Deck`"),
    ],
)
def test_a_mistake_in_the_settings_is_placed(tmp_path, toml, message):
    for command in "check", "play":
        result = run(command, project(tmp_path, toml=toml))
        assert result.exit_code == 1
        assert message in result.output
        assert "cardloom.toml:" in result.output


def test_bots_and_terminals_are_told_that_there_are_no_rules(tmp_path):
    folder = project(tmp_path / "deck")
    assert "no game.py" in run("playtest", folder, "--games", 1).output
    assert "leave out --terminal" in run("play", folder, "--terminal").output
    bot = run("play", folder, "--players", "human,random", "--data", tmp_path / "data")
    assert "no rules for a bot" in bot.output


def test_the_log_names_only_cards_that_everyone_can_see(table):
    first, second, third = table["hand0"]
    table.apply(0, Move("place", first, "area0"))
    table.apply(0, Move("place", second, "table", face_up=False, at=[0.2, 7]))
    table.apply(0, Move("place", third, "hand1"))
    table.apply(1, Move("rotate", second, quarters=-1))
    table.apply(1, Move("mark", first, name="Damage", by=2))
    table.apply(1, Move("place", first, "draw", index=0))
    table.apply(1, Move("flip", table["table"].top))
    assert said(table, 1) == [
        f"P0 played {first}",
        "P0 played a card to the table",
        "P0 moved a card from their hand to your hand",
        "You rotated a card",
        f"You set Damage on {first} to 2",
        f"You moved {first} from P0's area to the bottom of the draw pile",
        f"You turned {second} face up",
    ]
    assert table["draw"].cards[0] == first.down
    assert (dict(table.vars_of(first)), table.vars_of(second)) == (
        {},
        {"x": 0.2, "y": 1.0, "angle": 270},
    )


def test_a_look_follows_its_own_moves_and_ends_with_anothers(table):
    top = [card.name for card in reversed(table["draw"].last(3))]
    table.apply(0, Move("look", onto="draw", count=3))
    assert (tray(table, 0), tray(table, 1)) == (top, None)
    assert table.last_move_revealed
    table.apply(0, Move("place", table["draw"].peek(2), "draw"))
    table.apply(0, Move("place", table["draw"].peek(1), "hand0"))
    assert tray(table, 0) == [top[2], top[1]]
    table.apply(1, Move("draw", onto="draw"))
    assert tray(table, 0) is None
    table.apply(0, Move("look", onto="draw"))
    table.apply(0, Move("shuffle", onto="draw"))
    assert tray(table, 0) is None


def test_a_hand_is_shown_only_by_its_holder(table):
    card = table["hand0"].top
    for move in (
        Move("look", onto="hand0"),
        *(Move(kind, card) for kind in ("peek", "reveal", "flip", "discard")),
        Move("place", card, "table"),
        Move("shuffle", onto="hand0"),
    ):
        with pytest.raises(Refusal):
            table.apply(1, move)
    table.apply(0, Move("reveal", card, player=1))
    assert (tray(table, 1), said(table, None)) == ([card.name], ["P0 showed 1 card to P1"])
    table.apply(1, Move("take", onto="hand0"))
    assert (len(table["hand0"]), len(table["hand1"]), tray(table, 1) != []) == (2, 4, True)


def test_discarding_a_copy_leaves_the_other_seats_alone(dvorak):
    table = Table(dvorak(), 1)
    theirs = table["hand1"].cards
    assert set(theirs) & set(table["hand0"])
    for card in table["hand0"]:
        table.apply(0, Move("discard", card))
    for move in Move("discard", source="hand0"), Move("discard", theirs[0].copy()):
        with pytest.raises(Refusal):
            table.apply(0, move)
    assert table["hand1"].cards is theirs


def test_deals_dice_scores_and_a_winner(table):
    table.apply(0, Move("deal", onto="draw", count=5))
    table.apply(0, Move("roll", count=3, sides=20))
    table.apply(0, Move("score", name="Score", by=3, player=1))
    table.apply(1, Move("score", name="Score", by=-1))
    table.apply(0, Move("declare_winner", player=1))
    assert [len(table[name]) for name in ("draw", "hand0", "hand1")] == [0, 5, 5]
    assert said(table, 0)[1].endswith(f"= {sum(table.vars['dice']['values'])}")
    assert (table.vars_of(1)["counters"], table.result.winners) == ({"Score": 2}, (1,))


STACKS = st.sampled_from(["draw", "discard", "table", "area0", "area1", "hand0", "hand1", "x"])
ODD = st.one_of(st.none(), st.booleans(), st.integers(-2, 4), st.text(max_size=3), STACKS)
NAMES = "count index player name text by quarters face_up source at kind ability freely".split()
TRIES = st.tuples(
    st.integers(0, 1),
    st.sampled_from([kind for kind in Dvorak.open_kinds if kind != "declare_winner"]),
    st.none() | st.integers(0, 30),
    STACKS,
    st.dictionaries(st.sampled_from(NAMES), ODD | st.lists(ODD, max_size=2), max_size=3),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.booleans(), st.lists(TRIES, min_size=20, max_size=50))
def test_no_move_breaks_the_table_loses_a_card_or_fails_to_replay(free, dvorak, plain, tries):
    entry = free if plain else dvorak
    table = Table(entry(), 1)
    for seat, kind, which, onto, args in tries:
        cards = [card for stack in table.stacks for card in stack]
        card = None if which is None or not cards else cards[which % len(cards)]
        try:
            table.apply(seat, Move(kind, card, onto, **args))
        except Refusal:
            continue
        if vote := table.game.move_for_empty_seat(table, 1 - seat):
            table.apply(1 - seat, vote)
        lying = Counter(card.key for stack in table.stacks for card in stack)
        assert lying == Counter(card.key for card in table.game.full_deck(table))
        tray(table, 0), tray(table, 1), said(table, seat)
    assert Table.load(table.save(), entry).save() == table.save()


def test_several_pieces_are_taken_from_a_bag_that_is_being_searched(tmp_path):
    bag = '[[table.piles]]\nname = "Bag"\nbag = true\nwhere = { kind = "Spell" }\n'
    table = Table(find_game(str(project(tmp_path, toml=bag)))(), 1)
    table.apply(0, Move("look", onto="pile-Bag"))
    wanted = table["pile-Bag"].cards[:3]
    table.apply(0, Move("many", onto="hand0", do="place", cards=wanted))
    assert [card.name for card in table["hand0"]] == [card.name for card in wanted]
    assert len(tray(table, 0)) == 7


def test_a_saved_game_resumes_in_a_renamed_folder_but_not_in_another_project(tmp_path):
    table = Table(find_game(str(project(tmp_path / "before")))(), 1)
    table.apply(0, Move("draw", onto="draw"))
    renamed = find_game(str((tmp_path / "before").rename(tmp_path / "after")))
    resumed = Table.load(table.save(), renamed)
    assert (resumed["hand0"].cards, resumed.can_undo) == (table["hand0"].cards, True)
    other = find_game(str(project(tmp_path / "other", ["Axe,Tool,1"])))
    with pytest.raises(SaveError, match="of before, not of other"):
        Table.load(table.save(), other)
