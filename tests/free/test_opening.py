"""How a table opens where the settings say nothing, and what saving an arranged one keeps."""

import pytest

from cardloom.catalog import find_game
from cardloom.table import Move, Table
from tests.free.projects import BUILDER, BUILDER_ROWS, SPELLS, project
from tests.support import run


@pytest.fixture
def meadow(tmp_path):
    """A board, bees, tiles and cards, with no settings."""
    assert run("new", tmp_path / "box", "--template", "boxed-game").exit_code == 0
    (tmp_path / "box/cardloom.toml").unlink()
    return tmp_path / "box"


def opened(folder, toml=None):
    if toml is not None:
        (folder / "cardloom.toml").write_text(toml, "utf-8")
    return Table(find_game(str(folder))(), 1)


def in_sight(table):
    return {s.name: len(s) for s in table.stacks if s and not s.top.face_down and not s.private}


@pytest.mark.parametrize("toml", [None, "[[table.deal]]\ncount = 2"])
def test_boards_and_tokens_lie_face_up_unless_set(meadow, toml):
    table = opened(meadow, toml)
    bees = {f"pile-Bee/{card.key}": 5 for card in table.game.cards if card.printed.deck == "Bee"}
    assert in_sight(table) == {"board-1": 1, **bees}
    assert table.game.placement(table["board-1"]).locked
    assert table["draw-Tile"].top.face_down
    assert table.game.placement(table["draw-Bee"]) is None


def test_each_of_several_boards_is_laid_out(meadow):
    lines = (meadow / "Boards.csv").read_text("utf-8").splitlines()
    (meadow / "Boards.csv").write_text("\n".join([*lines, f"Far {lines[1]}"]), "utf-8")
    table = opened(meadow)
    assert [len(stack) for stack in table.group("board")] == [1, 1]
    assert table.game.placement(table["draw-Board"]) is None
    (meadow / "cardloom.toml").write_text("[[table.boards]]\ndeck = 'Board'", "utf-8")
    assert "a board is one card, but this chooses 2" in run("check", meadow).output


@pytest.mark.parametrize(
    "toml", ["[[table.deal]]\ndeck = 'Bee'", "[table.at]\ndraw-Bee = [0, 300]"]
)
def test_tokens_that_a_setting_counts_on_are_shuffled(meadow, toml):
    table = opened(meadow, toml)
    assert (in_sight(table), table["draw-Bee"].top.face_down) == ({"board-1": 1}, True)


def test_a_token_is_not_discarded_into_a_deck_of_cards(meadow):
    table = opened(
        meadow,
        "[[table.piles]]\nname = 'Deck'\ndeck = 'Order'\neach_seat = true\nrefill = 'Used'\n"
        "[[table.piles]]\nname = 'Used'\neach_seat = true\n"
        "[[table.buttons]]\nname = 'End'\nsteps = ['discard hand']",
    )
    before = in_sight(table)
    for pile in "pile-Deck0", "pile-Bee/Bee:Blue bee", "draw-Tile":
        table.apply(0, Move("draw", onto=pile))
    table.apply(0, Move("press", name="End"))
    assert in_sight(table) == {**before, "pile-Used0": 1, "discard-Tile": 1}


def test_a_pile_for_each_card_has_as_many_as_are_listed(tmp_path):
    toml = "[[table.piles]]\nname = 'A'\neach_card = true\ncards = { 'Spell 1' = 5, 'Spell 2' = 2 }"
    assert [*in_sight(opened(project(tmp_path, toml=toml))).values()] == [5, 2]


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[[table.piles]]\nname = 'A'\nwhere = { kind = 'Spel' }", "chooses no card"),
        ("[[table.deal]]\nwhere = { cost = 10 }", "chooses no card"),
        (
            "[[table.piles]]\nname = 'A'\ndeck = 'Deck'\n"
            "[[table.piles]]\nname = 'B'\nwhere = { cost = 1 }",
            "earlier piles take all",
        ),
        ("[[table.boards]]\nsize = [99, 99]\nplaces = [[5, 5],\n[-20, 5]]", "off the board"),
        ("[[table.boards]]\nsize = [99, 99]\ngrid = 'hex'\ncell = 200", "no cell fits"),
    ],
)
def test_a_setting_with_no_effect_is_warned_of_and_still_plays(tmp_path, toml, message):
    result = run("check", project(tmp_path, toml=toml))
    assert (result.exit_code, result.output.count("F012")) == (0, 1)
    assert message in result.output
    assert f"cardloom.toml:{len(toml.splitlines())}:" in result.output
    assert sum(map(len, opened(tmp_path).stacks)) == len(SPELLS)


def test_a_saved_setup_keeps_the_defaults_with_locks_and_counters(venue, meadow):
    host = venue.serve(meadow)
    before = in_sight(venue.room.table)
    host.make("lock", onto="board-1", locked=False)
    host.make("move_pile", onto="board-1", to="table", mm=[40, 10])
    host.make("add", onto="table", what="die", mm=[0, 200])
    host.make("lock", onto="made-1", locked=True)
    host.make("score", name="Life", by=20)
    for _ in range(2):
        host.do("setup")
    table = opened(meadow)
    board, die = (table.game.placement(table[name]) for name in ("board-1", "die-1"))
    assert (in_sight(table), board.at, board.locked, die.locked) == (before, (40, 10), False, True)
    assert table.vars_of(1)["counters"] == {"Score": 0, "Life": 20}


def test_a_discard_pile_is_saved_face_down(venue, tmp_path):
    host = venue.serve(folder := project(tmp_path / "deck", BUILDER_ROWS, BUILDER))
    host.make("discard", "hand0")
    host.make("turn_pile", onto="pile-Discard0")
    assert "the cards in the Market row" in host.do("setup")["unsaved"]
    assert opened(folder)["pile-Discard1"].top.face_down


def test_saving_a_setup_says_what_it_leaves_out(venue, tmp_path):
    host = venue.serve(project(tmp_path / "deck", SPELLS[:1], ""))
    assert not host.do("setup").get("unsaved")
    host.make("place", onto="table", source="draw", mm=[0, 0])
    host.make("mark", "table", name="Wounds", by=1)
    assert host.do("setup")["unsaved"] == ["counters on cards"]
    host.make("discard", "table")
    assert host.do("setup")["unsaved"] == ["the cards in the discard pile"]
    host.make("place", "discard", onto="area1")
    assert host.do("setup")["unsaved"] == ["what lies at the other seats"]
    host.make("place", "area1", onto="hand0")
    host.do("setup")
    assert host.log[-1] == "The setup leaves out the cards in hands"


@pytest.mark.parametrize("seats", range(2, 9))
def test_the_viewers_seat_is_right_below_the_middle(tmp_path, seats):
    surface = find_game(str(project(tmp_path)))(seats=seats).surface()
    (x, y), mat, middle = surface.seats[0], surface.mat, surface.middle
    assert x + mat[0] + mat[2] / 2 == pytest.approx(middle[0] + middle[2] / 2, abs=1)
    assert y > middle[1] + middle[3]
    assert len(set(surface.seats)) == seats


def test_a_guest_moves_a_thousand_pieces_as_one(venue, tmp_path):
    toml = "[[table.piles]]\nname = 'All'\ncards = { 'Spell 0' = 1000 }"
    venue.serve(project(tmp_path / "deck", toml=toml))
    guest, points = venue.guest("South"), [["table", n - 1999.5, -999.5] for n in range(1000)]
    guest.make("many", do="place", cards=["pile-All"] * 1000, points=points)
    assert len(guest.labels("table")) == 1000
