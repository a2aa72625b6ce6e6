"""Questions through a pipe, on the drawn screen, and in a real terminal."""

import pytest

from cardloom.bots import RandomBot
from cardloom.table import Chance, Table
from cardloom.terminal import Display
from cardloom.terminal.keyboard import Keyboard
from cardloom.terminal.match import Match
from cardloom.terminal.turn import Turn
from tests.support import run
from tests.table import council
from tests.table.asking_games import Raid
from tests.table.council import Council
from tests.terminal.test_pty import RIGHT, terminal  # noqa: F401


def piped(*lines, players="human,random,random"):
    arguments = "play", council.__file__, "--terminal", "--players", players, "--seed", "1"
    return run(*arguments, stdin="\n".join(lines) + "\n").stdout


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["count"], "Knight: How many? (Pick 1): 2, 5, 10, ? help"),
        (["count", "5", "@3", "y"], "Got 5, 2, True"),
        (["count", "10", "nobody", "2"], "Got 10, nobody, False"),
        (["count", "7"], "`7` is no answer here; m lists them"),
        (["pile", "v"], "Got vault"),
        (["dig", "done"], "Pick 1 more first."),
        (["dig", "v, z1", "z2"], "Got 10 of clubs, jack of clubs, queen of clubs"),
        (["dig", "v z1", "v", "z2 done"], "Got jack of clubs, queen of clubs"),
        (["dig", "z2 v"], "(2 of 1 to 3 picked): z1:J♣, z2:Q♣ ✓1, z:K♣, v:10♣ ✓2"),
        (["swap", "1 2 3"], "That is too many; pick at most 2."),
        (["swap", "1 1"], "Name each only once."),
        (["swap", "1 done"], "That is too few; pick at least 2."),
        (["swap", "1", "undo", "2 3"], "Got swapped"),
        (["g1 @3"], "Knight (attack 2, health 2↓)"),
        (["end"], "Random 2: 9\nRandom 3: 7\nYou: 3\nSeed: 1\nYou lost"),
    ],
)
def test_through_a_pipe(lines, said):
    assert said in piped(*lines)


def test_picks_are_marked_and_the_cursor_stays(terminal):  # noqa: F811
    screen = terminal(council.__file__, "--players", "human,random")
    screen.wait("Got nothing")
    screen.press(":dig\r", "Dig for cards   (Pick 1 to 3, in order)")
    screen.press(f"{RIGHT}\r{RIGHT}{RIGHT}\r", "Q♣ ✓1")
    assert "10♣ ✓2" in screen.wait("Take back: 10 of clubs")
    screen.press("\r", "1 of 1 to 3 picked")
    screen.press("q", "Left unfinished")
    assert screen.finish() == 0
    again = terminal(council.__file__, "--players", "human,random")
    again.wait("Q♣ ✓1")
    again.press(":done\r", "Got queen of clubs")
    again.press(":bid\r", "Plot 0")
    # These words begin with the keys for quit and redo.
    again.press("quill0\ryew0\r", "2 of up to 3 picked")


def test_people_at_one_keyboard_each_finish_unseen(terminal):  # noqa: F811
    screen = terminal(council.__file__, "--players", "human,random,human")
    screen.wait("Player 1, press Enter")
    screen.press("\r", "Got nothing")
    screen.press(":bid\r", "Plot 0")
    screen.press("1\r", "1 of up to 3")
    assert "quill0" not in screen.press(":done\r", "Player 3, press Enter")
    assert "quill0" not in screen.press("\r", "Plot 2")
    assert "quill2" not in screen.press("1 2 3\r", "Player 1, press Enter")


@pytest.mark.parametrize("game", [Raid, Council])
def test_every_answer_has_a_code_and_shows_at_the_cursor(game):
    match, chance = Match(Table(game(seats=3), "1"), [None, None, RandomBot]), Chance("keys")
    asked = 0
    while (seat := match.due()) is not None and asked < 40:
        choices = Turn(match, seat).choices.all
        for choice in filter(lambda each: each.answer, choices):
            keyboard = Keyboard(match, seat, lines=False, code=choice.code)
            grid = keyboard.screen(Display(80, 24))
            cells = (grid[row, column] for row in range(1, 23) for column in range(80))
            assert any(paint == "pick" for _, paint in cells)
            assert choice.answer.text in grid.lines()[-1]
            asked += 1
        code = chance.choice([each.code for each in choices if each.move.kind != "end"])
        assert Turn(match, seat).answer(code).changed
    assert asked >= 40
