import time
from contextlib import closing

import pytest

from cardloom.catalog import find_game
from cardloom.learning.policy import Policy
from cardloom.policies.background import Trainer
from cardloom.table import Table
from tests.learning.games import project
from tests.rooms.support import Venue


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLOOM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "policies"


def right_moves(trainer):
    """In how many of 40 deals it prefers its highest card."""
    game = trainer.entry()
    bot = trainer.bot("learner")(game)
    views = [Table(game, seed).view(0) for seed in range(40)]
    best = [max(view.legal, key=lambda move: move.card["power"]) for view in views]
    firsts = [bot.preferences(view)[0] for view in views]
    pairs = zip(firsts, best, strict=True)
    return sum(move == wanted and chance > 0.5 for (move, chance), wanted in pairs)


def wait_until(condition):
    while not condition():
        time.sleep(0.2)


def test_it_improves_in_the_background_and_keeps_what_it_knew(tmp_path, cache):
    folder, complaints = project(tmp_path / "game"), []
    with closing(Trainer(find_game(str(folder)), complaints.append)) as trainer:
        # Training goes on meanwhile, and a round can cost a point or two.
        wait_until(lambda: right_moves(trainer) >= 35)
        project(folder, [*range(1, 12), 13])
        trainer.entry = trainer.entry.reread()[0]
        assert right_moves(trainer) >= 30
    assert Policy.from_bytes(next(cache.glob("*.policy")).read_bytes()).games > 0
    assert complaints == []


def test_a_person_can_play_each_strength_at_once(tmp_path):
    with Venue(tmp_path / "data") as venue:
        host = venue.serve(project(tmp_path / "game"), players=["human", "novice", "expert"])
        assert host.room["game"]["bots"] == ["random", "search", "novice", "learner", "expert"]
        host.play("play")
        wait_until(lambda: venue.room.table.result)
    assert venue.complaints == []
