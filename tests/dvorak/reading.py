from pathlib import Path

from cardloom.deck.problems import Problem, ProblemError
from cardloom.dvorak import read_deck

SAMPLES = Path(__file__).parent / "samples"


def read(text, **files):
    def read_import(name):
        if name not in files:
            raise ProblemError(Problem("F001", "there is no such file"))
        return files[name]

    return read_deck(text, "deck.ddd", read_import)


def cards(text, **files):
    deck, problems = read(text, **files)
    assert deck, problems
    return {card.tag: card for card in deck.cards}


def value(body, name="text", above=""):
    """An attribute of one card, given its record's body and the deck's."""
    return cards(f"deck {{ {above} }} a {{ {body} }}")["a"].attributes[name]
