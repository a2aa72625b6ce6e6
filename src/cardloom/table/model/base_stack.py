"""A named pile in a state, and the operations on its cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import attrgetter, is_

from cardloom.deck.problems import counted
from cardloom.table.model.cards import Card
from cardloom.table.model.places import Place
from cardloom.table.model.rng import Shuffler
from cardloom.table.model.stack_settings import StackSettings
from cardloom.table.model.state import State

_turned = attrgetter("_reverse")


class BaseStack(Place):
    """The part of `Stack` that needs no table. It is a handle: the cards lie in the state."""

    _state: State
    _dragged_from: int | None = None
    """During a drag, how many cards it had before."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._state.piles[self.name]

    @cards.setter
    def cards(self, cards: Iterable[Card]) -> None:
        self._state.piles[self.name] = tuple(cards)
        self._state.cached = None

    def __len__(self) -> int:
        return len(self._state.piles[self.name])

    def __iter__(self) -> Iterator[Card]:
        return iter(self._state.piles[self.name])

    def __getitem__(self, index: int) -> Card:
        return self._state.piles[self.name][index]

    def __contains__(self, card: object) -> bool:
        return card in self._state.piles[self.name]

    def __repr__(self) -> str:
        return f"<Stack {self.name}: {', '.join(map(str, self.cards)) or 'empty'}>"

    @property
    def top(self) -> Card | None:
        cards = self._state.piles[self.name]
        return cards[-1] if cards else None

    def peek(self, depth: int = 0) -> Card | None:
        """The card at a depth, the top being 0, or None past the bottom."""
        if depth < 0:
            raise ValueError(f"a depth counts from 0 at the top; it cannot be {depth}")
        return self[-1 - depth] if depth < len(self) else None

    def last(self, count: int) -> tuple[Card, ...]:
        """The top `count` cards, bottom first."""
        cards = self._state.piles[self.name]
        if not 0 <= count <= len(cards):
            has = counted(len(cards), "card")
            raise ValueError(f"`{self.name}` has {has}, so it cannot give {count}")
        return cards[len(cards) - count :]

    def push(self, *cards: Card | None, under: bool = False) -> None:
        """Add cards on top, or `under` the rest. One that is on the table already is copied."""
        state, added = self._state, []
        piles, serials = state.pushed
        # A deal may push hundreds of cards one by one, so the last push's set is used again.
        if len(piles) != len(state.piles) or not all(map(is_, piles, state.piles.values())):
            serials = {card._serial for pile in state.piles.values() for card in pile}
        state.pushed = (), set()
        for card in cards:
            if isinstance(card, Card):
                new = card.copy() if card._serial in serials else card
                added.append(state.on_push(new) if state.on_push else new)
                serials.add(added[-1]._serial)
            elif card is not None:
                given = type(card).__name__
                raise TypeError(f"push takes cards, not a {given}; for a list, write push(*cards)")
        if state.pushed_cards is not None:
            state.pushed_cards += added
        held = state.piles[self.name]
        self._arrange((*added, *held) if under else (*held, *added))
        state.pushed = tuple(state.piles.values()), serials

    def pop(self) -> Card | None:
        card, self.cards = self.top, self.cards[:-1]
        return card

    def remove(self, card: Card) -> Card:
        """Take out that very card, or else the uppermost one equal to it."""
        state = self._state
        cards, serial = state.piles[self.name], card._serial
        index = 0
        for each in cards:
            if each._serial == serial:
                break
            index += 1
        else:
            if card not in cards:
                raise ValueError(f"{card} is not in `{self.name}`")
            index = len(cards) - 1 - cards[::-1].index(card)
        state.piles[self.name] = cards[:index] + cards[index + 1 :]
        state.cached = None
        return cards[index]

    def clear(self) -> None:
        self.cards = ()

    def move(self, target: BaseStack, count: int = 1, *, animate: bool = False) -> None:
        """Move the top cards onto another stack, keeping their order, as a drop does."""
        if not isinstance(target, BaseStack):
            raise _no_stack(target)
        state = self._state
        held = state.piles[self.name]
        cards = held[-count:] if 0 < count <= len(held) else self.last(count)
        if cards and target is not self:
            state.piles[self.name] = held[:-count]
            state.cached = None
            target._receive(cards, animate)

    def deal(self, target: BaseStack, count: int = 1, *, animate: bool = False) -> None:
        """As `move`, but a stack that runs short gives what it has."""
        if not isinstance(target, BaseStack):
            raise _no_stack(target)
        self.move(target, min(count, len(self._state.piles[self.name])), animate=animate)

    def draw(
        self,
        target: BaseStack,
        count: int = 1,
        *,
        refill: BaseStack | None = None,
        animate: bool = False,
    ) -> tuple[Card, ...]:
        """Move cards one by one to a stack, face up, and give them.

        When this stack runs out, `refill` is shuffled to replace it. If both do, fewer are drawn.
        """
        if not isinstance(target, BaseStack):
            raise _no_stack(target)
        held = self.cards
        kept = max(len(held) - max(count, 0), 0)
        drawn = tuple([card.up for card in reversed(held[kept:])])
        if drawn:
            self.cards = held[:kept]
            target._receive(drawn, animate)
        if len(drawn) >= count or not refill:
            return drawn
        cards, refill.cards = refill.cards, ()
        self.cards = cards if self._settings.private else [card.down for card in cards]
        self.shuffle()
        return drawn + self.draw(target, count - len(drawn), animate=animate)

    def move_card(self, card: Card, target: BaseStack, *, animate: bool = False) -> None:
        """Move one card from any depth onto a stack."""
        if not isinstance(target, BaseStack):
            raise _no_stack(target)
        target._receive((self.remove(card),), animate)

    def gather(self, sources: Iterable[BaseStack], *, animate: bool = False) -> None:
        """Move all the cards of other stacks onto this one."""
        cards: tuple[Card, ...] = ()
        for source in sources:
            state = source._state
            cards += state.piles[source.name]
            state.piles[source.name] = ()
            state.cached = None
        self._receive(cards, animate)

    def flip(self, target: BaseStack, count: int = 1, *, animate: bool = False) -> None:
        """Turn the top cards over as a packet onto a stack: their order and facing reverse."""
        if not isinstance(target, BaseStack):
            raise _no_stack(target)
        state = self._state
        held = state.piles[self.name]
        if cards := held[-count:] if 0 < count <= len(held) else self.last(count):
            state.piles[self.name] = held[:-count]
            state.cached = None
            target._receive(tuple(map(_turned, reversed(cards))), animate)

    def turn(self, card: Card | None = None) -> None:
        """Turn a card over where it lies; by default the top one, if there is one."""
        if card is None:
            card = self.top
        elif card._serial not in {each._serial for each in self.cards}:
            raise ValueError(f"{card} is not in `{self.name}`")
        if card is not None:
            serial = card._serial
            self.cards = tuple(c.turned if c._serial == serial else c for c in self.cards)

    def shuffle(self, rng: Shuffler | None = None) -> None:
        """Shuffle with the table's generator. Nobody knows these cards' places afterwards."""
        cards = list(self.cards)
        self._state.shuffle(cards, self.name, rng)
        self._arrange(tuple(cards))

    @property
    def _settings(self) -> StackSettings:
        return self._state.settings[self.name]

    def _receive(self, cards: tuple[Card, ...], animate: bool = False) -> None:
        state, name = self._state, self.name
        cards = state.piles[name] + cards
        order = state.settings[name].order
        state.piles[name] = tuple(sorted(cards, key=order)) if order else cards
        state.cached = None
        if animate and state.journal is not None:
            state.journal.append(state.snapshot())

    def _arrange(self, cards: tuple[Card, ...]) -> None:
        order = self._settings.order
        self.cards = sorted(cards, key=order) if order else cards


def _no_stack(target: object) -> TypeError:
    fix = "the target comes before the count"
    if isinstance(target, str):
        fix = f'write table["{target}"]'
    elif isinstance(target, Card):
        fix = "for a chosen card, write move_card(card, target)"
    return TypeError(f"cards move to a stack, not to {target!r}; {fix}")
