"""A free table before any move: the cards and counters that start there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import Any, ClassVar

from cardloom.deck.setup import OpeningDeal
from cardloom.games.free.piles import (
    AREA,
    HAND,
    MIDDLE,
    TableItem,
    in_printed_order,
    is_called,
    put_card,
)
from cardloom.games.free.places import FreePlaces
from cardloom.table import Card, Stack, Table


class FreeSetup(FreePlaces):
    restocks = True

    handlers: ClassVar[Mapping[str, Callable[[Any], None]]]
    """By kind of move. Each is given a `MoveContext`."""
    open_hands: ClassVar[bool] = False
    """Whether a player may look at another's hand unasked."""
    reshuffles: ClassVar[bool] = False
    """Whether drawing from the empty draw pile shuffles the discards into it."""

    def deal(self, table: Table) -> None:
        table.turn = 0 if self.setup.turn_marker else None
        self.add_cards(table, self.full_deck(table))
        self._lay_out_listed(table, None)
        self.add_seats(table, range(self.seats))
        for deal in self.setup.deals:
            if not self._is_for_seats(deal):
                self._deal_out(table, deal, [None])
        for item in self.piles.values():
            if item.kind == "row" and item.opening:
                row, cards = table[item.name], self._taken(table, [self.refill_of(item)], _any_card)
                for card in islice(cards, max(0, item.opening.number - len(row))):
                    put_card(card, row, face_up=item.face_up)

    def full_deck(self, table: Table) -> Sequence[Card]:
        """The project's cards, with the copies that the seats need and that supplies have given."""
        if not self.setup.piles and not self.setup.pieces:
            return self.cards
        lying = Counter(card.key for stack in table.stacks for card in stack)
        printed, deck = Counter(card.key for card in self.cards), list[Card]()
        for card in self.cards:
            home = self.opening_pile(card)
            sets = 1 if home.seat is None else self.seats
            if home.kind != "supply":
                deck += [card, *(card.copy() for _ in range(sets - 1))]
            elif printed.pop(card.key, 0):
                deck += [card.copy() for _ in range(max(sets, lying[card.key]))]
        short = self._listed_counts - Counter(card.key for card in deck)
        for card in self.cards:
            if self.opening_pile(card).kind != "supply":
                deck += [card.copy() for _ in range(short.pop(card.key, 0))]
        return deck

    @cached_property
    def _listed_counts(self) -> Counter[str]:
        """By key, how many copies the settings ask for by name."""
        wanted: Counter[str] = Counter()
        for item in self.piles.values():
            for name, number in item.opening.listed.items() if item.opening else ():
                if not item.only or is_called(item.only, name):
                    wanted[name] += number
        for piece in self.setup.pieces:
            wanted[piece.card] += self.seats if piece.each_seat else 1
        counts: Counter[str] = Counter()
        for name, number in wanted.items():
            if alike := [card.key for card in self.cards if is_called(card, name)]:
                counts.update([*alike, *[alike[0]] * number][:number])
        return counts

    def add_cards(self, table: Table, cards: Iterable[Card]) -> None:
        """Put each card in its opening pile, anywhere, leaving the others in their order."""
        seats = range(self.seats)
        newcomers = [seat for seat in seats if "counters" not in table.vars_of(seat)] or seats
        homes: dict[str, list[Card]] = {}
        given: Counter[str] = Counter()
        for card in cards:
            home = self.opening_pile(card)
            name = home.name
            if home.seat is not None:
                name = f"{home.role}{newcomers[given[card.key] % len(newcomers)]}"
                given[card.key] += 1
            homes.setdefault(name, []).append(card)
        for name, added in homes.items():
            self._mix_in(table, self.piles[name], added)

    def _mix_in(self, table: Table, pile: TableItem, added: Sequence[Card]) -> None:
        face_up = pile.changed_by(table[pile.name].vars).face_up
        held, faced = list(table[pile.name]), [c.up if face_up else c.down for c in added]
        if pile.opening and not pile.opening.shuffle:
            faced.sort(key=lambda card: -card.printed.project_card if card.printed else 0)
            held[:0] = faced
        else:
            for card in faced:
                held.insert(table.random.randint(0, len(held)), card)
        table[pile.name].cards = tuple(held)

    def add_seats(self, table: Table, seats: Sequence[int]) -> None:
        for seat in seats:
            self._lay_out_listed(table, seat)
        for deal in self.setup.deals:
            if self._is_for_seats(deal):
                self._deal_out(table, deal, seats)
        for seat in seats:
            table.vars_of(seat)["counters"] = self.setup.counters

    def _lay_out_listed(self, table: Table, seat: int | None) -> None:
        """Fetch the cards that the settings name, for a seat or for the middle."""

        def fetch(name: str) -> Card | None:
            alike = (card for card in self.cards if is_called(card, name))
            homes = dict.fromkeys(self.opening_pile(card).name for card in alike)
            own = (self.piles[home] for home in homes)
            names = [each.name if each.seat is None else f"{each.role}{seat or 0}" for each in own]
            return next(self._taken(table, names, partial(is_called, name=name)), None)

        for item in self.piles.values():
            if item.seat == seat and item.opening and item.opening.listed and not item.only:
                names = Counter(item.opening.listed).elements()
                self._mix_in(table, item, in_printed_order([*filter(None, map(fetch, names))]))
        for piece in self.setup.pieces:
            if piece.each_seat == (seat is not None) and (card := fetch(piece.card)):
                target = table[MIDDLE] if seat is None else table[AREA, seat]
                put_card(card, target, face_up=piece.face_up, mm=piece.at)
                if piece.angle:
                    table.vars_of(card)["angle"] = piece.angle

    def _taken(
        self, table: Table, sources: Iterable[str], fits: Callable[[Card], bool]
    ) -> Iterator[Card]:
        """Takes each card out as it is asked for, from the top."""
        for name in sources:
            for card in filter(fits, reversed(table[name].cards)):
                while self.piles[name].kind == "supply":
                    yield card.copy()
                yield table[name].remove(card)

    def _is_for_seats(self, deal: OpeningDeal) -> bool:
        if deal.to in (HAND, AREA, MIDDLE):
            return deal.to != MIDDLE
        return self.piles[self.pile_called(deal.to, 0)].seat is not None

    def _deal_out(self, table: Table, deal: OpeningDeal, seats: Sequence[int | None]) -> None:
        def fits(card: Card) -> bool:
            return not any(deal.cards) or deal.cards.takes(card.printed)

        for seat in [*seats] * deal.number:
            target = self._deal_target(table, deal, seat)
            sources = (
                [self.pile_called(deal.source, seat)]
                if deal.source
                else [
                    item.name
                    for item in self.piles.values()
                    if item.seat in (None, seat) and not item.name.startswith("discard")
                    if item.kind in ("pile", "bag") or (item.kind == "supply" and any(deal.cards))
                    if item.name != target.name
                ]
            )
            if (card := next(self._taken(table, sources, fits), None)) is None:
                continue
            if target.name in self.piles:
                self._mix_in(table, self.piles[target.name], [card])
            else:
                put_card(card, target, face_up=deal.face_up or target.private)

    def _deal_target(self, table: Table, deal: OpeningDeal, seat: int | None) -> Stack:
        if deal.to in (HAND, AREA, MIDDLE):
            return table[MIDDLE] if seat is None else table[deal.to, seat]
        return table[self.pile_called(deal.to, seat)]


def _any_card(card: Card) -> bool:
    return True
