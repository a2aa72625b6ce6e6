"""Reads one card among a few others, and loads the sample sheets."""

import re
from pathlib import Path

from cardloom.sentences import CardText, meaning, read_cards

KITS = ("deck-builder", "draft", "battler")
KINDS = {"deck-builder": "Action", "draft": "", "battler": "Creature"}
OTHERS = (
    CardText("Thorn", "Curse"),
    CardText("Idol", "Relic, Treasure"),
    CardText("Luna", "Creature, Moth"),
    CardText("Keep", "Tower, Action, Attack"),
    CardText("Pear", "Fruit"),
    CardText("Cod", "Fish"),
    CardText("Acorn"),
    CardText("Sky", "", "Counts as 1 Kite."),
)


def read(kit, rules, glossary=None, kind=None, others=(), **cells):
    card = CardText("Test", KINDS[kit] if kind is None else kind, rules, **cells)
    return read_cards([card, *OTHERS, *others], kit, glossary).cards[0]


def tree(*args, **more):
    reading = read(*args, **more)
    assert not reading.unread
    return reading.abilities


def said(*args, **more):
    return meaning(tree(*args, **more))


def stop(*args, **more):
    reading = read(*args, **more)
    assert reading.unread, meaning(reading.abilities)
    assert reading.abilities == ()
    return reading.unread[0]


def sample(kit):
    """Each card with its meaning. A card is `Name [kinds]`, then its text after `>`."""
    text = (Path(__file__).parent / "cards" / f"{kit}.txt").read_text("utf-8")
    cards = {}
    for block in text.strip().split("\n\n"):
        heading, *lines = block.split("\n")
        rules = "\n".join(line[2:] for line in lines if line.startswith("> "))
        card = CardText(*re.fullmatch(r"(.*) \[(.*)\]", heading).groups(), rules)
        cards[card] = " ".join(line for line in lines if not line.startswith("> "))
    return cards
