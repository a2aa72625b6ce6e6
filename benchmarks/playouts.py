"""Random Durak through the public API, beside RLCard's UNO and OpenSpiel's crazy eights."""

import argparse
import statistics
import subprocess
import sys
from itertools import count
from pathlib import Path

from benchmarks import playout_peers
from benchmarks.measure import report
from cardloom.games.durak import Durak
from cardloom.table import Table


def durak(choice):
    game = Durak()
    for seed in count():
        table = Table(game, seed, history=False)
        while not table.result:
            table.apply(table.turn, choice(table.legal(table.turn)))
        yield table.move_count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=Path, help="a Python with rlcard, open_spiel and setuptools")
    peer = [parser.parse_args().peers.absolute(), playout_peers.__file__]
    rounds = [
        [playout_peers.moves_per_second(durak)]
        + [float(subprocess.check_output([*peer, name])) for name in ("uno", "crazy_eights")]
        for _ in range(5)
    ]
    ours, uno, eights = map(statistics.median, zip(*rounds, strict=True))
    figure = f"{ours / uno:.2f} times RLCard's UNO ({ours:,.0f} against {uno:,.0f})"
    met = report("Moves per CPU second", figure, "1.5", ours >= 1.5 * uno)
    print(f"        {ours / eights:.2f} times OpenSpiel's crazy_eights ({eights:,.0f})")
    sys.exit(not met)


if __name__ == "__main__":
    main()
