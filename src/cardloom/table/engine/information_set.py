"""Which cards a seat can place from what it has seen, and fair guesses at the rest.

Each card that the seat cannot place belongs to a pool: cards that might be in each other's places.
A discard pile shuffled into a new deck is a pool of its own, since the seat knows what is in it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Final

from cardloom.table.engine.stack import Stack
from cardloom.table.model.cards import Card
from cardloom.table.model.events import Event
from cardloom.table.model.history import Piles, Shuffled, State, Step
from cardloom.table.model.moves import cards_in
from cardloom.table.model.rng import Shuffler

_KNOWN: Final = -1
_UNSEEN: Final = 0


class Knowledge:
    """One seat's memory, brought up to date only when a bot asks for it."""

    def __init__(self, stacks: Sequence[Stack], seat: int, start: Piles, separate: bool) -> None:
        self.steps: list[Step] = []
        self.appearances: Counter[Hashable] = Counter()
        self._stacks, self._seat = stacks, seat
        self._piles: Piles = [()] * len(stacks)
        self._told: set[int] = set()
        self._pools = {
            card._serial: stack.owner + 1
            for stack, pile in zip(stacks, start, strict=True)
            if separate and stack.owner is not None
            for card in pile
        }
        self._last_pool = max(self._pools.values(), default=_UNSEEN)

    def follow(self, step: Step) -> None:
        self.steps.append(step)
        self.appearances[appearance(self._stacks, step.after, self._seat)] += 1
        for note in (*step.notes, step.after):
            if isinstance(note, State):
                self.look(note.piles)
            elif isinstance(note, Shuffled):
                self._learn(())
                self._mix(note.cards)
            elif note.to in (None, self._seat):
                self._told.update(card._serial for card in cards_in(*note.data.values()))

    def look(self, piles: Piles) -> None:
        changed = [
            (stack, before, after)
            for stack, before, after in zip(self._stacks, self._piles, piles, strict=True)
            if before is not after
        ]
        seen = {
            card._serial
            for stack, _, after in changed
            if stack.shows_to(self._seat)
            for card in after
            if not card.face_down
        }
        for stack, before, after in changed:
            if self._is_closed_hand(stack):
                self._watch_hand(before, after, seen | self._told)
        self._learn(seen)
        self._piles = piles

    def guess(self, piles: Piles, rng: Shuffler) -> tuple[list[list[Card]], dict[int, int]]:
        """Deal the cards that the seat cannot place afresh, and say whose place each one took.

        Nothing about the result depends on where those cards really lie.
        """
        guessed = [
            sorted(pile, key=self._hand_order) if self._is_closed_hand(stack) else list(pile)
            for stack, pile in zip(self._stacks, piles, strict=True)
        ]
        places: dict[tuple[int, str], list[tuple[list[Card], int]]] = defaultdict(list)
        for pile in guessed:
            for index, card in enumerate(pile):
                if (pool := self._pool(card)) != _KNOWN:
                    places[pool, card.back].append((pile, index))
        replaced = {}
        for spots in places.values():
            cards = sorted((pile[index] for pile, index in spots), key=lambda card: card.key)
            rng.shuffle(cards)
            for (pile, index), card in zip(spots, cards, strict=True):
                replaced[pile[index]._serial] = card._serial
                pile[index] = card.down if pile[index].face_down else card.up
        return guessed, replaced

    def _pool(self, card: Card) -> int:
        return self._pools.get(card._serial, _UNSEEN)

    def _hand_order(self, card: Card) -> tuple[int, str, bool]:
        pool = self._pool(card)
        return pool, card.key if pool == _KNOWN else card.back, card.face_down

    def _is_closed_hand(self, stack: Stack) -> bool:
        """Another seat's hand, where no one can follow a card by its place."""
        return stack.private and stack.owner not in (None, self._seat)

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


def appearance(stacks: Sequence[Stack], state: State, seat: int) -> Hashable:
    """Equal for states that look the same to a seat."""
    piles, values = [], [state.vars]
    for stack, pile in zip(stacks, state.piles, strict=True):
        if not stack.shows_to(seat):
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
    return "|".join(piles), repr(own_values), tuple(scopes), state.turn


def reveals(stacks: Sequence[Stack], seats: int, step: Step) -> bool:
    """Whether a step drew on chance or showed anyone a card that was hidden from them."""
    if step.before.chance != step.after.chance:
        return True

    def visible(piles: Piles, seat: int) -> set[int]:
        shown = (pile for stack, pile in zip(stacks, piles, strict=True) if stack.shows_to(seat))
        return {card._serial for pile in shown for card in pile if not card.face_down}

    for seat in range(seats):
        known = visible(step.before.piles, seat)
        for note in (*step.notes, step.after):
            if isinstance(note, State) and not visible(note.piles, seat) <= known:
                return True
            told = isinstance(note, Event) and note.to in (None, seat) and note.data.values()
            if told and any(card._serial not in known for card in cards_in(*told)):
                return True
    return False
