"""How often the lab flags a fair card, and how often it finds a planted one."""

import argparse
import gc
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measure import report
from cardloom.catalog import find_game
from cardloom.playtest.learners import self_play_arenas
from cardloom.playtest.match import Matchup
from cardloom.playtest.running import Bench, run_locally
from cardloom.playtest.study import Study
from cardloom.policies.names import Training
from tests.playtest.sheets import FAIR, planted, project

PLANTED = [("Giant", "strong"), ("Stump", "weak")]


def verdicts(folder, bots, games, seed, **options):
    """By name, as a playtest of that many games would give them with these bots."""
    match = Matchup.of(find_game(str(folder)), bots[:1], str(seed), options)
    bench = Bench(partial(run_locally, jobs=1), lambda *_: None, 1)
    study = Study(self_play_arenas(match, bots, Training(), bench), games)
    study.run(bench)
    return {study.cards[key].name: each for key, each in study.verdicts()[0].items()}


def flagged(folder, bots, games, seed):
    """The names and flags, the strongest card first."""
    found = sorted(verdicts(folder, bots, games, seed).items(), key=lambda each: -each[1].gap.value)
    return [(name, verdict.flag) for name, verdict in found if verdict.flag]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(FAIR))
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--games", type=int, default=100)
    given, results = parser.parse_args(), []
    gc.set_threshold(5_000)
    for kind in given.kinds:
        # One bot is the harder test: a second has to agree before any card is flagged.
        run = partial(flagged, bots=["shopper" if kind == "market" else "quick"], games=given.games)
        with tempfile.TemporaryDirectory() as folder:
            fair = project(Path(folder, "fair"), kind, FAIR[kind])
            false = sum(bool(run(fair, seed=seed)) for seed in range(given.runs))
            figure = f"{false} of {given.runs} runs"
            results.append(
                report(f"{kind}: a false flag", figure, "1 in 20", false <= given.runs / 20)
            )
            unfair, runs = planted(Path(folder, "planted"), kind), given.runs // 4
            found = [run(unfair, seed=seed) for seed in range(runs)]
            both = sum(each[:1] == PLANTED[:1] and PLANTED[1] in each for each in found)
            figure = f"{both} of {runs} runs; with no other flag, {found.count(PLANTED)}"
            results.append(report(f"{kind}: both planted cards", figure, "all", both == runs))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
