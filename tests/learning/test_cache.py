import hashlib
import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import xlsxwriter

from cardloom.catalog import find_game
from cardloom.policies.cache import trained
from cardloom.policies.recipe import Recipe
from tests.learning.games import RULES, project
from tests.support import run, write


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLOOM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "policies"


def train(folder, seed="1", seats=2):
    """The policy, and whether it had to be trained."""
    calls = []
    recipe = Recipe.of(find_game(str(folder)), seats)
    return trained(recipe, seed, 0.005, progress=lambda *call: calls.append(call)), len(calls) > 1


def test_a_policy_is_kept_until_anything_that_it_depends_on_changes(tmp_path, cache):
    folder = project(tmp_path / "game")
    first, _ = train(folder)
    assert train(folder) == (first, False)
    assert train(folder, seed="2")[1]
    assert train(folder, seats=3)[1]
    assert train(project(folder, range(2, 14)))[1]
    assert train(write(project(folder), {"game.py": RULES + "    title = 'Other'\n"}))[1]
    assert train(write(project(folder), {"tactics.py": ""}))[1]
    (folder / "tactics.py").unlink()
    assert train(folder) == (first, False)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
        lambda data: hashlib.sha256(b"[]").digest() + b"[]",
        lambda data: (Path(__file__).parent / "samples" / "highest-v1.policy").read_bytes(),
    ],
)
def test_a_damaged_or_outdated_policy_is_trained_again(tmp_path, cache, spoil):
    folder = project(tmp_path / "game")
    first, _ = train(folder)
    (file,) = cache.iterdir()
    file.write_bytes(spoil(file.read_bytes()))
    assert train(folder) == (first, True)
    assert file.read_bytes() == first.to_bytes()


def test_a_cache_that_cannot_be_written_stops_nothing(tmp_path, cache):
    write(cache.parent, {"policies": "a file"})
    assert train(project(tmp_path / "game"))[1]


def playtest(folder, *flags):
    result = run("playtest", folder, "--skill-games", 0, "--json", *flags)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_game_that_names_no_opponent_is_played_by_learners_whatever_the_cache(tmp_path, cache):
    folder = project(tmp_path / "game")
    found = playtest(folder, "--games", 15, "--jobs", 1)
    assert [player["name"] for player in found["players"]] == ["learner", "learner"]
    assert any(cache.iterdir())
    assert playtest(folder, "--games", 15, "--jobs", 2) == found


def test_a_learner_beats_random_play_in_a_playtest(tmp_path, cache):
    players = "learner:7:6%,random"
    found = playtest(project(tmp_path / "game"), "--games", 300, "--players", players, "--jobs", 2)
    assert found["players"][0]["won"]["low"] > 0.62


def test_the_replay_command_seats_the_same_learners(tmp_path, cache):
    failing = (
        "    def result(self, table):\n        assert not table['played', 1], self.powers(table)\n"
    )
    folder = write(project(tmp_path / "game"), {"game.py": RULES + failing})
    found = json.loads(run("playtest", folder, "--games", 5, "--seed", "a,b", "--json").stdout)
    example = found["examples"][0]
    replayed = run(*shlex.split(example["replay"].replace("\\", "/"))[1:], "--terminal", stdin="")
    assert example["error"].splitlines()[0] in replayed.output


def test_only_a_learner_loads_numpy(tmp_path, monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    folder = project(tmp_path / "game")
    (folder / "Cards.csv").unlink()
    with xlsxwriter.Workbook(folder / "Cards.xlsx") as book:
        sheet = book.add_worksheet("Cards")
        for row, cells in enumerate([("name", "power"), *((f"C{n}", n) for n in range(6))]):
            sheet.write_row(row, 0, cells)

    def loads_numpy(*arguments):
        command = [sys.executable, "-X", "importtime", "-m", "cardloom", *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
        return " numpy._core" in done.stderr

    assert not loads_numpy("build")
    assert not loads_numpy("playtest", "--games", "2", "--players", "search")
    assert loads_numpy("playtest", "--games", "2")
