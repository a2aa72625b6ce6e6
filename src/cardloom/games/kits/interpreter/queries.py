"""Filters, amounts and conditions. They change nothing and ask nothing."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from typing import Final, assert_never

from cardloom.games.kits.definitions import CHOSEN_PLAYERS, UNSEEN
from cardloom.games.kits.interpreter.resolution import Resolution, Thing, cards_among, includes
from cardloom.games.kits.interpreter.zones import Zones
from cardloom.sentences import tree
from cardloom.table import Card, Seat

MAX_AMOUNT: Final = 999_999

_RELATIONS: Final = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_PRINTED: Final[frozenset[type]] = frozenset({tree.OfKind, tree.Called, tree.Symbol})
"""The filters that nothing at the table can change."""
_DAMAGED: Final = tree.InState("damaged")
_ABOUT_DAMAGE: Final = ((_DAMAGED,), (tree.Unlike(_DAMAGED),))
_COMBINED: Final[dict[str, Callable[[list[int]], int]]] = {
    "sum": sum,
    "highest": max,
    "lowest": min,
}


def bounded(number: int) -> int:
    return max(-MAX_AMOUNT, min(number, MAX_AMOUNT))


class Queries(Zones, ABC):
    @abstractmethod
    def stat(self, card: Card, stat: str) -> int: ...

    @abstractmethod
    def traits(self, card: Card) -> frozenset[str]: ...

    def resource(self, seat: int, name: str) -> int:
        held: int = self.position.vars_of(seat)[name]
        return held

    # Which cards

    def weight(self, card: Card, filters: Sequence[tree.Filter], now: Resolution) -> int:
        """0 if the card fails a filter; else how many times it counts, which is usually 1."""
        most = 1
        for each in filters:
            if not (weight := self._weight(card, each, now)):
                return 0
            most = max(most, weight)
        return most

    def _weights(
        self, cards: Sequence[Card], filters: Sequence[tree.Filter], now: Resolution
    ) -> list[int]:
        """Scoring counts by kind and name so often that those weights are cached."""
        if not _PRINTED.issuperset(map(type, filters)):
            return [self.weight(card, filters, now) for card in cards]
        cache, weights = self.library.weights.setdefault(tuple(filters), {}), []
        for card, found in zip(cards, map(self.library.of, cards), strict=True):
            if found not in cache:
                cache[found] = self.weight(card, filters, now)
            weights.append(cache[found])
        return weights

    def _weight(self, card: Card, test: tree.Filter, now: Resolution) -> int:
        match test:
            case tree.OfKind(kind):
                found = self.definition(card)
                return self._counts_as(card, test) or kind.casefold() in found.kinds
            case tree.Called(name):
                return self._counts_as(card, test) or self.definition(card).name == name
            case tree.Symbol():
                return self._counts_as(card, test)
            case tree.WithKeyword(keyword):
                return keyword in self.traits(card)
            case tree.WithStat(stat, relation, amount):
                compare, has_it = _RELATIONS[relation], stat in self.definition(card).numbers
                return has_it and bool(compare(self.stat(card, stat), self.amount(amount, now)))
            case tree.InState(state):
                return self._in_state(card, state, now)
            case tree.Unlike(other):
                return not self._weight(card, other, now)
            case tree.AnyOf(filters):
                return max((self._weight(card, each, now) for each in filters), default=0)
        assert_never(test)

    def _counts_as(self, card: Card, what: tree.Filter) -> int:
        aliases = self.definition(card).counts_as
        return sum(each.count for each in aliases if each.what == what) if aliases else 0

    def _in_state(self, card: Card, state: str, now: Resolution) -> int:
        match state:
            case "other":
                return card is not now.card
            case "not it":
                return not includes(now.it, card)
            case "damaged":
                return bool(self.position.vars_of(card).get("damage"))
            case "same name":
                return self._weight(card, tree.Called(self.definition(now.card).name), now)
        return self.definition(card).name in [self.definition(c).name for c in cards_among(now.it)]

    def player_fits(self, seat: Seat, filters: Sequence[tree.Filter], now: Resolution) -> bool:
        """Filters that only a card can pass or fail leave a player in."""
        if tree.InState("not it") in filters and any(
            isinstance(each, Seat) and each == seat for each in now.it
        ):
            return False
        is_damaged = self.resource(int(seat), "life") < self.options["life"]
        return (tree.Unlike(_DAMAGED) if is_damaged else _DAMAGED) not in filters

    def earlier(self, which: str, now: Resolution) -> Sequence[Thing]:
        return (now.card,) if which == "this" else now.it if which == "it" else now.rest

    def pool(self, cards: tree.CardSet, seats: Sequence[int], now: Resolution) -> Sequence[Card]:
        """The cards of the set's zone, before its filters."""
        return now.rest if cards.zone == "them" else self.cards_in(cards.zone, seats)

    def fitting(
        self, cards: Sequence[Card], filters: Sequence[tree.Filter], now: Resolution
    ) -> list[Card]:
        return list(compress(cards, self._weights(cards, filters, now)) if filters else cards)

    def _groups(self, cards: tree.Cards, now: Resolution) -> Iterator[list[Card]]:
        """The cards that are counted: one group, or one for each player that you might choose."""
        if isinstance(cards, tree.Earlier):
            yield cards_among(self.earlier(cards.which, now))
            return
        seats = self.players(cards.whose, now)
        for group in [[seat] for seat in seats] if cards.whose in CHOSEN_PLAYERS else [seats]:
            found = self.fitting(self.pool(cards, group, now), cards.filters, now)
            if cards.pick == "top":
                found.reverse()
            yield found if cards.pick == "all" else found[: self.count(cards.count, now)]

    # How many

    def count(self, amount: tree.Amount, now: Resolution) -> int:
        """An amount that cannot be below 0."""
        return max(self.amount(amount, now), 0)

    def amount(self, amount: tree.Amount, now: Resolution) -> int:
        """Where it depends on a player of your choice, this is the greatest."""
        if isinstance(amount, int):
            return amount if -MAX_AMOUNT <= amount <= MAX_AMOUNT else bounded(amount)
        return bounded(max(self._values(amount, now), default=0))

    def _values(self, amount: tree.Amount, now: Resolution) -> list[int]:
        match amount:
            case int():
                return [amount]
            case tree.CountOf(cards, distinct):
                filters = cards.filters if isinstance(cards, tree.CardSet) else ()
                return [self.tally(c, filters, now, distinct) for c in self._groups(cards, now)]
            case tree.StatOf(stat, cards, how):
                groups, combine = self._groups(cards, now), _COMBINED[how]
                return [combine([max(self.stat(c, stat), 0) for c in e] or [0]) for e in groups]
            case tree.TimesDone():
                return [self._times_done(amount, now)]
            case tree.ResourceOf(resource, who):
                held = [self.resource(seat, resource) for seat in self.players(who, now)]
                return held if who in CHOSEN_PLAYERS else [sum(held)]
            case tree.ThatMany():
                return [now.many]
            case tree.EmptyPiles():
                return [self.empty_piles()]
            case tree.Scaled(inner, times, per, plus):
                return [each // per * times + plus for each in self._values(inner, now)]
        assert_never(amount)

    def tally(
        self, cards: Sequence[Card], filters: Sequence[tree.Filter], now: Resolution, distinct: bool
    ) -> int:
        """How many of the cards pass, or with `distinct` how many names do."""
        if distinct:
            return len({self.definition(card).name for card in self.fitting(cards, filters, now)})
        return sum(self._weights(cards, filters, now)) if filters else len(cards)

    def this_turn(self, happening: str) -> Iterator[tuple[int, Card | None]]:
        """The seat and card of each time that it has happened in this turn."""
        for what, seat, key, mark in self.vars.get("happened", ()):
            if what == happening:
                card = self.marked(mark) if mark else None
                yield seat, card or (self.library.by_key.get(key, UNSEEN).card if key else None)

    def _times_done(self, times: tree.TimesDone, now: Resolution) -> int:
        seats, happening = self.players(times.who, now), times.happening
        this_way = [(seat, card) for what, seat, card in now.this_way if what == happening]
        return sum(
            self.weight(card, times.filters, now) if card else not times.filters
            for seat, card in (
                this_way if times.within == "this way" else self.this_turn(happening)
            )
            if seat in seats
        )

    # Whether

    def holds(self, condition: tree.Condition, now: Resolution) -> bool:
        match condition:
            case tree.Compare(left, relation, right):
                ours, theirs = self._values(left, now), self._values(right, now)
                return any(_RELATIONS[relation](one, other) for one in ours for other in theirs)
            case tree.Matches(cards, filters):
                things = self.earlier(cards.which, now)
                found = things if filters in _ABOUT_DAMAGE else cards_among(things)
                return bool(found) and all(
                    self.player_fits(each, filters, now)
                    if isinstance(each, Seat)
                    else self.weight(each, filters, now)
                    for each in found
                )
            case tree.Done():
                return now.done
            case tree.Negated(other):
                return not self.holds(other, now)
            case tree.Joined(by, conditions):
                return (all if by == "and" else any)(self.holds(each, now) for each in conditions)
        assert_never(condition)
