"""The reference deck as a duplex A4 PDF, beside protograf."""

import sys
import tempfile

from benchmarks.measure import CARDLOOM, measure, report
from benchmarks.reference import beside_protograf, protograf_python, reference_deck

BUILD = (*CARDLOOM, "build", "--paper", "a4", "-o", "deck.pdf")


def main():
    python = protograf_python(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        deck = reference_deck(scratch, 500)
        ours, peer = beside_protograf(BUILD, python, "pdf", deck, runs=9)
        megabytes = (deck / "deck.pdf").stat().st_size / 1e6
        large = measure(BUILD, cwd=reference_deck(scratch, 5000), runs=3)
    bare = measure([sys.executable, "-c", "pass"], runs=15)
    extra = measure([*CARDLOOM, "--help"], runs=15).wall - bare.wall
    ratio, growth = peer.cpu / ours.cpu, large.cpu / ours.cpu
    cpu = f"1/{ratio:.0f} of protograf's ({ours.cpu:.2f} s against {peer.cpu:.1f} s)"
    results = [
        report("500 cards, CPU", cpu, "1/50", ratio >= 50),
        report("500 cards, memory", f"{ours.mebibytes:.0f} MiB", "150", ours.mebibytes < 150),
        report("500 cards, file", f"{megabytes:.1f} MB", "6", megabytes < 6),
        report("5,000 cards", f"{growth:.1f} times as long", "10", growth <= 10),
        report("--help over bare Python", f"{extra:.3f} s", "0.1", extra <= 0.1),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
