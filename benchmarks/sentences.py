"""Reading 2,000 cards that all differ, then again after one edit."""

import random
import sys
import time

from benchmarks.measure import report
from cardloom.sentences import CardText, read_cards

CARDS = 2_000
KINDS = ("Moth", "Wolf", "Knight", "Spirit", "Golem")
GLOSSARY = {
    "Arrival:": "When this enters play,",
    "beast": "creature",
    "Bless TARGET N": "TARGET gets +N/+N",
}
OPENINGS = (
    *[""] * 4,
    "Arrival: ",
    "When this dies, ",
    "At the end of your turn, ",
    "Whenever you play a {kind}, ",
    "If you have {n} or more cards in hand, ",
    "You may discard a {kind} to ",
)
TARGETS = (
    "a beast",
    "a friendly {kind}",
    "each enemy creature",
    "a random damaged enemy creature",
    "a creature with {n} or less attack",
)
CLAUSES = (
    "draw {n} cards",
    "gain {n} life for each {kind} you have",
    "deal {n} damage to {target}",
    "destroy {target}",
    "give {target} +{n} attack and Guard",
    "bless {target} {n}",
    "return a {kind} from your discard pile to your hand",
    "summon two {n}/{n} Wisps",
)


def sheet(rng):
    """Each card has one or two sentences, and a third of the sentences have two clauses."""

    def filled(text):
        text = text.replace("{target}", rng.choice(TARGETS))
        return text.format(n=rng.randint(1, 9), kind=rng.choice(KINDS))

    def sentence(opening):
        clauses = ", then ".join(map(filled, rng.sample(CLAUSES, rng.choice((1, 1, 2)))))
        text = filled(opening) + clauses
        return f"{text[0].upper()}{text[1:]}."

    texts = {}
    while len(texts) < CARDS:
        openings = [""] * rng.randint(0, 1) + [rng.choice(OPENINGS)]
        texts[" ".join(map(sentence, openings))] = None
    return [
        CardText(f"Hero {number}", f"Creature, {rng.choice(KINDS)}", text)
        for number, text in enumerate(texts)
    ]


def timed(cards):
    started = time.process_time()
    read = sum(not card.unread for card in read_cards(cards, "battler", GLOSSARY).cards)
    return time.process_time() - started, read


def main():
    cards = sheet(random.Random(1))
    first, read = timed(cards)
    cards[900] = cards[900]._replace(rules="Draw 77 cards, then discard a Moth.")
    edited, _ = timed(cards)
    cards[901] = cards[901]._replace(name="Ember Fox")
    renamed, _ = timed(cards)
    misspelt = [card._replace(rules=f"Smite a Mothh. {card.rules}") for card in cards]
    unread, _ = timed(misspelt)
    results = [
        report(f"{read:,} of {CARDS:,} cards read", f"{first:.2f} s", "under 1", first < 1),
        report("after a cell is edited", f"{edited * 1000:.0f} ms", "under 50", edited < 0.05),
        report("after a card is renamed", f"{renamed * 1000:.0f} ms", "under 100", renamed < 0.1),
        report("with a mistake on every card", f"{unread:.2f} s", "under 1", unread < 1),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
