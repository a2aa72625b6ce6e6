from pathlib import Path

import pytest

from cardloom.games.durak.screen import screen
from cardloom.table import Card, Chance, Stack, Table
from cardloom.terminal import Display, lit_positions
from cardloom.terminal.card_text import key_cells
from cardloom.terminal.keyboard import Keyboard
from cardloom.terminal.match import Match
from cardloom.terminal.turn import Turn
from tests.durak.positions import position
from tests.terminal.games import DUEL, SMALL_GAMES, durak_holding, match_of

SCREENS = Path(__file__).parent / "screens"


@pytest.mark.parametrize("mode", ["unicode", "ascii"])
@pytest.mark.parametrize("count", [1, 6, 18, 20, 35])
def test_duraks_screen(count, mode):
    display = Display(ascii=mode == "ascii", names=["Careful", "you"])
    view = durak_holding(count).view(1)
    assert len(view["hand1"]) == count
    grid = screen(view, "The header", "The footer", display)
    expected = (SCREENS / f"durak-{count}-{mode}.txt").read_text("utf-8").splitlines()
    assert grid.lines() == [line.ljust(80) for line in expected]


MARKET = str(Path(__file__).parents[1] / "released" / "samples" / "market")


def test_only_playable_cards_keep_their_ink():
    table = durak_holding(6)
    assert lit_positions(table.view(1), "hand1") == [1, 2]
    grid = screen(table.view(1), "", "", Display(picked=[("hand1", 2)]))
    assert [grid[17, 3 + 4 * n][1] for n in range(4)] == ["quiet", "pick", "pick", "quiet"]
    assert [grid[19, 3 + 4 * n][1] for n in range(4)] == ["grey", "red", "pick", "grey"]
    waiting = screen(table.view(0), "", "", Display(names=["you", "Ann"]))
    assert waiting[19, 3][1] == "black"
    assert waiting.lines()[8].strip() == "Ann is defending"


def test_a_window_too_small_for_cards_gets_text():
    match = Match(durak_holding(6), [None, None])
    lines = match.screen(match.table.view(1), "", "", Display(50, 12)).lines()
    assert {"Table: 7♠/10♠  7♦/--", "Hand: 1:6♠  2:10♥  3:9♦  4:6♦  5:7♣  6:6♣"} <= {
        line.strip() for line in lines
    }


def test_a_column_of_nineteen_cards_fits():
    match = match_of("freecell")
    for n in (2, 3):
        match.table[f"column{n}"].move(match.table["column1"], 6)
    shown = "".join(match.screen(match.table.view(0), "", "", Display(ascii=True)).lines())
    assert [card for card in match.table["column1"] if card.key not in shown] == []


def test_key_cells_are_the_numbers_on_the_face():
    cards = {card.name: card for card in match_of(DUEL).game.cards}
    assert list(key_cells(cards["Dawn Crier"])) == ["cost", "attack", "health"]
    assert list(key_cells(cards["Moonbloom"])) == ["cost"]


@pytest.mark.parametrize(
    ("name", "seats", "options"),
    [
        *((name, 1, {}) for name in ("freecell", "golf", "spider")),
        ("klondike", 1, {"draw": 3}),
        *(("durak", seats, {"show_trump": True}) for seats in range(2, 7)),
        (DUEL, 2, {}),
        (f"{SMALL_GAMES}:Trader", 2, {}),
        (f"{SMALL_GAMES}:Draft", 4, {}),
    ],
    ids=lambda value: Path(str(value)).name,
)
def test_every_move_has_a_code_and_every_position_a_screen(name, seats, options):
    match, chance = match_of(name, seats, **options), Chance("moves")
    for _ in range(25):
        if (seat := match.due()) is None or not (turn := Turn(match, seat)).view.legal:
            break
        for choice in turn.choices.all:
            assert turn.choices.read(choice.code) is choice.move
        width, height = chance.choice([(80, 24), (80, 24), (20, 8), (61, 19), (130, 40)])
        lines = match.screen(turn.view, "", "", Display(width, height, ascii=True)).lines()
        assert [len(line) for line in lines] == [width] * height
        assert width < 80 or ":table" not in "".join(lines)
        code = chance.choice(turn.choices.all[: len(turn.view.legal)]).code
        assert turn.answer(code.upper()).changed
    assert match.table.move_count >= 5


@pytest.mark.parametrize(
    ("line", "kind"), [("1", "beat"), ("p 1", "transfer"), ("p1", "transfer"), ("s 1", "show")]
)
def test_duraks_transfers_have_their_own_letters(line, kind):
    table = position("7S 8C 9C", "7H 6C", show_trump=True)
    match = Match(table, [None, None])
    assert Turn(match, 0).answer("1").changed
    assert Turn(match, 1).answer(line).changed
    assert table.steps[-1].move.kind == kind


def test_a_bare_code_moves_one_card_and_a_count_moves_more():
    game = match_of("freecell", autoplay=False).game
    for line, moved in (("12", 1), ("1 2 2", 2)):
        table = Table(game, "1")
        table["column2"].clear()
        table["column1"].push(*map(Card.parse, ("9H", "8S")))
        assert Turn(Match(table, [None]), 0).answer(line).changed
        assert len(table["column2"]) == moved


@pytest.mark.parametrize(("seats", "height"), [(2, 24), (4, 24), (4, 12)])
def test_the_hand_shows_however_full_the_table_is(seats, height):
    match, chance = match_of(MARKET, seats), Chance("moves")
    for _ in range(30):
        view = match.table.view(seat := match.due())
        lines = Keyboard(match, seat, lines=False).screen(Display(80, height)).lines()
        shown = " ".join(" ".join(lines).split())
        for number, card in enumerate(view["hand", seat], 1):
            box = [(row, line.find(f"┌{number}─")) for row, line in enumerate(lines)]
            names = [lines[row + 1][column + 1 :][:4] for row, column in box if column >= 0]
            assert card.name[:4] in names or f" {number}:{card.name}" in shown, "\n".join(lines)
        assert ": empty" not in shown or not view["hand", seat] or ":table" not in shown
        assert height < 24 or ":table" not in shown
        match.move(seat, chance.choice(view.legal))


def test_a_new_stack_takes_no_letter_that_a_button_has():
    match = match_of(f"{SMALL_GAMES}:Trader", 2)
    [key] = [each.code for each in Turn(match, 0).choices.all if each.move.kind == "draw"]
    match.table.add_stack(Stack(f"{key}ump")).push(Card.parse("AS"))
    turn = Turn(match, 0)
    assert turn.choices.labels.of(f"{key}ump") != key
    assert turn.choices.read(key).kind == "draw"
