"""The rules of the `battler` kit."""

from __future__ import annotations

from cardloom.games.kits.kit import Kit
from cardloom.games.kits.options import ListOption, NumberOption
from cardloom.table import Option


class Battler(Kit):
    """Play creatures and spells, and bring your opponent's life to 0."""

    kit = "battler"
    life = NumberOption(20, 1, 9999, help="Starting life")
    hand = NumberOption(4, 0, 50, help="Cards in the first hand")
    hand_limit = NumberOption(10, 1, 99, help="The most cards in a hand")
    energy = NumberOption(10, 1, 99, help="The most energy in a turn")
    board = NumberOption(6, 1, 20, help="The most creatures on each side")
    heals = Option(False, help="Damage on creatures clears each turn")
    decks = ListOption("", help="The deck lists of the first and the second player")
