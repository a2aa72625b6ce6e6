"""A free table before any move: its stacks, and the cards and counters that start there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar

from cardloom.deck.setup import OpeningDeal, Setup
from cardloom.games.capabilities import Capabilities
from cardloom.games.free.piles import AREA, HAND, MIDDLE, SharedPile, piles_for, put_card
from cardloom.table import Card, Game, Gravity, Look, Refusal, Stack, Table

_ROW: dict[str, Any] = {"gravity": Gravity.WEST, "size": (4, 1), "step": (0, 1.04)}


class FreeSetup(Game, Capabilities):
    restocks = True

    setup: ClassVar[Setup] = Setup()
    open_hands: ClassVar[bool] = False
    """Whether a player may look at another's hand unasked."""
    reshuffles: ClassVar[bool] = False
    """Whether drawing from the empty draw pile shuffles the discards into it."""

    def __init__(self, *, seats: int | None = None, **rest: Any) -> None:
        super().__init__(seats=seats or max(self.setup.seats, self.min_seats), **rest)

    @cached_property
    def piles(self) -> dict[str, SharedPile]:
        return {pile.name: pile for pile in piles_for(self.cards, self.setup.piles)}

    def pile_of(self, card: Card, *, face_up: bool) -> str:
        """The discard pile of a card's deck, or else its draw pile."""
        deck = card.printed.deck if card.printed else None
        piles = [p for p in self.piles.values() if p.face_up == face_up and p.deck is not None]
        return next((pile for pile in piles if pile.deck == deck), piles[0]).name

    def draw_pile_for(self, name: str) -> str:
        """The draw pile that goes with a discard pile."""
        if not name.startswith("discard"):
            raise Refusal("That is only for a discard pile.")
        return name.replace("discard", "draw", 1)

    def stacks(self) -> Iterator[Stack]:
        for n, pile in enumerate(self.piles.values()):
            yield Stack(pile.name, at=(n, 0), label=pile.label)
        yield Stack(MIDDLE, at=(len(self.piles), 0), label="Table", **_ROW)
        for seat in range(self.seats):
            yield Stack(AREA, owner=seat, label="Play area", **_ROW)
            yield Stack(HAND, owner=seat, at=(4, 0), private=True, look=Look("Hand"), **_ROW)

    def deal(self, table: Table) -> None:
        table.turn = None
        self.add_cards(table, self.full_deck(table))
        self.add_seats(table, range(self.seats))
        for deal in self.setup.deals:
            if deal.to == MIDDLE:
                self._deal_out(table, deal, [table[MIDDLE]])

    def full_deck(self, table: Table) -> Sequence[Card]:
        return self.cards

    def add_cards(self, table: Table, cards: Iterable[Card]) -> None:
        """Put each card in its opening pile, anywhere, leaving the others in their order."""
        homes: dict[str, list[Card]] = {}
        for card in cards:
            homes.setdefault(self._opening_pile(card).name, []).append(card)
        for name, added in homes.items():
            pile = self.piles[name]
            held, faced = list(table[pile.name]), [c.up if pile.face_up else c.down for c in added]
            if pile.opening and not pile.opening.shuffle:
                faced.sort(key=lambda card: -card.printed.project_card if card.printed else 0)
                held[:0] = faced
            else:
                for card in faced:
                    held.insert(table.random.randint(0, len(held)), card)
            table[pile.name].cards = tuple(held)

    def add_seats(self, table: Table, seats: Sequence[int]) -> None:
        for deal in self.setup.deals:
            if deal.to != MIDDLE:
                self._deal_out(table, deal, [table[deal.to, seat] for seat in seats])
        for seat in seats:
            table.vars_of(seat)["counters"] = self.setup.counters

    def _opening_pile(self, card: Card) -> SharedPile:
        for pile in self.piles.values():
            if pile.opening and pile.opening.cards and pile.opening.cards.takes(card.printed):
                return pile
        return self.piles[self.pile_of(card, face_up=False)]

    def _deal_out(self, table: Table, deal: OpeningDeal, targets: list[Stack]) -> None:
        named = [self.piles[f"pile-{deal.source}"]] if deal.source else self.piles.values()
        sources = [table[pile.name] for pile in named if not pile.name.startswith("discard")]
        fitting = (
            (source, card)
            for source in sources
            for card in reversed(source.cards)
            if not any(deal.cards) or deal.cards.takes(card.printed)
        )
        for target, (source, card) in zip(targets * deal.number, fitting, strict=False):
            put_card(source.remove(card), target, face_up=deal.face_up or target.private)
