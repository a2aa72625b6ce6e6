import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardloom
from cardloom.terminal.turn import Turn
from tests.support import run, write
from tests.terminal.games import DUEL, HOSTILE, match_of

DEALS = json.loads((Path(__file__).parents[1] / "conformance/freecell.json").read_bytes())["deals"]


def played(arguments, *lines):
    result = run("play", "--terminal", *arguments, stdin="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()


def freecell(deal):
    return ["freecell", "--seed", deal["deal"], "--option", "autoplay=off"]


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal["deal"])
def test_freecell_takes_the_standard_notation(deal):
    assert played(freecell(deal), *deal["moves"].split())[-2:] == [
        f"Seed: {deal['deal']}",
        "You won",
    ]


def test_bad_lines_get_a_reason_and_play_goes_on():
    bad = {
        "12": "That cannot go there.",
        "ah": "There is no card in cell 1.",
        "1": "Say which: 1a, 1b, 1c, 1d",
        "1 2 5": "That cannot be picked up.",
        "9z": "`9z` is not a move here; m lists them, ? helps.",
        "undo": "There is nothing to undo.",
    }
    lines = played(freecell(DEALS[0]), *bad, "", "x" * 9999, *DEALS[0]["moves"].split())
    assert {line: lines[lines.index(f"> {line}") + 1] for line in bad} == bad
    assert lines[-1] == "You won"


@given(st.text("0123456789²٣ .#abdhipstx-\x00\x1b", max_size=7), st.sampled_from(["durak", "golf"]))
def test_any_line_is_played_or_changes_nothing(line, game):
    match = match_of(game)
    reply = Turn(match, match.due()).answer(line)
    assert match.table.move_count == reply.changed
    assert reply.changed or reply.message or reply.page or not line.strip()


def test_duraks_transcript():
    assert played(["durak", "--seed", "cardloom", "--ascii"], "1", "2", "hint", "r")[8:] == [
        "> 1",
        "You attack with the 9 of spades",
        "Careful beats the 9 of spades with the ace of spades",
        "",
        "Trump D   Talon 24   Heap 0   Turn-up 10D   Careful: 5 cards",
        "You are attacking",
        "Table: 9S/AS",
        "Hand: 1:6S  2:QH  3:KD  4:AC  5:QC",
        prompt := "Your move: 4, d done, r resign, ? help, q quit",
        "> 2",
        "There is no queen on the table.",
        prompt,
        "> hint",
        "Hint: Attack with the ace of clubs (4)",
        prompt,
        "> r",
        "You resign",
        "You are the fool",
        "Seed: cardloom",
        "You lost",
    ]


def test_undo_takes_back_the_bots_answer_too_and_redo_restores_it():
    hands = [
        line for line in played(["durak", "--seed", "cardloom"], 1, "u", "y") if "Table" in line
    ]
    assert hands == ["Table: empty", "Table: 9♠/A♠"] * 2


def test_undoing_another_persons_move_needs_consent():
    arguments = ["durak", "--seed", "cardloom", "--players", "human,human"]
    lines = played(arguments, 1, 1, "u", "n", "u", "y")
    assert lines.count("Does everyone agree to undo? (y/n)") == 2
    assert lines.count("Undone.") == 1


def test_the_end_of_input_ends_play_and_bots_play_alone():
    assert played(["klondike"])[-1] == "Left unfinished"
    assert played(["golf", "--seed", 1, "--players", "random"])[-1] == "No moves left"
    assert played(["durak", "--seed", 1, "--players", "careful,random"])[-1] == "Careful won"


def test_a_custom_cards_full_text():
    shown = "\n".join(played([DUEL, "--seed", 1], "i"))
    card = match_of(DUEL).table["hand", 0].cards[0]
    assert f"1:{card.name} (cost {card['cost']}" in shown
    assert f"[1] {card.name}\n" in shown
    assert card["flavour"] in shown


def test_escape_codes_are_inert_and_a_fault_names_its_line(tmp_path):
    game = write(tmp_path, {"hostile.py": HOSTILE}) / "hostile.py"
    result = run("play", game, "--terminal", stdin="i\nm\n\x1b[2J\n1\nl\n1\n")
    assert "火の玉ドラゴン" in result.stdout
    assert not re.search("[\x07\x1b\x9b]", result.stdout)
    assert (result.exit_code, "hostile.py, line" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    "environment",
    [
        {"PYTHONIOENCODING": "cp1252"},
        pytest.param(
            {"LC_ALL": "C"}, marks=pytest.mark.skipif(os.name != "posix", reason="locale")
        ),
    ],
)
def test_other_encodings_get_ascii(environment):
    done = subprocess.run(
        [sys.executable, "-m", "cardloom", "play", "durak", "--terminal", "--seed", "cardloom"],
        input=b"\xff\x81\xe9\r\nr\r\n",
        capture_output=True,
        env=os.environ | environment,
        check=True,
    )
    assert "Hand: 1:9S  2:6S" in done.stdout.decode("ascii")
    assert done.stdout.splitlines()[-1] == b"You lost"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--terminal", "name a game"),
        ("durak --terminal --players human", "2 to 6 seats"),
        ("durak --terminal --players human,carful", "careful"),
        ("durak --terminal --option seats=3", "--players"),
        ("durak --terminal --option transfer=maybe", "on or off"),
        ("durak --terminal --port 8000", "for the browser"),
        ("durak --ascii", "needs --terminal"),
    ],
)
def test_misuse(arguments, complaint):
    result = run("play", *arguments.split())
    assert result.exit_code == 2
    assert complaint in result.stderr


def test_only_the_driver_touches_the_terminal():
    root, touching = Path(cardloom.__file__).parent, set()
    for package in ("terminal", "games", "bots", "table"):
        for file in (root / package).rglob("*.py"):
            nodes = ast.walk(ast.parse(file.read_bytes()))
            names = {getattr(n, part, "") for n in nodes for part in ("id", "attr", "module")}
            if names & {"print", "input", "stdin", "stdout", "stderr", "echo", "prompt_toolkit"}:
                touching.add(file.name)
    assert touching == {"driver.py"}
