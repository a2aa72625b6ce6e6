"""A Dvorak deck in play: the file's cards, with the amendments that the players have agreed."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from cardloom.dvorak import DvorakDeck
from cardloom.dvorak.markup import one_line
from cardloom.games.dvorak.card_text import Wording, amended_ddd
from cardloom.games.free import FreeTable
from cardloom.games.free.piles import MIDDLE, put_card
from cardloom.table import Card, Table


def amendments(variables: Mapping[str, Any]) -> dict[str, Wording]:
    return {each[0]: Wording(*each) for each in variables.get("amendments", ())}


class AmendableDeck(FreeTable):
    # A card that the players wrote must not stand out in a hand.
    single_back = True
    writes_ddd = True
    piles_by_deck = False

    source: ClassVar[DvorakDeck | None] = None
    _inherited: Sequence[Any] = ()

    @cached_property
    def tags(self) -> set[str]:
        return {record.tag for record in self.source.records} if self.source else set()

    @cached_property
    def _printed(self) -> dict[str, Wording]:
        return (
            {card.tag: Wording.printed(card) for card in self.source.cards} if self.source else {}
        )

    def wording_of(self, card: Card) -> Wording:
        return self._printed[_tag(card)] if card.printed else Wording.written(card)

    def current_wording(self, variables: Mapping[str, Any], tag: str) -> Wording | None:
        return amendments(variables).get(tag) or self._printed.get(tag)

    def inherit(self, variables: Mapping[str, Any]) -> None:
        self._inherited = variables.get("amendments", ())

    def full_deck(self, table: Table) -> Sequence[Card]:
        amended = amendments(table.vars)
        # The pages of a rule book are cards with no record.
        tags = self._printed.keys() - amended.keys()
        written = [wording.card() for wording in amended.values() for _ in range(wording.copies)]
        return [card for card in self.cards if _tag(card) in tags] + written

    def add_cards(self, table: Table, cards: Iterable[Card]) -> None:
        dealt = []
        for card in cards:
            if self.wording_of(card).kind == "rule":
                put_card(card, table[MIDDLE], face_up=True)
            else:
                dealt.append(card)
        super().add_cards(table, dealt)

    def overruled(self, table: Table, keys: Collection[str]) -> Mapping[str, str]:
        amended, names = amendments(table.vars), {}
        for card in self.cards:
            if card.key in keys and (voted := amended.get(_tag(card))):
                agree = self.wording_of(card) == voted._replace(text=one_line(voted.text))
                names[card.key] = "" if agree else voted.name
        return names

    def deck_ddd(self, table: Table) -> str:
        return amended_ddd(self.source, amendments(table.vars).values(), alone=False)

    @classmethod
    def card_ddd(cls, card: Card) -> str:
        return amended_ddd(cls.source, [Wording.written(card)], alone=True)


def _tag(card: Card) -> str:
    return card.printed.key.partition("/")[0] if card.printed else str(card["tag"])
