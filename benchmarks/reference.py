"""The reference deck, and the peer that builds it too."""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import measure, median

HERE = Path(__file__).parent


def reference_deck(scratch, cards, *flags):
    folder = Path(scratch, f"reference-{cards}{''.join(flags)}")
    # In a process of its own: a child's peak memory starts from its parent's.
    command = [sys.executable, HERE / "make_deck.py", folder, "--cards", str(cards), *flags]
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


def beside_protograf(build, python, mode, deck, runs):
    """Our cost and the peer's. They take turns, since a shared machine's speed drifts."""
    commands = build, [python, HERE / "protograf_deck.py", mode]
    small = reference_deck(deck.parent, 2)
    for command in commands:
        measure(command, cwd=small)  # A first run compiles bytecode and builds font caches.
    ours, peer = [], []
    for _ in range(3):
        ours += [measure(build, cwd=deck) for _ in range(runs)]
        peer.append(measure(commands[1], cwd=deck))
    return median(ours), median(peer)
