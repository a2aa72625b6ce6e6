"""What cards are worth, alone, in sets, on scales and by majority."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cardloom.games.kits.definitions import Definition, Scoring
from cardloom.games.kits.interpreter.continuous import CurrentNumbers
from cardloom.games.kits.interpreter.resolution import Resolution
from cardloom.sentences import tree
from cardloom.table import Card

Applies = Callable[[Card, Scoring], bool]
"""Whether a card's ability scores at this moment."""


class ScoreLine(NamedTuple):
    seat: int
    name: str
    """Of the card whose sentence gave the points."""
    points: int


class Scores(CurrentNumbers):
    has_bonuses = False
    """Whether a card's variable `times` can multiply its worth."""

    def score_lines(
        self,
        holdings: Sequence[Sequence[Card]],
        applies: Applies = lambda card, ability: True,
        only: int | None = None,
    ) -> list[ScoreLine]:
        """The points of each seat's cards, by name; or `only` one's, and all shares in those."""
        points: Counter[tuple[int, str]] = Counter()
        majorities: dict[object, tuple[tree.MajorityScore, Card, set[int]]] = {}
        for seat, cards in enumerate(holdings):
            if only not in (None, seat):
                continue
            scored: set[object] = set()
            for card, bearer, ability in self._scoring(cards):
                if not applies(card, ability):
                    continue
                if isinstance(ability, tree.Worth) and not ability.once:
                    points[seat, bearer.name] += self._worth(ability, card, seat)
                elif isinstance(ability, tree.MajorityScore):
                    shared = bearer.identities[id(ability)]
                    majorities.setdefault(shared, (ability, bearer.card, set()))[2].add(seat)
                elif (identity := bearer.identities[id(ability)]) not in scored:
                    scored.add(identity)
                    source = card if isinstance(ability, tree.Worth) else bearer.card
                    points[seat, bearer.name] += self._once(ability, source, seat, cards)
        for majority, card, holders in majorities.values():
            for seat, share in self._shares(majority, card, holdings):
                if seat in holders or not majority.holders_only:
                    points[seat, self.definition(card).name] += share
        return [ScoreLine(*key, value) for key, value in sorted(points.items()) if value]

    def _scoring(self, cards: Sequence[Card]) -> Iterator[tuple[Card, Definition, Scoring]]:
        """A card that counts as a Kite shares in the sets and majorities of Kites."""
        for card in cards:
            own = self.definition(card)
            for ability in own.scoring:
                yield card, own, ability
            for other in self.library.counted_as(own) if own.counts_as else ():
                for ability in other.scoring:
                    if not isinstance(ability, tree.Worth):
                        yield card, other, ability

    def _worth(self, worth: tree.Worth, card: Card, seat: int) -> int:
        if worth.condition is None and isinstance(worth.amount, int):
            points = worth.amount
        else:
            now = Resolution(card, seat)
            counts = worth.condition is None or self.holds(worth.condition, now)
            points = self.amount(worth.amount, now) if counts else 0
        own = self.position.vars_of(card) if self.has_bonuses else {}
        return points * int(own.get("times", 1))

    def _once(
        self,
        ability: tree.Worth | tree.SetScore | tree.ScaleScore,
        card: Card,
        seat: int,
        cards: Sequence[Card],
    ) -> int:
        now = Resolution(card, seat)
        if isinstance(ability, tree.Worth):
            return self._worth(ability, card, seat)
        if isinstance(ability, tree.SetScore) and ability.distinct:
            fitting = self.fitting(cards, ability.filters, now)
            copies = Counter(self.definition(each).name for each in fitting)
            return _sets_of_different(list(copies.values()), ability.size) * ability.points
        count = self.tally(cards, ability.filters, now, ability.distinct)
        if isinstance(ability, tree.SetScore):
            return count // ability.size * ability.points
        return max((step for step in ability.steps if step[0] <= count), default=(0, 0))[1]

    def _shares(
        self, majority: tree.MajorityScore, card: Card, holdings: Sequence[Sequence[Card]]
    ) -> Iterator[tuple[int, int]]:
        counts = [
            self.tally(cards, majority.filters, Resolution(card, seat), False)
            for seat, cards in enumerate(holdings)
        ]
        seats = [seat for seat, count in enumerate(counts) if count or majority.fewest]
        seats.sort(key=counts.__getitem__, reverse=not majority.fewest)
        place = 0
        for _, group in groupby(seats, counts.__getitem__):
            tied = list(group)
            # A loss is rounded down in size too.
            share = int(sum(majority.points[place : place + len(tied)]) / len(tied))
            yield from ((seat, share) for seat in tied)
            place += len(tied)


def _sets_of_different(copies: list[int], size: int) -> int:
    """A name can be in each set only once."""
    sets = sum(copies) // size
    while sum(min(count, sets) for count in copies) < sets * size:
        sets -= 1
    return sets
