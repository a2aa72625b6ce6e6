"""Decks of random trees, which reach mixtures that nobody would think of writing."""

import random
from typing import get_args
from unittest import mock

from cardloom import sentences
from cardloom.games.kits import KITS
from cardloom.sentences import CardReading, SheetReading
from cardloom.sentences import tree as t
from cardloom.table import Card

NAMES = [f"Card {letter}" for letter in "ABCDEFGHIJKLMN"]
TRIBES = ["Moth", "Relic", "Fruit"]
RESOURCES = {
    "deck-builder": ["coins", "coins", "actions", "buys", "points", "life"],
    "draft": ["points"],
    "battler": ["life", "energy", "max energy"],
}
THIS, IT, REST = map(t.Earlier, ("this", "it", "rest"))


class Writer(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.kit = seed.partition(":")[0]
        self.fights = self.kit == "battler"

    def one(self, *choices):
        chosen = self.choice(choices)
        return chosen() if callable(chosen) else chosen

    def value(self, literal):
        return self.choice(get_args(literal))

    def filters(self):
        stat = self.value(t.Stat) if self.fights else "cost"
        states = "other", "not it", "damaged", "same name", "copy of it"
        kind = t.OfKind(self.choice(TRIBES))
        chosen = self.one(
            *(None, None, None, kind, kind, t.Unlike(kind), t.Called(self.choice(NAMES))),
            t.AnyOf((kind, t.Symbol("Star"))),
            t.WithStat(stat, self.value(t.Relation), self.randint(1, 4)),
            t.WithKeyword(self.value(t.Keyword)) if self.fights else kind,
            t.InState(self.choice(states)),
        )
        return (chosen,) if chosen else ()

    def cards(self, zones=("hand", "hand", "deck", "discard", "play", "trash", "aside", "them")):
        zone = self.choice([*zones, *["supply"] * 2 * (self.kit == "deck-builder")])
        picks = ["all", "chosen", "chosen", "random", "up to", "any number", "all but", "top"]
        pick = self.choice(picks[1:5] if zone == "supply" else picks)
        whose = self.one("you", "you", "you", lambda: self.value(t.Who))
        found = t.CardSet(zone, whose, self.filters(), pick, self.randint(1, 2))
        return self.one(found, found, found, found, THIS, IT, REST)

    def amount(self):
        zone = self.one("hand", "play", "owned", "discard")
        count = t.CountOf(t.CardSet(zone, self.value(t.Who), self.filters()), self.one(True, False))
        done = t.TimesDone(self.value(t.Happening), self.one("this way", "this turn"))
        held = t.ResourceOf(self.choice(RESOURCES[self.kit]))
        other = self.one(count, done, held, t.ThatMany(), t.StatOf("cost", IT))
        return self.one(1, 1, 2, 2, 3, t.Scaled(other, per=self.randint(1, 4)))

    def condition(self):
        compare = t.Compare(self.amount(), self.value(t.Relation), 2)
        return self.one(compare, t.Done(), t.Matches(IT, self.filters()), t.Negated(compare))

    def trigger(self):
        who = self.one("you", "opponents", "everyone")
        cards = self.one(None, THIS, self.filters)
        return t.Trigger(self.value(t.Happening), who, cards, self.random() < 0.2)

    def changes(self):
        stat = self.value(t.Stat) if self.fights else "cost"
        number = t.StatChange(stat, self.one(-1, 1, 2, self.amount), self.random() < 0.1)
        keyword = t.KeywordChange(self.value(t.Keyword), self.random() < 0.2)
        ban = t.Cannot(self.one("attack", "be attacked", "be damaged", "be chosen"))
        return (self.one(number, number, keyword, ban) if self.fights else number,)

    def verb(self):
        moves = [("discard", "discard"), ("trash", "trash"), ("gain", "discard"), ("put", "aside")]
        moves += [("destroy", "discard"), ("put", "hand"), ("put", "deck"), ("put", "play")]
        verb, to = self.choice(moves)
        whose, where = self.one("you", "owner", "left"), self.one("top", "bottom", "any order")
        target = t.CardSet("play", "everyone", (), self.one("chosen", "all", "random"), 1, True)
        token = t.TokenCard("Wolf", 1, 1, (self.value(t.Keyword),)) if self.fights else IT
        changes = self.one(self.changes, self.changes, (t.LoseAbilities(),))
        return self.one(
            *[t.GainResource(self.choice(RESOURCES[self.kit]), self.amount())] * 3,
            t.GainResource(self.choice(RESOURCES[self.kit]), 1, lose=True),
            t.DrawCards(self.amount(), self.random() < 0.2),
            *[t.MoveCards(verb, self.cards(), to, whose, self.one(where, "shuffled"))] * 4,
            t.RevealCards(self.cards(), self.one(True, False)),
            t.RevealUntil(self.filters()),
            t.SelectCards(self.cards()),
            t.PlayCards(self.cards(), self.randint(1, 2)),
            t.DealDamage(self.amount(), self.one(target, t.Players(self.value(t.Who)))),
            t.Heal(self.one(None, 2), target),
            t.Modify(self.cards(("play", "hand")), changes, self.value(t.Duration)),
            t.Summon(self.one(token, t.Called(NAMES[0])), 1, self.one("play", "hand", "deck")),
        )

    def effect(self, depth=2):
        if not depth or self.random() < 0.35:
            return self.verb()
        one, other = self.effect(depth - 1), self.effect(depth - 1)
        return self.one(
            *[t.InOrder((one, other))] * 3,
            t.AsPlayer(self.value(t.Who), one),
            t.May(one),
            t.May(t.Exchange(self.verb(), one)),
            t.IfThen(self.condition(), one, self.one(None, other)),
            t.ChooseAmong((one, other)),
            t.Repeatedly(2, one),
            t.Later(self.trigger(), one, self.value(t.Duration), self.one(True, False)),
        )

    def scoring(self):
        filters, at_end = self.one(self.filters, (t.InState("same name"),)), self.random() < 0.2
        return self.one(
            t.Worth(self.amount(), None, at_end),
            t.Worth(self.randint(1, 4)),
            t.SetScore(filters, 2, 5, at_end, self.random() < 0.2),
            t.ScaleScore(filters, ((1, 1), (2, 3), (3, 7)), at_end),
            t.MajorityScore(filters, (5, 2), self.random() < 0.2, at_end),
        )

    def lasting(self):
        everyone = t.CardSet("play", self.one("you", "everyone"), self.filters())
        return self.one(
            *[t.Triggered(self.trigger(), self.effect(1), self.one("play", "play", "hand"))] * 2,
            t.Triggered(t.Trigger("attacked"), t.May(t.Unaffected()), "hand"),
            t.Continuous(self.one(THIS, everyone), self.changes(), self.one(None, self.condition)),
            t.ExtraPick() if self.kit == "draft" else t.Activated(self.effect(1)),
            t.NextWorth(self.filters(), 2) if self.kit == "draft" else t.CountsAs(t.Symbol("Star")),
        )

    def row(self, name):
        """Its cells, its copies and its abilities."""
        abilities = [t.OnPlay(self.effect())] if self.random() < 0.7 else []
        cells = {"kind": self.choice(TRIBES), "rules": "", "cost": self.randint(1, 5)}
        is_spell = self.fights and self.random() < 0.3
        if not is_spell and self.random() < 0.5:
            abilities.append(self.lasting())
        if self.fights:
            cells.update(attack=self.randint(0, 4), health=self.randint(1, 5))
            cells["kind"] += ", Spell" if is_spell else ", Creature"
            abilities += [t.HasKeyword(self.value(t.Keyword))] * self.randint(0, 1)
        elif self.kit == "draft" or self.random() < 0.4:
            abilities.append(self.scoring())
        if self.kit == "deck-builder":
            cells["kind"] += self.one(", Action", ", Action, Attack", ", Treasure")
            cells["start"] = 0
        return Card.named(name, **cells), 2 if self.fights else 6, tuple(abilities)

    def options(self):
        if self.kit == "draft":
            return {"seats": self.randint(2, 5), "rounds": 2, "hand": "5", "direction": "alternate"}
        if self.fights:
            return {"life": 12, "board": 4, "hand_limit": 7, "heals": self.one(True, False)}
        return {
            "seats": self.randint(2, 4),
            **self.one({"market": 5, "buys": 0, "actions": 0}, {"piles": 6}, {"stays": "Moth"}),
            "life": self.one(0, 15),
        }


def game_of_trees(kit, seed, **options):
    writer = Writer(f"{kit}:{seed}")
    rows = [writer.row(name) for name in NAMES]
    if kit == "deck-builder":
        for name, coins, start in (("Penny", 1, 7), ("Pound", 2, 1)):
            card = Card.named(name, kind="Treasure", rules="", cost=3 * coins - 3, start=start)
            rows.append((card, 32, (t.OnPlay(t.GainResource("coins", coins)),)))
    # Something plain is in every game, whatever else the kit refuses.
    rows[0] = *rows[0][:2], () if kit == "battler" else (t.Worth(3),)
    trees = {card.name: abilities for card, _, abilities in rows}

    def read_cards(cards, kit, glossary):
        return SheetReading(tuple(CardReading(trees[card.name]) for card in cards))

    cards = [card.copy() for card, copies, _ in rows for _ in range(copies)]
    with mock.patch.object(sentences, "read_cards", read_cards):
        return KITS[kit](cards=cards, **writer.options() | options)
