import gc
import json
import os
import shlex
import signal
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from cardloom.catalog import find_game
from cardloom.playtest.lab import Lab, Version
from cardloom.playtest.match import Matchup
from cardloom.playtest.running import run_locally
from cardloom.workers import Worker
from tests.playtest.planted import QUICKLY, TOSS, playtest, race
from tests.support import run, write

ALONE = partial(run_locally, jobs=1)


def test_results_depend_on_the_seed_alone():
    match = "durak", "--games", 20, "--players", "random,careful,cheap", "--option", "transfer=on"
    alone = playtest(*match, "--jobs", 1)
    assert playtest(*match, "--jobs", 2) == alone
    assert playtest(*match, "--jobs", 1, "--seed", 2)["moves"] != alone["moves"]
    assert [player["name"] for player in alone["players"]] == ["random", "careful", "cheap"]
    assert sum(player["losses"] for player in alone["players"]) + alone["draws"] == 20
    assert alone["players"][0]["losses"] > 12


def test_the_json_keeps_its_fields(planted):
    def fields(value, path=""):
        if isinstance(value, list):
            return {found for each in value for found in fields(each, path)}
        if isinstance(value, dict) and path.split(".")[-1] not in ("games", "options"):
            return {found for name in value for found in fields(value[name], f"{path}.{name}")}
        return {path}

    sample = json.loads((Path(__file__).parent / "playtest-1.json").read_text("utf-8"))
    versions = planted / "race.py", "--against", planted / "dragon.py"
    assert fields(sample) <= fields(playtest(*versions, "--games", 60, "--players", "random"))


def test_seats_rotate(toss):
    found = playtest(toss, "--games", 10, "--players", "random,search")
    assert [(seat["wins"], seat["losses"]) for seat in found["seats"]] == [(10, 0), (0, 10)]
    assert [player["wins"] for player in found["players"]] == [5, 5]


@pytest.mark.parametrize("flaw", ["stuck", "limit"])
def test_a_game_that_cannot_end_is_counted_apart(toss, flaw):
    found = playtest(toss, "--games", 8, "--option", f"flaw={flaw}", "--move-limit", 5)
    assert (found["unfinished"][flaw], found["draws"], len(found["examples"])) == (8, 0, 5)


def test_an_error_in_the_rules_spoils_only_its_own_game(toss):
    found = playtest(toss, "--games", 20, "--option", "flaw=error", code=1)
    assert 0 < found["unfinished"]["error"] == 20 - found["seats"][0]["wins"] < 20
    assert "toss.py, line 18, in play" in found["examples"][0]["error"]
    assert playtest(toss, "--games", 3, "--option", "flaw=exit", code=1)["games"] == 3


def test_an_endless_loop_spoils_only_its_own_game(toss):
    match = replace(Matchup.of(find_game(str(toss)), options={"flaw": "loop"}), move_seconds=1)
    lab = Lab([Version("toss.py", match)], 2, 0)
    lab.run(ALONE, lambda *_: None)
    errors = [example["error"] for example in lab.findings()["examples"]]
    assert len(errors) == 2
    assert all("in play" in error and "never ends" in error for error in errors)


@pytest.mark.parametrize("turns", ["table.next_turn()", "table.turn = None"])
def test_the_replay_command_meets_the_same_fault_at_the_table(tmp_path, browser, turns):
    fault = """if table.vars["moves"] == 3:
            raise ValueError(" ".join(map(str, table["played"])))
        """
    game = write(
        tmp_path / "my games", {"a.py": race().replace("table.next_turn()", fault + turns)}
    )
    example = playtest(game / "a.py", "--games", 2, *QUICKLY, code=1)["examples"][1]
    words = shlex.split(example["replay"], posix=sys.platform != "win32")
    command = [sys.executable, "-m", *(word.strip('"') for word in words), "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server, browser.new_page() as page:
        try:
            page.goto(server.stdout.readline())
            told = next(line for line in server.stderr if "ValueError" in line)
        finally:
            server.terminate()
    assert example["error"].splitlines()[0] in told
    in_terminal = run(*command[3:-1], "--terminal", stdin="")
    assert example["error"].splitlines()[0] in in_terminal.output


def test_a_solitaire_that_goes_nowhere_is_lost():
    found = playtest("klondike", "--games", 2, "--players", "random", "--jobs", 1)
    assert (found["players"][0]["losses"], found["examples"]) == (2, [])


def test_a_worker_that_dies_is_reported_with_its_exit_code(tmp_path):
    dying = f"import os\nif os.getpid() != {os.getpid()}:\n    os._exit(7)\n"
    result = run("playtest", write(tmp_path, {"game.py": dying + TOSS}), "--jobs", 2)
    assert result.exit_code == 2
    assert "a worker process died (exit code 7)" in result.stderr


def test_each_version_imports_its_own_neighbours(tmp_path):
    rules = "from numbers_here import EDGE\n" + TOSS.replace("Option(100)", "Option(EDGE)")
    for name, edge in (("new", 100), ("old", 0)):
        write(tmp_path / name, {"game.py": rules, "numbers_here.py": f"EDGE = {edge}"})
    found = playtest(tmp_path / "new", "--against", tmp_path / "old", "--games", 5, "--jobs", 2)
    assert (found["seats"][0]["wins"], found["against"]["seats"][0]["wins"]) == (5, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C there")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_the_games_that_finished(toss, jobs):
    command = [sys.executable, "-u", "-m", "cardloom", "playtest", toss, "--option", "edge=50"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    default = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    words = [*command, "--games", "1000000000", "--json", "--jobs", jobs]
    with subprocess.Popen(words, preexec_fn=default, **pipes) as process:  # noqa: PLW1509
        for _ in range(300):
            process.stderr.readline()
        process.send_signal(signal.SIGINT)
        printed, told = process.communicate()
    found = json.loads(printed)
    assert (process.returncode, "Traceback" in told) == (130, False)
    whole = playtest(toss, "--option", "edge=50", "--games", found["games"], "--skill-games", 0)
    assert found == whole


LOSES_CTRL_C = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)

class Finalized:
    def __del__(self):
        raise KeyboardInterrupt

once = [Finalized()]
"""


def test_a_ctrl_c_that_lands_in_a_finalizer_still_stops_the_run(tmp_path):
    rules = LOSES_CTRL_C + TOSS.replace('print("chatter")', "once.clear()")
    game = write(tmp_path, {"game.py": rules}) / "game.py"
    command = [sys.executable, "-m", "cardloom", "playtest", game, "--games", 10**9, *QUICKLY]
    done = subprocess.run(list(map(str, command)), capture_output=True, timeout=120, check=False)
    assert (done.returncode, b"Traceback" in done.stderr) == (130, False)


def memory_held(game):
    """After 100 games and after 500."""
    held = {}

    def measure(_, done, __):
        if done in (100, 500):
            gc.collect()
            held[done] = tracemalloc.get_traced_memory()[0]

    match = Matchup.of(find_game(str(game)), ["random"])
    tracemalloc.start()
    Lab([Version("race.py", match)], 500, 0).run(ALONE, measure)
    return held[100], held[500]


def test_memory_does_not_grow_with_the_games(planted):
    # In a process of its own, so that no other test's thread or cache is counted.
    with Worker() as worker:
        early, late = worker.call(memory_held, planted / "race.py")
    assert late - early < 400 * 50  # One record takes thousands of bytes.


def test_a_deck_with_no_rules_is_refused(tmp_path):
    run("new", tmp_path)
    result = run("playtest", tmp_path)
    assert (result.exit_code, "has no game.py" in result.stderr) == (2, True)


def test_the_summary(planted):
    lines = run("playtest", planted / "dragon.py", "--games", 300, *QUICKLY).stdout.splitlines()
    assert lines[0].startswith("Race: 300 games")
    assert next(line for line in lines if line.startswith("Dragon")).endswith("strong")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["golf", "--players", "random,random"], "Golf has 1 seat, not 2"),
        (["durak", "--players", "human,cheap"], "no bot `human`"),
        (["durak", "--option", "transfers=on"], "did you mean `transfer`"),
        (["durak", "--option", "seats=3"], "no option `seats`"),
        (["durak", "--games", 0], "--games"),
        (["durak", "-o", "Cards.csv"], ".html"),
        (["durak", "--against", "nowhere"], "`nowhere`"),
        (["durak", "--scheduler", "tcp://127.0.0.1:1", "--jobs", 2], "leave out --jobs"),
        (["durac"], "did you mean `durak`"),
    ],
)
def test_misuse(arguments, words):
    result = run("playtest", *arguments)
    assert (result.exit_code, words in result.stderr) == (2, True)
