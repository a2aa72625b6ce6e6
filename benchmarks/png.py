"""The reference deck as PNG files at 300 dpi, beside protograf."""

import sys
import tempfile

from benchmarks.measure import CARDLOOM, report
from benchmarks.reference import beside_protograf, protograf_python, reference_deck

BUILD = (*CARDLOOM, "build", "--format", "png", "--dpi", "300", "-o", "pictures")


def main():
    python = protograf_python(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        deck = reference_deck(scratch, 500)
        ours, peer = beside_protograf(BUILD, python, "png", deck, runs=1)
    ratio = peer.cpu / ours.cpu
    cpu = f"1/{ratio:.1f} of protograf's ({ours.cpu:.1f} s against {peer.cpu:.1f} s)"
    memory = f"{ours.mebibytes:.0f} MiB"
    results = [
        report("500 pictures, CPU", cpu, "1/8", ratio >= 8),
        report("500 pictures, memory of a process", memory, "400", ours.mebibytes < 400),
    ]
    print(f"        {ours.wall:.1f} s on the clock, with {ours.cpu / ours.wall:.1f} cores busy")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
