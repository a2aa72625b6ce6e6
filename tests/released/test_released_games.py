"""The first release, commit 410bbcb, wrote `samples/recorded`. Never write those files again."""

import json

import pytest

from cardloom.table import Table
from tests.released.playing import GAMES, HEARTS, MARKET, SAMPLES, loader, outcome, played
from tests.support import run


def recorded(name):
    return (SAMPLES / "recorded" / f"{name}.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_same_deal_legal_moves_and_result(name):
    assert [outcome(name, seed) for seed in (1, 2)] == json.loads(recorded("outcomes"))[name]


@pytest.mark.parametrize("name", GAMES)
def test_a_saved_game_opens_with_all_its_moves(name):
    text = recorded(f"saved-{name}")
    table = Table.load(text, loader(name))
    assert (len(table.undone), table.save()) == (2, text)
    table.redo()
    table.redo()
    assert repr(table.stacks) == repr(played(name, 3, 20)[0].stacks)


@pytest.mark.parametrize(
    ("name", "game", "players"),
    [("market", MARKET, "smithy,random"), ("hearts", HEARTS, "random")],
    ids=["market", "hearts"],
)
def test_a_playtest_finds_the_same(name, game, players):
    flags = "--games", 32, "--skill-games", 0, "--jobs", 1, "--json"
    found = json.loads(run("playtest", game, "--players", players, *flags).stdout)
    before = json.loads(recorded(f"playtest-{name}"))
    # Each row has gained fields, and the cards that nobody drew now follow.
    rows, unseen = found["cards"][: len(before["cards"])], found["cards"][len(before["cards"]) :]
    found["cards"] = [{field: row[field] for field in before["cards"][0]} for row in rows]
    assert {part: found[part] for part in before} == before
    assert all((row["drawn"], row["played"], row["effect"]) == (0, 0, None) for row in unseen)
