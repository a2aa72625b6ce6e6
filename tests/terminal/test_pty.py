"""The real command in a pseudo-terminal, read through a terminal emulator."""

import os
import re
import signal
import sys
import time

import pytest

from cardloom.bots import hint
from cardloom.catalog import find_bot, find_game
from cardloom.cli.autosave import Autosave
from cardloom.games.durak import Durak
from cardloom.games.golf import Golf
from cardloom.table import Table
from cardloom.terminal.match import Match
from cardloom.terminal.turn import Turn
from tests.support import run, write
from tests.terminal.games import DUEL, HOSTILE
from tests.terminal.test_pipes import DEALS

termios = pytest.importorskip("termios")
pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")

RIGHT, END = "\x1b[C", "\x1b[F"


class Terminal:
    def __init__(self, *arguments, **environment):
        self.screen, self.output = pyte.Screen(80, 24), ""
        self._stream = pyte.Stream(self.screen)
        usual = {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", "NO_COLOR": ""}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "cardloom", "play", "--terminal", *map(str, arguments)],
            env=os.environ | usual | environment,
            dimensions=(24, 80),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def press(self, keys, until):
        self.child.send(keys)
        return self.wait(until)

    def wait(self, words):
        deadline = time.monotonic() + 120
        while self._read(0.02) or words not in self.text or self._is_drawing():
            assert time.monotonic() < deadline, f"no `{words}` in:\n{self.text}"
        return self.text

    def _is_drawing(self):
        """A frame may arrive in parts. Its last step puts the cursor back in the corner."""
        is_full_screen = self.output.rfind("\x1b[?1049h") > self.output.rfind("\x1b[?1049l")
        return is_full_screen and (self.screen.cursor.x, self.screen.cursor.y) != (0, 0)

    def _read(self, seconds):
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.output += data
        self._stream.feed(data)
        return True

    def finish(self):
        """The exit code, once the terminal is seen to be as it was."""
        self.child.expect(pexpect.EOF, timeout=120)
        self.output += self.child.before
        modes = termios.tcgetattr(self.child.child_fd)[3]
        assert modes & termios.ECHO
        assert modes & termios.ICANON
        assert self.output.count("\x1b[?1049h") == self.output.count("\x1b[?1049l")
        assert self.output.rfind("\x1b[?25l") <= self.output.rfind("\x1b[?25h")
        assert "Traceback" not in self.output
        self.child.close()
        return self.child.exitstatus


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLOOM_DATA", str(tmp_path / "data"))
    started = []
    yield lambda *arguments, **given: started.append(Terminal(*arguments, **given)) or started[-1]
    for each in started:
        each.child.close(force=True)


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("durak", "human,careful", {}),
        ("durak", "cheap,human,careful,cheap,random,cheap", {"transfer": "on"}),
        (DUEL, "human,random", {}),
    ],
    ids=["durak", "six-seats", "duel"],
)
def test_a_whole_game_of_typed_lines(terminal, game, players, options):
    entry, names = find_game(game), players.split(",")
    seated = [None if name == "human" else find_bot(name, entry.rules) for name in names]
    match, lines = Match(Table(entry(seats=len(names), **options), "7"), seated), []
    while (seat := match.due()) is not None:
        if seat in match.bots:
            match.move(seat, match.bot_move(seat))
        else:
            turn = Turn(match, seat)
            lines.append(turn.choices.all[0].code)
            assert turn.answer(lines[-1]).changed
    flags = [f"--option={key}={value}" for key, value in options.items()]
    playing = terminal(game, "--seed", 7, "--players", players, "--lines", *flags)
    playing.wait(match.game.title)
    playing.child.send("".join(f"{line}\r" for line in lines) + " ")
    assert playing.finish() == 0
    assert playing.output.endswith("".join(f"{line}\r\n" for line in match.ending()))
    assert match.table.result


def test_a_whole_game_with_the_enter_key(terminal):
    playing = terminal("durak", "--seed", "cardloom")
    playing.wait("Attack with")
    while playing.child.isalive() and "Seed: cardloom" not in playing.output:
        playing.press("\r", until="")
    assert playing.finish() == 0
    assert re.search("(You won|You lost|A draw)\r\n", playing.output)


def test_a_whole_game_of_freecell_pasted_with_windows_line_ends(terminal):
    playing = terminal("freecell", "--seed", 1, "--option", "autoplay=off")
    playing.wait("Deal 1")
    first, *rest = DEALS[0]["moves"].split()
    playing.press(f"{first}\r", until="Move 2")
    playing.child.send("\x1b[200~" + "".join(f"{move}\r\n" for move in rest) + "\x1b[201~")
    assert playing.finish() == 0
    assert playing.output.endswith("Seed: 1\r\nYou won\r\n")


def test_keys_walk_hint_undo_and_help(terminal):
    playing = terminal("durak", "--seed", "cardloom")
    playing.wait("Attack with the 9 of spades")
    playing.press(RIGHT, until="Attack with the 6 of spades")
    playing.press(END, until="Attack with the queen of clubs")
    playing.press("\t ", until="Attack with the ace of clubs")
    assert playing.screen.buffer[17][15].bg != playing.screen.buffer[17][3].bg
    playing.press("2\r", until="There is no queen on the table.")
    playing.press("u", until="Undone.")
    hinted = hint(Table(Durak(), "cardloom"), 0)
    playing.press("h", until=f"Hint: Attack with the {hinted.card}")
    playing.press("?", until="Get rid of your cards")
    playing.press("\x1b", until="You are attacking")
    playing.press("r", until="Resign, and be the fool? (y/n)")
    playing.child.send("y")
    assert playing.finish() == 0
    assert playing.output.endswith("You lost\r\n")


def test_a_card_with_several_targets_takes_a_second_choice(terminal):
    playing = terminal("freecell", "--seed", 1)
    playing.wait("6 of spades: 4 moves")
    playing.press("\r" + RIGHT, until="Move 6 of spades to cell 2")
    assert playing.press("\r", until="Move 2").splitlines()[4][15:17] == "6♠"


def test_people_at_one_keyboard_never_see_each_others_hands(terminal):
    playing = terminal("durak", "--seed", "cardloom", "--players", "human,human")
    assert "♣" not in playing.wait("Player 1, press Enter")
    assert "Q♣" in playing.press("\r", until="Attack with")
    assert "♣" not in playing.press("\r", until="Player 2, press Enter")
    assert "9♣" not in playing.output
    second = playing.press("\r", until="Beat the 9 of spades")
    assert ("9♣" in second, "Q♣" in second) == (True, False)


def test_a_plain_transcript_is_cleared_between_people(terminal):
    playing = terminal("durak", "--seed", "cardloom", "--players", "human,human", "--plain")
    playing.wait("Player 1, press Enter")
    assert "Q♣" in playing.press("\r", until="Hand:")
    assert "Hand:" not in playing.press("1\r", until="Player 2, press Enter")
    playing.child.sendeof()
    assert playing.finish() == 0


def test_an_unfinished_game_goes_on_where_it_stopped(terminal, tmp_path):
    first = terminal("durak", "--seed", "cardloom")
    first.wait("Attack with")
    first.press("1\r", until="Attack with the ace of clubs")
    first.child.kill(signal.SIGKILL)
    assert "Going on" not in run("play", "durak", "--terminal").stdout

    again = terminal("durak")
    assert "9♠" in again.wait("Going on with your last game").splitlines()[10]
    again.press("u", until="Undone.")
    again.press(":new\r", until="deal another? (y/n)")
    again.press("y", until="A new deal.")
    [kept] = (tmp_path / "data").iterdir()
    assert Table.load(kept.read_bytes(), Durak).seed != "cardloom"
    again.child.send("ry")
    assert again.finish() == 0
    assert not kept.exists()


def test_play_goes_on_when_a_game_cannot_be_resumed_or_kept(terminal, tmp_path):
    folder = tmp_path / "kept"
    Autosave(folder, find_game("golf"), Golf(), ["human"]).keep(Table(Golf()))
    [kept] = folder.iterdir()
    kept.write_bytes(kept.read_bytes()[:99])
    playing = terminal("golf", "--plain", "--data", folder)
    playing.wait("cannot go on")
    kept.unlink()
    kept.mkdir()
    playing.child.send("s\rq\r")
    assert playing.finish() == 0
    assert "cannot keep the game" in playing.output


def test_a_resize_redraws(terminal):
    playing = terminal("durak", "--seed", "cardloom")
    playing.wait("Attack with")
    playing.screen.resize(30, 100)
    playing.child.setwinsize(30, 100)
    lines = playing.wait(" " * 50 + "Trump").splitlines()
    assert lines[2].endswith("Heap 0  ")
    assert lines[29].startswith(" Attack with")


def test_no_color(terminal):
    playing = terminal("durak", "--seed", "cardloom", NO_COLOR="1")
    playing.wait("Attack with")
    cells = [cell for row in playing.screen.buffer.values() for cell in row.values()]
    assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}
    assert playing.screen.buffer[19][3].reverse


def test_wide_and_hostile_text_then_a_fault(terminal, tmp_path):
    playing = terminal(write(tmp_path, {"hostile.py": HOSTILE}) / "hostile.py")
    assert "Title\ufffd[2J" in playing.wait("火の玉")
    left = playing.screen.display[1].index("┌")
    assert "".join(playing.screen.buffer[row][left + 12].data for row in range(1, 8)) == "┐│││││┘"
    playing.press("i", until="Burn\ufffd[31m all")
    playing.child.send(" 2\r")
    assert playing.finish() == 1
    assert "a fault in the rules" in playing.output.rpartition("\x1b[?1049l")[2]


@pytest.mark.parametrize(("way", "code"), [("q", 0), ("\x04", 0), ("\x03", 130), (None, 143)])
def test_every_exit_restores_the_terminal(terminal, way, code):
    playing = terminal("klondike")
    playing.wait("Stock")
    if way:
        playing.child.send(way)
    else:
        playing.child.kill(signal.SIGTERM)
    assert playing.finish() == code
