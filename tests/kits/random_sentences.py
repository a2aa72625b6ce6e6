"""Decks like a designer's first draft: usual sentences, with numbers and costs by chance."""

import random
import re

from cardloom.games.kits import KITS
from tests.kits.scenes import cards_of

TRIBES = "Moth", "Relic", "Fruit"
COMMON = """\
Draw N cards.
Each other player discards a card.
You may discard a card. If you do, draw N cards.
You may discard a KIND to draw N cards.
Draw a card for each KIND you have.
Return a KIND from your discard pile to your hand.
Reveal the top 3 cards of your deck, keep one of them, and put the rest back in any order.
"""
SENTENCES = {
    "deck-builder": COMMON
    + """\
+N cards, +1 action
+1 card, +N actions
+N coins, +1 buy
Choose one: +N cards; or +N coins.
Whenever you play a KIND, +1 coin.
Your KINDs cost (1) less this turn.
Trash up to N of the cards in your hand.
+N coins. Trash this.
Gain a card costing up to 4 onto your deck.
Trash a card. Gain a card costing up to N more than it.
Discard any number of cards, then draw that many cards.
Draw until you hold 6 cards.
+2 coins. Each other player discards down to 3 cards.
Each other player gains a Thorn.
You may choose an Action in your hand and play it twice.
+2 cards. When attacked, you may reveal this to be unaffected.
Now, and again at the start of your next turn, +N coins.
Worth 1 point for every 6 cards you have.""",
    "draft": """\
Worth N points.
Worth N points. Draw a card, then discard a card.
Each set of 3 is worth 8 points.
Each set of 2 is worth 5 points.
Worth 1, 3, 7 points for 1, 2, 3 of these.
Worth 1 point for each KIND you have.
Worth 4 points if you have no KINDs.
The most KINDs score 5 points; the second most score 2.
At the end of the game, the player with the fewest KINDs loses 4 points.
Your next KIND is worth twice as much.
Whenever you play a KIND, gain 1 point.
On a later pick, you may take 2 cards and pass this on.""",
    "battler": COMMON
    + """\
Deal N damage to any target.
Deal N damage to a creature.
Deal N damage to each enemy creature.
Deal N damage to your opponent. Gain N life.
Deal N damage, then restore N health.
Destroy a random damaged enemy creature with 3 or less attack.
Return a creature to its owner's hand.
A creature gets +N/+N this turn.
Give a friendly KIND +N attack and Guard.
An enemy creature loses all abilities and can't attack next turn.
Each player sacrifices a KIND.
Summon two 1/1 Wolves.""",
}
OF_CREATURES = [
    *("Swift", "Guard", "Drain", "Venom", "Flying", "Shield", "Pierce", "Hidden", "Twice", ""),
    "Your other creatures get +1/+0.",
    "Instead of attacking with this, you may gain 1 energy.",
    *(
        f"{when}, EFFECT"
        for when in ("When this enters play", "When this dies", "When this attacks")
    ),
    "At the end of your turn, EFFECT",
]
BASICS = [
    {"name": "Penny", "plain": "Treasure", "rules": "1 coin", "start": 7, "copies": 40},
    {"name": "Pound", "plain": "Treasure", "rules": "2 coins", "cost": 3, "copies": 20},
    {"name": "Ingot", "plain": "Treasure", "rules": "3 coins", "cost": 6, "copies": 12},
    {"name": "Hut", "plain": "Land", "rules": "Worth 1 point.", "cost": 2, "start": 3},
    {"name": "Farm", "plain": "Land", "rules": "Worth 3 points.", "cost": 5, "copies": 8},
    {"name": "Castle", "plain": "Land", "rules": "Worth 6 points.", "cost": 8, "copies": 8},
    {"name": "Thorn", "plain": "Curse", "rules": "Worth -1 point.", "cost": None, "copies": 10},
]


def game_of_sentences(kit, seed, **options):
    chance = random.Random(f"{kit}:{seed}")

    def sentence(forms):
        text = chance.choice(forms).replace("KIND", chance.choice(TRIBES))
        if "EFFECT" in text:
            effect = sentence(SENTENCES[kit].splitlines())
            text = text.replace("EFFECT", effect[0].lower() + effect[1:])
        return re.sub(r"\bN\b", lambda _: str(chance.randint(2, 3)), text)

    rows = []
    for number in range(10 if kit == "deck-builder" else 15):
        cost = chance.randint(1, 6)
        row = {"name": f"Card {chr(ord('B') + number)}", "kind": TRIBES[number % 3], "cost": cost}
        row["rules"] = sentence(SENTENCES[kit].splitlines())
        row["copies"] = {"deck-builder": 8, "draft": 7, "battler": 2}[kit]
        if kit == "deck-builder" and "other player" in row["rules"]:
            row["kind"] += ", Attack"
        elif kit == "battler" and number < 4:
            row["plain"] = "Spell"
        elif kit == "battler":
            attack = chance.randint(1, cost + 1)
            row.update(attack=attack, health=cost + 2 - attack // 2, rules=sentence(OF_CREATURES))
        rows.append(row)
    usual = {"seats": 2 if kit == "battler" else chance.randint(2, 4)}
    if kit == "deck-builder":
        rows += BASICS
        usual |= chance.choice([{"end_pile": "Castle"}, {"market": 5, "actions": 0, "buys": 0}])
    game = KITS[kit](cards=cards_of(kit, rows), **usual | options)
    assert not [(card.card["rules"], card.left_out) for card in game.library.left_out]
    return game
