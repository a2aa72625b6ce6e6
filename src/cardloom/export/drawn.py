"""A card with the drawings of its faces."""

from __future__ import annotations

from typing import NamedTuple

from cardloom.deck.cards import Card
from cardloom.typeset.drawing import Drawing


class DrawnCard(NamedTuple):
    card: Card
    front: Drawing
    back: Drawing
