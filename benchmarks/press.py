"""The reference deck as CMYK PDF/X, beside its RGB PDF."""

import sys
import tempfile

import pikepdf

from benchmarks.make_deck import ART_COUNT
from benchmarks.measure import CARDLOOM, measure, report
from benchmarks.reference import reference_deck

BUILD = (*CARDLOOM, "build", "--paper", "a4", "-o", "deck.pdf")


def main():
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        deck = reference_deck(scratch, 500)
        for standard in ("x1a", "x4"):
            rgb = measure(BUILD, cwd=deck, runs=3)
            cmyk = measure((*BUILD, "--pdfx", standard), cwd=deck, runs=3)
            ratio = cmyk.cpu / rgb.cpu
            cpu = f"{ratio:.1f} times RGB's ({cmyk.cpu:.2f} s against {rgb.cpu:.2f} s)"
            with pikepdf.open(deck / "deck.pdf") as pdf:
                streams = (each for each in pdf.objects if isinstance(each, pikepdf.Stream))
                stored = sum(each.get("/Subtype") == "/Image" for each in streams)
            results += [
                report(f"{standard}, CPU", cpu, "5", ratio <= 5),
                report(f"{standard}, pictures", str(stored), str(ART_COUNT), stored == ART_COUNT),
            ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
