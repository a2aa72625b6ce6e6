"""A playtest of the duel on two workers against one. It needs two idle cores."""

import argparse
import sys

from benchmarks.measure import CARDLOOM, measure, report
from cardloom.project.files.templates import TEMPLATES_FOLDER


def playtest(games, jobs):
    flags = "--games", games, "--jobs", jobs, "--json"
    return measure([*CARDLOOM, "playtest", TEMPLATES_FOLDER / "duel", *flags])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    playtest(4, 2)
    short, one, two = playtest(games // 10, 1), playtest(games, 1), playtest(games, 2)
    speedup = one.wall / two.wall
    pace = f"{speedup:.2f} times ({two.wall:.1f} s against {one.wall:.1f})"
    growth = one.mebibytes / short.mebibytes
    memory = f"{growth:.2f} times ({one.mebibytes:.0f} MiB against {short.mebibytes:.0f})"
    results = [
        report("Two workers against one", pace, "1.7", speedup >= 1.7),
        report("Memory for ten times the games", memory, "1.1", growth <= 1.1),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
