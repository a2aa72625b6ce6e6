"""The faces of playing cards, which come from the `playing-cards` template."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from cardloom.deck.cards import Card as PrintedCard
from cardloom.project.contents import Contents
from cardloom.project.files.templates import TEMPLATES_FOLDER
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import NoDownloads
from cardloom.table import Card, standard_deck


@cache
def pack() -> Contents:
    return load_contents(TEMPLATES_FOLDER / "playing-cards", (), NoDownloads(offline=True))


def playing_cards() -> list[Card]:
    """In the order that the template's loops make them."""
    return [*standard_deck(), Card.joker("red"), Card.joker("black")]


@cache
def pack_cards() -> Mapping[str, PrintedCard]:
    return {card.key: printed for card, printed in zip(playing_cards(), pack().cards, strict=True)}
