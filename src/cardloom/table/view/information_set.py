"""Which cards a seat can place from what it has seen, and determinizations of the rest.

Each card that the seat cannot place belongs to a pool: cards that might be in each other's places.
A discard pile shuffled into a new deck is a pool of its own, since the seat knows what is in it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Final

from cardloom.table.model.cards import Card
from cardloom.table.model.events import Event
from cardloom.table.model.history import Step, is_sealed
from cardloom.table.model.moves import cards_in
from cardloom.table.model.rng import Chance, Shuffler
from cardloom.table.model.stack_settings import StackSettings
from cardloom.table.model.state import Piles, Shuffled, Snapshot
from cardloom.table.model.variables import ScopedValues

_KNOWN: Final = -1
_UNSEEN: Final = 0


class InformationSet:
    """One seat's memory, brought up to date only when a bot asks for it."""

    def __init__(self, seat: int, start: Snapshot, separate_decks: bool) -> None:
        self.steps: list[Step] = []
        self.appearances: Counter[Hashable] = Counter()
        self._seat = seat
        self._last = start._replace(piles={})
        self._told: set[int] = set()
        self._pools = {
            card._serial: stack.owner + 1
            for name, stack in start.settings.items()
            if separate_decks and stack.owner is not None
            for card in start.piles[name]
        }
        self._last_pool = max(self._pools.values(), default=_UNSEEN)

    def follow(self, step: Step) -> None:
        self.steps.append(step)
        self.appearances[appearance(step.after, self._seat)] += 1
        for entry in (*step.journal, step.after):
            if isinstance(entry, Snapshot):
                self.observe(entry)
            elif isinstance(entry, Shuffled):
                self._learn(())
                self._mix(entry.cards)
            elif entry.to in (None, self._seat):
                self._told.update(card._serial for card in cards_in(*entry.data.values()))

    def observe(self, state: Snapshot) -> None:
        last, self._last = self._last, state
        changed = [
            name
            for name, pile in state.piles.items()
            if pile is not last.piles.get(name) or state.settings[name] is not last.settings[name]
        ]
        seen = _visible(state, self._seat, changed)
        for name in changed:
            if self._is_closed_hand(state.settings[name]):
                self._watch_hand(last.piles.get(name, ()), state.piles[name], seen | self._told)
        self._learn(seen)

    def determinize(self, state: Snapshot, rng: Shuffler) -> Snapshot:
        """The state with the cards that the seat cannot place dealt afresh, and no others' secrets.

        Nothing about the result depends on where those cards really lie.
        """
        piles, exchange = self._redeal(state, rng)
        scoped = _exchanged_variables(state, exchange, self._seat)
        return state._replace(piles=piles, scoped=scoped, rng=Chance(repr(rng.random())).state)

    def exchange(self, state: Snapshot, rng: Shuffler) -> dict[int, Card]:
        """By serial, a card that might be in each card's place, for all that the seat can tell.

        That includes the cards that a waiting move has taken off their stacks.
        """
        move = state.pending
        had = chain(*move.start.piles.values(), move.new_cards) if move else ()
        return self._redeal(state, rng, state.on_no_stack(had))[1]

    def might_be_swapped(self, one: Card, other: Card) -> bool:
        return self._pool(one) == self._pool(other) != _KNOWN and one.back == other.back

    def with_exchange(self, state: Snapshot, exchange: Mapping[int, Card]) -> Snapshot:
        """As `exchanged`, with other seats' hands in an order that tells nothing."""
        piles = {
            name: tuple(sorted(pile, key=self._hand_order))
            for name, pile in state.piles.items()
            if self._is_closed_hand(state.settings[name])
        }
        return exchanged(state._replace(piles={**state.piles, **piles}), exchange, self._seat)

    def _redeal(
        self, state: Snapshot, rng: Shuffler, held: Sequence[Card] = ()
    ) -> tuple[Piles, dict[int, Card]]:
        """Also gives, by serial, the card that took each card's place."""
        guessed = {name: list(pile) for name, pile in state.piles.items()}
        places: dict[tuple[int, str], list[tuple[list[Card], int]]] = defaultdict(list)
        for name, pile in guessed.items():
            if self._is_closed_hand(state.settings[name]):
                pile.sort(key=self._hand_order)
        for pile in (*guessed.values(), list(held)):
            for index, card in enumerate(pile):
                if (pool := self._pool(card)) != _KNOWN:
                    places[pool, card.back].append((pile, index))
        replaced = {}
        for spots in places.values():
            cards = sorted((pile[index] for pile, index in spots), key=lambda card: card.key)
            rng.shuffle(cards)
            for (pile, index), card in zip(spots, cards, strict=True):
                replaced[pile[index]._serial] = card
                pile[index] = card.down if pile[index].face_down else card.up
        for name, pile in guessed.items():
            if order := state.settings[name].order:
                pile.sort(key=order)
        return {name: tuple(pile) for name, pile in guessed.items()}, replaced

    def _pool(self, card: Card) -> int:
        return self._pools.get(card._serial, _UNSEEN)

    def _hand_order(self, card: Card) -> tuple[int, str, bool]:
        pool = self._pool(card)
        return pool, card.key if pool == _KNOWN else card.back, card.face_down

    def _is_closed_hand(self, stack: StackSettings) -> bool:
        """Another seat's hand, where no one can follow a card by its place."""
        return stack.private and stack.owner not in (None, self._seat) and not stack.hidden

    def _watch_hand(self, before: Sequence[Card], after: Sequence[Card], seen: set[int]) -> None:
        kept = {card._serial for card in after}
        left = [card for card in before if card._serial not in kept]
        if any(card._serial not in seen for card in left):
            self._mix(before)
            return
        for card in left:
            # For all the seat can tell, that was the copy which it knew to be there.
            twins = (c for c in after if c.key == card.key and self._pool(c) == _KNOWN)
            if self._pool(card) != _KNOWN and (twin := next(twins, None)):
                self._pools[twin._serial] = self._pool(card)

    def _learn(self, seen: Iterable[int]) -> None:
        self._pools.update(dict.fromkeys((*seen, *self._told), _KNOWN))
        self._told.clear()

    def _mix(self, cards: Sequence[Card]) -> None:
        pools = {self._pool(card) for card in cards} - {_KNOWN}
        self._last_pool += 1
        into = min(pools, default=self._last_pool)
        if len(pools) > 1:
            self._pools = {s: into if pool in pools else pool for s, pool in self._pools.items()}
        self._pools.update((card._serial, into) for card in cards)


def exchanged(state: Snapshot, exchange: Mapping[int, Card], seat: int) -> Snapshot:
    """The state with cards in each other's places, and no secrets but the seat's."""
    piles = {}
    for name, pile in state.piles.items():
        cards = [exchanged_card(card, exchange) for card in pile]
        order = state.settings[name].order
        piles[name] = tuple(sorted(cards, key=order) if order else cards)
    return state._replace(piles=piles, scoped=_exchanged_variables(state, exchange, seat))


def exchanged_card(card: Card, exchange: Mapping[int, Card]) -> Card:
    other = exchange.get(card._serial, card)
    return other.down if card.face_down else other.up


def _exchanged_variables(state: Snapshot, exchange: Mapping[int, Card], seat: int) -> ScopedValues:
    """A card's variables stay with its place, unless the seat cannot see them there."""
    closed = {
        card._serial
        for name, stack in state.settings.items()
        if not stack.shows_to(seat)
        for card in state.piles[name]
    }
    scoped: ScopedValues = {}
    for (kind, which), values in state.scoped.items():
        if kind == "card" and isinstance(which, int) and which in exchange:
            if which not in closed:
                scoped[kind, exchange[which]._serial] = values
        elif kind != "secret" or which == seat:
            scoped[kind, which] = values
    return scoped


def appearance(state: Snapshot, seat: int) -> Hashable:
    """Equal for states that look the same to a seat."""
    piles, values = [], [state.vars]
    for name, pile in state.piles.items():
        if not state.settings[name].shows_to(seat):
            piles.append(str(len(pile)))
            continue
        piles.append(" ".join(["-" if card.face_down else card.key for card in pile]))
        if state.scoped:
            values += [state.scoped.get(("card", card._serial), {}) for card in pile]
    scopes = sorted(
        (scope, repr(own))
        for scope, own in state.scoped.items()
        if scope[0] in ("seat", "stack") or scope == ("secret", seat)
    )
    own_values = [(place, each) for place, each in enumerate(values) if each]
    looks = "|".join(piles), repr(own_values), tuple(scopes), state.turn
    if pending := state.pending:
        question = pending.question(seat)
        return looks, len(pending.answers), question and (question.prompt, question._chosen)
    return looks


def reveals(step: Step, seats: int) -> bool:
    """Whether a step drew on chance or showed anyone a card that was hidden from them."""
    if step.before.rng != step.after.rng or _may_show_secrets_of_move(step):
        return True
    for seat in range(seats):
        known = _visible(step.before, seat, step.before.piles)
        for entry in (*step.journal, step.after):
            if isinstance(entry, Snapshot) and not _visible(entry, seat, entry.piles) <= known:
                return True
            told = isinstance(entry, Event) and entry.to in (None, seat) and entry.data.values()
            if told and any(card._serial not in known for card in cards_in(*told)):
                return True
    return False


def _may_show_secrets_of_move(step: Step) -> bool:
    """Rules that go on after an answer may show another seat's answer, or an earlier roll."""
    move = step.before.pending
    if move is None or is_sealed(step):
        return False
    asked = chain(move.questions, *(each.questions for each in move.answers))
    return move.start.rng != step.after.rng or any(seat != step.seat for seat in asked)


def _visible(state: Snapshot, seat: int, stacks: Iterable[str]) -> set[int]:
    shown = [state.piles[name] for name in stacks if state.settings[name].shows_to(seat)]
    serials = {card._serial for pile in shown for card in pile if not card.face_down}
    if state.pending and (question := state.pending.question(seat)):
        offered = state.on_no_stack(cards_in(*question.options, question.about))
        serials.update(card._serial for card in offered)
    return serials
