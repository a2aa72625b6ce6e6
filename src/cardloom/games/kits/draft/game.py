"""The rules of the `draft` kit."""

from __future__ import annotations

from cardloom.games.kits.kit import Kit
from cardloom.games.kits.options import NumberOption, NumbersOption
from cardloom.table import Option


class Draft(Kit):
    """Pick a card, pass the rest, and score what you have picked."""

    kit, max_seats = "draft", 6
    rounds = NumberOption(3, 1, 20, help="Rounds in a game")
    hand = NumbersOption("8", 1, 50, help="Cards in a hand, or a list for 2, 3, ... players")
    direction = Option("left", ("left", "right", "alternate"), help="Which way hands pass")
