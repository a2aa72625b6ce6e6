"""Piles, bags, supplies, boards, selections and buttons, and the settings that lay them out."""

import json
import math
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardloom.catalog import find_game
from cardloom.games.free import FreeTable
from cardloom.table import Move, Refusal, Table
from tests.free.projects import BUILDER, BUILDER_ROWS, SPELLS, project, save_rows
from tests.rooms.support import Venue
from tests.support import run

BOX_ROWS = [*SPELLS, "Map,Board,0", "Coin,Token,0", "Gem,Token,0", "Sun,Face,0", "Moon,Face,0"]
BOX = (Path(__file__).parent / "samples/table-v1-surface/cardloom.toml").read_text("utf-8")
COINS = "pile-Bank/Deck:Coin"


@pytest.fixture(scope="module")
def builder(tmp_path_factory):
    return find_game(str(project(tmp_path_factory.mktemp("builder"), BUILDER_ROWS, BUILDER)))


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    return find_game(str(project(tmp_path_factory.mktemp("box"), BOX_ROWS, BOX)))


def names(*stacks):
    return [card.name for stack in stacks for card in stack]


def owned(table, seat):
    roles = "hand", "area", "pile-Deck", "pile-Discard"
    return Counter(names(*(table[role, seat] for role in roles)))


def many(do, cards=(), stacks=(), onto=None, **args):
    return Move("many", onto=onto, do=do, cards=list(cards), stacks=list(stacks), **args)


@pytest.mark.parametrize("do", ["flip", "rotate", "discard", "gather"])
def test_a_die_or_an_empty_pile_in_a_selection_does_not_stop_the_rest(builder, do):
    table = Table(builder(), 1)
    table.apply(0, Move("add", onto="table", what="die"))
    table.apply(0, many("place", table["hand0"].last(2), onto="table", tidy=True))
    table.apply(0, many(do, table["table"], ["made-1", "pile-Discard1"], steps=1))
    assert table.steps[-1].events[-1].data["what"] == "2 pieces"
    with pytest.raises(Refusal):
        table.apply(0, many("discard", stacks=["made-1"]))


def test_each_seat_opens_with_the_same_deck_and_a_button_ends_its_turn(builder):
    table = Table(builder(), 1)
    assert [owned(table, seat) for seat in range(3)] == [{"Copper": 7, "Estate": 3}] * 3
    assert names(*table.group("pile-Kingdom")) == [f"Kingdom {n}" for n in range(6)]
    market, next_ware = names(table["pile-Market"]), table["pile-Stock"].top.name
    table.apply(0, Move("discard", table["pile-Market"][1]))
    assert names(table["pile-Market"]) == [market[0], next_ware, *market[2:]]
    table.apply(0, Move("score", name="Coins", by=3))
    table.apply(0, many("place", table["hand0"].last(2), onto="area0", tidy=True))
    for _ in range(2):
        table.apply(0, Move("press", name="End turn"))
    sizes = [len(table[role, 0]) for role in ("hand", "area", "pile-Deck", "pile-Discard")]
    assert (sizes, table.turn, table.vars_of(0)["counters"]) == ([5, 0, 6, 0], 2, {"Coins": 0})
    assert owned(table, 0) == {"Copper": 7, "Estate": 3, market[1]: 1}
    table.undo()
    assert (len(table["pile-Discard0"]), table.turn) == (6, 1)


def test_a_latecomer_gets_a_starting_deck_and_an_edit_keeps_what_was_made(tmp_path):
    chosen = BUILDER.replace("cards = { Copper = 7, Estate = 3 }", 'where = { kind = "Start" }')
    for toml, deck in (BUILDER, {"Copper": 7, "Estate": 3}), (chosen, {"Copper": 1, "Estate": 1}):
        folder = project(tmp_path / str(len(toml)), BUILDER_ROWS, toml.replace("= 3\nt", "= 2\nt"))
        with Venue(folder / "data") as venue:
            host = venue.serve(folder)
            host.make("split", onto="pile-Stock", count=3)
            venue.guest("South"), venue.guest("West")
            save_rows(folder, [*BUILDER_ROWS, "Ogre,Ware,9"])
            host.wait_for_log("1 card added")
            table = venue.room.table
            assert [owned(table, seat) for seat in range(3)] == [deck] * 3
            assert (len(table["made-1"]), len(table["pile-Stock"])) == (3, 14)


def test_a_supply_keeps_its_place_and_its_tokens_when_they_are_renamed(venue, tmp_path):
    folder = project(tmp_path / "deck", BOX_ROWS, BOX)
    host = venue.serve(folder)
    host.make("many", do="place", cards=[COINS] * 3, onto="table")
    host.make("move_pile", onto=COINS, to="table", mm=[70, 80])
    save_rows(folder, [row.replace("Coin", "Groat") for row in BOX_ROWS])
    host.wait_for_log("edited")
    supply = host.scene["stacks"]["pile-Bank/Deck:Groat"]
    assert (supply["placement"]["at"], len(supply["cards"])) == ([70, 80], 1)
    assert host.labels("table") == ["Groat"] * 3


def test_a_card_on_a_card_is_a_pile_until_one_is_left(box):
    table = Table(box(), 1)
    first, second = table["hand0"]
    table.apply(0, many("place", [first], points=[["area1", 30, -5]]))
    table.apply(0, many("place", [second], onto=first))
    assert names(table["made-1"]) == [first.name, second.name]
    table.apply(1, many("place", stacks=["made-1"], points=[["table", 100, 50]]))
    table.apply(1, Move("turn_pile", onto="made-1"))
    assert table["made-1"].cards == (second.down, first.down)
    table.apply(1, Move("draw", onto="made-1"))
    assert "made-1" not in table
    assert (table["table"].cards, table.vars_of(second)["mm"]) == ((second.down,), (100, 50))
    table.undo()
    assert (len(table["made-1"]), len(table["table"])) == (2, 0)


def test_a_pile_is_sorted_cut_split_and_named(box):
    table = Table(box(), 1)
    table.apply(0, Move("sort", onto="draw", by="cost"))
    ordered = names(table["draw"])
    assert ordered == sorted(ordered, reverse=True)
    table.apply(0, Move("cut", onto="draw"))
    assert names(table["draw"]) in [ordered[n:] + ordered[:n] for n in (1, 2)]
    table.apply(0, Move("split", onto="draw", count=2))
    table.apply(0, Move("rename", onto="made-1", name="{seat} Loot"))
    table.apply(0, Move("draw", onto="made-1", count=2))
    said = table.game.narrate(table.events[-1], ["Ann", "Bo"])
    assert (said, len(table["made-1"])) == ("Ann drew 2 cards from the {seat} Loot pile", 0)


def test_a_selection_is_one_move_and_is_refused_whole(box):
    table = Table(box(), 1)
    hand = table["hand0"].cards
    with pytest.raises(Refusal):
        table.apply(0, many("place", [*hand, table["hand1"].top], onto="table"))
    assert table["hand0"].cards == hand
    table.apply(0, many("place", hand, onto="table", tidy=True))
    assert len({table.vars_of(card)["mm"] for card in hand}) == 2
    table.apply(0, many("rotate", hand, steps=1))
    table.apply(0, many("flip", hand))
    assert [(c.face_down, table.vars_of(c)["angle"]) for c in table["table"]] == [(True, 90)] * 2
    table.apply(0, many("place", hand, onto="hand1"))
    table.undo()
    assert (len(table.steps), len(table["table"]), len(table["hand1"])) == (3, 2, 2)


def test_a_supply_never_runs_out_and_a_board_stays_put(box):
    table = Table(box(), 1)
    table.apply(0, many("place", [COINS] * 3, onto="table"))
    assert (names(table["table"]), len(table[COINS])) == (["Coin"] * 3, 1)
    table.apply(0, Move("discard", table["table"].top))
    assert (len(table["table"]), len(table[COINS]), len(table["discard"])) == (2, 1, 0)
    slide = Move("move_pile", onto="board-1", to="table", mm=[9, 9])
    into_supply = Move("place", table["hand0"].top, COINS)
    for move in slide, into_supply, Move("place", table["board-1"].top, "hand0"):
        with pytest.raises(Refusal):
            table.apply(0, move)
    table.apply(0, Move("lock", onto="board-1", locked=False))
    table.apply(0, slide)
    assert table.game.placement(table["board-1"]).at == (9, 9)


def test_bags_and_dice_give_every_outcome(box):
    table, drawn, faces, numbers = Table(box(), 1), set(), set(), set()
    for _ in range(60):
        table.apply(0, Move("place", onto="table", source="pile-Pouch"))
        drawn.add((table["table"].top.name, table["table"].top.face_down))
        table.apply(0, Move("place", table["table"].top, "pile-Pouch"))
        for die in "die-1", "die-2":
            table.apply(0, Move("roll_die", onto=die))
        faces.add(table["die-1"].top.name)
        numbers.add(table["die-2"].vars["value"])
    assert drawn == {(f"Spell {n}", False) for n in range(3)}
    assert (faces, numbers) == ({"Sun", "Moon"}, set(range(1, 9)))
    table.apply(1, Move("press", name="Dawn"))
    assert table["counter-1"].vars["value"] == 2
    assert [len(table[name]) for name in ("table", "hand0", "hand1", "draw")] == [2, 3, 3, 1]


@pytest.mark.parametrize(("grid", "neighbours"), [("square", 4), ("hex", 6), ("hex-flat", 6)])
def test_a_grid_has_its_cells_a_cell_apart(tmp_path, grid, neighbours):
    toml = f"[[table.boards]]\nsize = [200, 120]\ngrid = '{grid}'\ncell = 40\nplaces = [[0, 0]]"
    table = Table(find_game(str(project(tmp_path, toml=toml)))(), 1)
    corner, *cells = table.game.placement(table["board-1"]).snaps
    assert corner == (-100, -60)
    assert min(math.dist(*pair) for pair in combinations(cells, 2)) == pytest.approx(40, abs=0.1)
    around = [cell for cell in cells if 0 < math.hypot(*cell) < 41]
    assert (len(around), (40, 0) in around) == (neighbours, grid != "hex-flat")


PILE = "[[table.piles]]\nname = 'A'\n"
BUTTON = "[[table.buttons]]\nname = 'Go'\n"


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (PILE + "refill = 'B'", "no pile `B`"),
        (PILE + "refill = 'A'", "cannot be refilled"),
        (PILE + "row = 3\nbag = true", "both `row` and `bag`"),
        (PILE + "endless = true", "needs some cards"),
        (PILE + "cards = { 'Spel 1' = 2 }", "did you mean `Spell 1`"),
        (PILE + "at = [1]", "millimetres right and down"),
        (PILE + "at = [1, nan]", "millimetres right and down"),
        (PILE + "each_seat = true\n[[table.deal]]\nfrom = 'A'\nto = 'table'", "is shared"),
        (PILE + BUTTON + "steps = [\n'draw 1',\n'drow 5']", "`drow 5` is not a step"),
        (BUTTON + "steps = ['discard my hnad']", "did you mean `hand`"),
        (BUTTON + "steps = ['pass turn']", "turn_marker = true"),
        (BUTTON + "steps = ['add 1 to Scor']", "did you mean `Score`"),
        ("[[table.boards]]\nsize = [99, 99]\ngrid = 'round'", '"square", "hex"'),
        ("[[table.boards]]\nsize = [99, 99]\ngrid = 'hex'", "both `grid` and `cell`"),
        ("[[table.boards]]\nsize = [999, 999]\ngrid = 'hex'\ncell = 2", "over 2,500 cells"),
        ("[[table.dice]]\nwhere = { kind = 'Face' }", "chooses no card"),
        ("[[table.pieces]]\nat = [0, 0]\ncard = 'Pawn'", "no card `Pawn`"),
        ("[table.at]\ndrew = [0, 0]", "did you mean `draw`"),
    ],
)
def test_check_names_the_line_of_a_wrong_setting(tmp_path, toml, message):
    result = run("check", project(tmp_path, toml=toml))
    assert result.exit_code == 1
    assert message in result.output
    assert f"cardloom.toml:{len(toml.splitlines())}:" in result.output


COMMENTED = """\
# My game
[table]
seats = 2  # for now

# The best ones
[[table.piles]]
name = "Top"  # not final
where = { cost = [8, 9] }

[print]
# keep this
paper = "a4"
"""


@pytest.mark.parametrize("toml", [COMMENTED, "", "table = { piles = [{ name = 'Top' }] } # inline"])
def test_an_arranged_table_is_saved_as_the_opening_setup(venue, tmp_path, toml):
    folder = project(tmp_path / "deck", toml=toml)
    host, guest = venue.serve(folder), venue.guest("South")
    host.make("sort", onto="draw")
    host.make("place", onto="table", source="draw", mm=[-30, 20.5], face_up=True)
    host.make("rotate", "table", quarters=1)
    host.make("place", onto="area0", source="draw", mm=[5, 0])
    host.make("split", onto="draw", count=2)
    host.make("move_pile", onto="draw", to="table", mm=[-200, -80])
    host.make("add", onto="table", what="label", name='Say "hi"', mm=[0, 90])
    assert guest.refusal("setup") == "not_host"
    host.do("setup")
    host.make("add", onto="area0", what="counter", name="Life", mm=[80, 0])
    host.make("count", onto="made-3", by=20)
    host.do("setup")

    text = (folder / "cardloom.toml").read_text("utf-8")
    assert all(line[line.index("#") :] in text for line in toml.splitlines() if "#" in line)
    assert run("check", folder).exit_code == 0
    table = Table(find_game(str(folder))(), 7)
    game, (laid,) = table.game, table["table"]
    assert (laid.name, dict(table.vars_of(laid))) == ("Spell 0", {"mm": (-30, 20.5), "angle": 90})
    assert [card.face_down for seat in (0, 1) for card in table["area", seat]] == [True, True]
    assert sorted(names(table["pile-Pile 1"])) == ["Spell 2", "Spell 3"]
    assert game.placement(table["draw"]).at == (-200, -80)
    assert game.item(table["label-1"]).label == 'Say "hi"'
    assert [game.placement(stack).value for stack in table.group("counter")] == [20, 20]


def test_the_canary_stays_hidden_in_piles_bags_selections_and_drags(venue, tmp_path):
    start = "[[table.piles]]\nname = 'Start'\nwhere = { kind = 'Start' }\nshuffle = false\n"
    toml = BOX.replace("[[table.deal]]", f"{start}[[table.deal]]\nfrom = 'Start'\n[[table.deal]]")
    rows = ["Plain,Start,0", "CANARY,Start,1", *BOX_ROWS]
    host = venue.serve(project(tmp_path / "deck", rows, toml))
    holder, spectator = venue.guest("South"), venue.spectator()

    def cards(stack):
        count = len(holder.catch_up().labels(stack))
        return [{"stack": stack, "index": index} for index in range(count)]

    for index in range(3):
        holder.send(type="pointer", pointer={"seat": 1, "at": [0, 0], "holds": [["hand1", index]]})
    holder.make("sort", onto="hand1", by="name")
    holder.make("many", do="place", cards=cards("hand1"), onto="table", face_up=False, tidy=True)
    holder.make("many", do="rotate", cards=cards("table"), steps=1)
    for index in range(3):
        assert host.move("place", "table", index, onto=COINS)["reason"].startswith("Only a face-up")
    holder.make("many", do="gather", cards=cards("table"))
    for kind in "cut", "spread", "sort", "shuffle", "rotate_pile":
        host.make(kind, onto="made-1", steps=1)
    host.make("rename", onto="made-1", name="Heap")
    host.make("move_pile", onto="made-1", to="pile-Pouch")
    holder.make("look", onto="pile-Pouch")
    holder.make("draw", onto="pile-Pouch", count=6)
    assert "CANARY" in holder.labels("hand1")
    for other in host, spectator:
        other.catch_up().reconnect()
        assert "CANARY" not in json.dumps(other.heard)
    assert [each["pointer"]["holds"] for each in host.got("pointer")] == [[["hand1", 2]]] * 3


def test_of_two_who_grab_one_piece_one_gets_it(venue, tmp_path):
    host, guest = venue.serve(project(tmp_path / "deck")), venue.guest("South")
    host.make("place", "hand0", onto="table")
    host.make("split", onto="draw", count=2)
    for args in {"cards": [{"stack": "table", "index": 0}]}, {"stacks": ["made-1"]}:
        players = host.catch_up(), guest.catch_up()
        for seat, player in enumerate(players):
            move = {"kind": "many", "onto": f"hand{seat}", "args": {"do": "place", **args}}
            player.start("move", move=move)
        answers = [player.until("done", "refused").get("code", "") for player in players]
        assert sorted(answers) == ["", "stale"]
    assert sorted(names(*venue.room.table.stacks)) == [f"Spell {n}" for n in range(10)]


def test_chat_is_one_line_of_text(venue, tmp_path):
    host, guest = venue.serve(project(tmp_path / "deck")), venue.guest("South")
    guest.do("chat", text="<i>{seat}</i>\n\u202ehi")
    assert host.catch_up().log[-1] == "South: “<i>{seat}</i> hi”"
    assert [guest.refusal("chat", text=text) for text in (" ", "a" * 301)] == ["empty", "too_long"]


KINDS = [kind for kind in FreeTable.open_kinds if kind != "declare_winner"]
WORDS = "place flip rotate gather discard label bag die pile counter cost Dawn".split()
TRIES = st.tuples(
    st.sampled_from([*KINDS, *["many", "place", "split", "move_pile"] * 4]),
    st.lists(st.integers(0, 99), min_size=4, max_size=4),
    st.sampled_from([*WORDS, "End turn"]),
    st.sampled_from([None, 1, 2, -1, "x", [3, 4], [["table", 1, 2]], [[1, 2, 3]], [9e9, 0]]),
    st.sampled_from(["count", "by", "steps", "mm", "points", "index", "cards", "sides", "to"]),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.booleans(), st.lists(TRIES, min_size=40, max_size=80))
def test_no_new_move_loses_or_doubles_a_piece_or_fails_to_replay(builder, box, boxed, tries):
    entry = box if boxed else builder
    table = Table(entry(), 1)
    for kind, (a, b, c, d), word, odd, odd_name in tries:
        cards = [card for stack in table.stacks for card in stack]
        card, other = cards[a % len(cards)], cards[b % len(cards)]
        onto, to = (table.stacks[-n % len(table.stacks)].name for n in (c, d))
        args = {"do": word, "what": word, "name": word, "to": to, "cards": [card]}
        args |= {"stacks": [to] * (a % 2), odd_name: odd}
        try:
            table.apply(d % 2, Move(kind, card, onto if b % 4 else other, **args))
        except Refusal:
            continue
        lying = Counter(card.key for stack in table.stacks for card in stack)
        assert lying == Counter(card.key for card in table.game.full_deck(table))
        view = table.view(0)
        assert all(table.game.stack_style(view, stack) for stack in view.stacks.values())
        table.game.tray(view, "ABC"), [table.game.narrate(each, "ABC") for each in view.events[-3:]]
    assert Table.load(table.save(), entry).save() == table.save()
