"""Sentences that work in any game of a kit, to offer where nothing nearer does."""

from __future__ import annotations

from typing import Final

from cardloom.sentences.tree import KitName

EXAMPLES: Final[dict[KitName, tuple[str, ...]]] = {
    "deck-builder": (
        "Draw 2 cards.",
        "+1 card, +1 action, +1 buy, +2 coins.",
        "Worth 1 point.",
        "Worth 1 point for every 6 cards you have.",
        "Trash up to 2 cards from your hand.",
        "Trash this.",
        "Gain a card costing up to 4.",
        "Each other player discards down to 3 cards.",
        "You may discard a card to draw 2 cards.",
        "Choose one: +2 cards; or +2 coins.",
        "If you have 3 or more cards in hand, +1 coin.",
        "Whenever you buy a card, +1 coin.",
        "At the start of your next turn, +1 card.",
        "Reveal the top 3 cards of your deck, keep one of them, and discard the rest.",
        "Put a card from your discard pile onto your deck.",
        "Play a card from your hand twice.",
        "When attacked, you may reveal this to be unaffected.",
        "Cards cost 1 less this turn.",
    ),
    "draft": (
        "Worth 2 points.",
        "Each set of 3 is worth 8 points.",
        "Worth 1, 3, 7 points for 1, 2, 3 of these.",
        "Worth 1 point for each other card you have.",
        "The most of these score 5 points; the second most score 2.",
        "At the end of the game, the player with the fewest of these loses 4 points.",
        "Worth 2 points, or 5 if you have 3 or more other cards.",
        "Take a card in play from another player.",
        "Counts as 2 Kites.",
        "Your next card is worth twice as much.",
        "On a later pick, you may take 2 cards and pass this on.",
    ),
    "battler": (
        "Deal 3 damage to any target.",
        "Deal 1 damage to each enemy creature.",
        "Gain 3 life.",
        "Restore 4 health to a friendly creature.",
        "Draw 2 cards.",
        "Your opponent discards a card.",
        "Destroy an enemy creature with 3 or less attack.",
        "Return a creature to its owner's hand.",
        "Give a creature +2/+2 this turn.",
        "Your other creatures get +1/+0.",
        "An enemy creature can't attack next turn.",
        "Summon two 1/1 Wolves.",
        "Choose one: draw a card; or gain 3 life.",
        "If you have a creature, draw a card.",
        "Whenever you play a creature this turn, draw a card.",
        "Restore a friendly creature to full health.",
        "When this attacks, deal 1 damage to an enemy creature.",
        "When this enters play, draw a card.",
        "Whenever this kills a creature, this gets +1/+1.",
        "When this dies, deal 2 damage to your opponent.",
        "At the end of your turn, gain 1 life.",
    ),
}
