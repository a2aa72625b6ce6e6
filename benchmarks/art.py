"""A deck with a large picture for each card, beside protograf, and builds after one edit."""

import shutil
import sys
import tempfile

from benchmarks.measure import CARDLOOM, measure, report
from benchmarks.reference import HERE, protograf_python, reference_deck

PDF = (*CARDLOOM, "build", "--paper", "a4", "-o", "deck.pdf")
FOLDERS = {
    "PNGs": ("--format", "png"),
    "shop files": ("--format", "png", "--shop", "gamecrafter"),
    "Tabletop Simulator": ("--format", "tts", "--base-url", "https://example.com/"),
}


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def rebuild(name, deck, flags):
    """The second build must also give the bytes of a fresh one."""
    build, sheet = (*CARDLOOM, "build", *flags, "-o"), deck / "Cards.csv"
    with tempfile.TemporaryDirectory() as cache:
        first = measure((*build, "again"), cwd=deck, cache=cache)
        sheet.write_bytes(sheet.read_bytes().replace(b"gold.", b"gold!", 1))
        again = measure((*build, "again"), cwd=deck, cache=cache)
    measure((*build, "fresh"), cwd=deck)
    is_same = files(deck / "again") == files(deck / "fresh")
    for folder in "again", "fresh":
        shutil.rmtree(deck / folder)
    ratio = first.cpu / again.cpu
    figure = f"1/{ratio:.1f} ({again.cpu:.1f} s against {first.cpu:.1f} s), same bytes: {is_same}"
    return report(f"{name} after one edit, CPU", figure, "1/5", ratio >= 5 and is_same)


def main():
    python = protograf_python(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        tiny, peer = reference_deck(scratch, 2, "--own-art"), (python, HERE / "protograf_deck.py")
        for command in PDF, (*peer, "pdf"), (*CARDLOOM, "build", *FOLDERS["PNGs"]):
            measure(command, cwd=tiny)  # A first run compiles bytecode and builds font caches.
        results = []
        for cards in 60, 600:
            deck = reference_deck(scratch, cards, "--own-art")
            ours = measure(PDF, cwd=deck)
            megabytes = ours.mebibytes * 2**20 / 1e6
            figure = f"{megabytes:.0f} MB, in {ours.cpu:.0f} s of CPU"
            results.append(report(f"{cards} pictures, PDF", figure, "300 MB", megabytes <= 300))
        small = reference_deck(scratch, 60, "--own-art")
        theirs = measure((*peer, "pdf"), cwd=small)
        print(f"        protograf, 60: {theirs.mebibytes * 2**20 / 1e6:.0f} MB, {theirs.cpu:.0f} s")
        for label, deck in ("60 pictures", small), ("reference", reference_deck(scratch, 500)):
            results += [rebuild(f"{label}, {name}", deck, flags) for name, flags in FOLDERS.items()]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
