"""A translated deck in which every card looks up other rows, at 500 and at 5,000 cards."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import CARDLOOM, measure, report

SCRIPT = """\
Sheet: Cards
  column name: Text
  column parent: Text
  column cost: Number
  column rules: Text
Card: Deck
  sheet: Cards, size: poker, x_units: 20, y_units: auto
  where: exists(Cards.name, [parent])
  Front: Face
Keywords: Terms
  "Burn": "{b}Burn{/b}"
Translations: Words
let price: lookup(Cards.cost, [parent])
let all: total()
Template: Face
  TextBox:
    box: 2, 2, 16, 20, size: 9pt
    text: keywords("[name], from [parent] for [price]: [rules] [card]/[all]")
"""
SETTINGS = 'language = "en"\n[limits]\ncards_per_deck = 5000\n'
BUILD = (*CARDLOOM, "build", "--lang", "de", "--paper", "a4", "-o", "deck.pdf")


def project(scratch, cards):
    rows = (f"Card {n},Card {n * 7 % cards},{n % 9},Burn {n}.,Verbrenne {n}." for n in range(cards))
    words = (f"Card {n},Karte {n}" for n in range(cards))
    files = {
        "deck.goblin": SCRIPT,
        "cardloom.toml": SETTINGS,
        "Cards.csv": "\n".join(["name,parent,cost,rules,rules (de)", *rows]),
        "Words.csv": "\n".join(["key,de", *words]),
    }
    folder = Path(scratch, str(cards))
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def main():
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (measure(BUILD, project(scratch, n), runs=3).cpu for n in (500, 5000))
    figure = f"{large / small:.1f} times the CPU of 500 ({large:.2f} s against {small:.2f} s)"
    sys.exit(not report("5,000 cards", figure, "10", large / small <= 10))


if __name__ == "__main__":
    main()
