"""The reference deck, and the peer that builds it too."""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import measure

HERE = Path(__file__).parent


def reference_deck(scratch, cards):
    folder = Path(scratch, f"reference-{cards}")
    # In a process of its own: a child's peak memory starts from its parent's.
    command = [sys.executable, HERE / "make_deck.py", folder, "--cards", str(cards)]
    subprocess.run(command, check=True)
    return folder


def protograf_python(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "protograf",
        type=Path,
        help="a Python 3.13 with protograf==0.6.0; it has AGPL parts, so keep it apart",
    )
    return parser.parse_args().protograf.absolute()


def protograf_cost(python, scratch, deck, mode):
    command = [python, HERE / "protograf_deck.py", mode]
    measure(command, cwd=reference_deck(scratch, 2))  # Its first run builds a font cache.
    return measure(command, cwd=deck, runs=3)
