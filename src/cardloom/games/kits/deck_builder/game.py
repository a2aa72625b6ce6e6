"""The rules of the `deck-builder` kit."""

from __future__ import annotations

from cardloom.games.kits.kit import Kit
from cardloom.games.kits.options import ListOption, NumberOption
from cardloom.table import Option


class DeckBuilder(Kit):
    """Buy cards to make your deck better, and own the most points when the game ends."""

    kit, max_seats = "deck-builder", 4
    hand = NumberOption(5, 1, 50, help="Cards drawn for each turn")
    actions = NumberOption(1, 0, 99, help="Actions each turn; 0 is no limit")
    buys = NumberOption(1, 0, 99, help="Buys each turn; 0 is no limit")
    market = NumberOption(0, 0, 20, help="Cards in a refilled row; 0 is a pile of each card")
    piles = NumberOption(0, 0, 100, help="Piles chosen at random; 0 is all")
    always = ListOption("", help="Cards whose piles are in every game")
    end_pile = Option("", help="The card whose pile ends the game when it runs out")
    empty_piles = NumberOption(3, 0, 100, help="Empty piles that end the game; 0 is never")
    life = NumberOption(0, 0, 9999, help="Starting life; above 0, the last alive wins")
    stays = ListOption("", help="Kinds of card that stay in play")
