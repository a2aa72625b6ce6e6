"""The learner's strength against bots written by hand, and what its training and its moves cost."""

import argparse
import sys
import time
from pathlib import Path

from benchmarks.measure import report
from cardloom import load_game
from cardloom.bots import LearnerBot, RandomBot, bots_for
from cardloom.learning.training import train
from cardloom.session import Session
from cardloom.table import Table

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "released" / "samples"
TARGETS = {
    "market": (SAMPLES / "market", {"bigmoney": 0.7, "smithy": 0.5}),
    "duel": (ROOT / "src" / "cardloom" / "templates" / "duel", {"greedy": 0.55}),
    "hearts": (SAMPLES / "hearts" / "game.py", {"random": 0.6}),
}
MAX_SECONDS = 360
"""Three minutes on two cores."""
MAX_MOVES = 2_000


def series(game, ours, theirs, games):
    """Our share of that many decided games, from each seat in turn, and the CPU seconds a move."""
    won = decided = dealt = moves = 0
    started = time.process_time()
    while decided < games and dealt < 2 * games:
        table, seat = Table(game, f"series {dealt}"), dealt % game.seats
        session = Session(table, {n: ours if n == seat else theirs for n in range(game.seats)})
        while table.move_count < MAX_MOVES and session.play_bot():
            pass
        if table.result and not table.result.draw:
            decided, won = decided + 1, won + (seat in table.result.winners)
        dealt, moves = dealt + 1, moves + table.move_count
    return won / max(decided, 1), (time.process_time() - started) / moves


def measure(name, seed, games):
    path, targets = TARGETS[name]
    game, started = load_game(path), time.process_time()
    policy = train(game, seed)
    seconds, bot = time.process_time() - started, LearnerBot.using(policy)
    figure = f"{policy.games:,} games in {seconds:.0f} CPU s"
    met = [report(f"{name}, seed {seed}", figure, f"{MAX_SECONDS} s", seconds <= MAX_SECONDS)]
    for opponent, target in targets.items():
        share = series(game, bot, bots_for(game)[opponent], games)[0]
        figure = f"{share:.1%} of {games:,} decided games"
        met.append(report(f"  against {opponent}", figure, f"{target:.0%}", share >= target))
    ours, random = (series(game, each, each, 10)[1] for each in (bot, RandomBot))
    print(f"          a move takes {ours * 1e3:.2f} ms, {ours / random:.1f} times a random one")
    return all(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--seeds", nargs="+", default=["1"])
    parser.add_argument("--games", type=int, default=1000)
    given = parser.parse_args()
    met = [measure(name, seed, given.games) for name in given.only for seed in given.seeds]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
