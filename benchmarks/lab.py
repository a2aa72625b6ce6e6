"""The CPU of a playtest with random players, beside that of the first release. It needs git."""

import argparse
import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from benchmarks.measure import CARDLOOM, measure, median, report

ROOT = Path(__file__).parents[1]
RELEASE = "410bbcb"
DUEL = Path("src/cardloom/templates/duel")
SAMPLES = ROOT / "tests" / "released" / "samples"
FLAGS = "--players", "random", "--skill-games", 0, "--jobs", 1, "--json"


def unpack_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    (folder / "src/cardloom/_bundled").symlink_to(ROOT / "src/cardloom/_bundled")


def playtest(root, game, games):
    """`python -m` finds the package in the working directory first."""
    return measure([*CARDLOOM, "playtest", root / game, "--games", games, *FLAGS], root / "src")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds, results = parser.parse_args().rounds, []
    games = {"duel": (DUEL, 1000), "market": (SAMPLES / "market", 300)}
    games |= {"hearts": (SAMPLES / "hearts" / "game.py", 100)}
    with tempfile.TemporaryDirectory() as folder:
        roots = ROOT, Path(folder)
        unpack_release(roots[1])
        for name, (game, count) in games.items():
            for root in roots:
                playtest(root, game, 1)
            costs = [[playtest(root, game, count) for root in roots] for _ in range(rounds)]
            ours, theirs = (median(each).cpu for each in zip(*costs, strict=True))
            figure = f"1/{theirs / ours:.1f} of the release's ({ours:.1f} s against {theirs:.1f})"
            results.append(report(f"{count} games of {name}", figure, "1/3", 3 * ours <= theirs))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
