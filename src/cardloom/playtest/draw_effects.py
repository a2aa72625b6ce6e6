"""What became of each card in a game, and how much of that was luck.

Each draw from a shuffled pile is a small randomised trial: the seat got this card, and might as
well have got any other that was left. Setting what came against what was to be expected measures a
card by luck alone, however many cards the winner went on to draw or play.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from cardloom.table.engine.game import Game
from cardloom.table.engine.stack import Stack
from cardloom.table.engine.table import Table
from cardloom.table.model.cards import Card
from cardloom.table.model.history import Piles, Shuffled, Step
from cardloom.table.model.moves import DRAG


@dataclass(slots=True)
class DrawEffect:
    name: str
    luck: list[float]
    """By seat: the copies drawn, less those to be expected."""
    variance: list[float]
    """Of that luck."""
    drawn: bool = False
    played: bool = False


def fates(table: Table, shuffled: Collection[str]) -> dict[str, DrawEffect]:
    """By key. `shuffled` names the stacks that a deal fills at random without `shuffle`."""
    assert table._history
    watcher = _Watcher(table, table._history.deal, shuffled)
    for step in table.steps:
        watcher.follow(step)
    return watcher.fates


def dealt_by_chance(game: Game) -> frozenset[str]:
    """The stacks whose cards depend on the seed, for rules that put a pack in order themselves."""
    try:
        deals = [Table(game, f"probe {number}", history=False).stacks for number in range(6)]
    except (Exception, SystemExit):  # The games themselves will report it.
        return frozenset()
    return frozenset(
        alike[0].name
        for alike in zip(*deals, strict=False)
        if len({stack.cards for stack in alike}) > 1
    )


class _Pack:
    """Shuffled cards that have not come up yet. Any of them is as likely as any other."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.left = Counter(card.key for card in cards)


class _Watcher:
    def __init__(self, table: Table, deal: Step, shuffled: Collection[str]) -> None:
        self.fates: dict[str, DrawEffect] = {}
        self._stacks, self._seats = table.stacks, table.game.seats
        self._packs: dict[int, _Pack] = {}
        """By serial, for each card that is still to come up."""
        piles = deal.after.piles
        # Tokens that the rules make up later could be endless in number.
        self._counted = {card.key for pile in (*piles, table.game.cards) for card in pile}
        groups = _shuffles(deal)
        if not groups:
            backs: dict[str, list[Card]] = {}
            for stack, pile in zip(self._stacks, piles, strict=True):
                for card in pile if stack.name in shuffled else ():
                    backs.setdefault(card.back, []).append(card)
            groups = list(map(tuple, backs.values()))
        self._own_decks = {deck for group in groups if (deck := self._own_deck(group, piles))}
        self._bottom_first = {
            stack
            for place, stack in enumerate(self._stacks)
            if _is_drawn_from_below(place, table.steps)
        }
        for group in groups:
            self._shuffle(group, piles, None)
        self._note_hands([()] * len(piles), piles)

    def follow(self, step: Step) -> None:
        before, after, groups = step.before.piles, step.after.piles, _shuffles(step)
        self._note_played(step)
        self._note_hands(before, after)
        reshuffled = {card._serial for group in groups for card in group}
        for stack, old, new in zip(self._stacks, before, after, strict=True):
            if old is not new and self._packs:
                self._follow_pile(stack, old, new, step, reshuffled)
        for group in groups:
            self._shuffle(group, after, step.seat)

    def _shuffle(self, group: Sequence[Card], piles: Piles, mover: int | None) -> None:
        """Start a pack, and count the cards that came up at once."""
        self._give_up(group)
        serials = _serials(group)
        placed = [
            (stack, card)
            for stack, pile in zip(self._stacks, piles, strict=True)
            for card in pile
            if card._serial in serials and card.key in self._counted
        ]
        pack = _Pack(card for _, card in placed)
        hands: dict[int | None, list[Card]] = {}
        for stack, card in placed:
            self._fate(card)
            if self._is_waiting(stack, card):
                self._packs[card._serial] = pack
            else:
                hands.setdefault(mover if stack.owner is None else stack.owner, []).append(card)
        for seat, cards in hands.items():
            self._draw(pack, cards, seat)

    def _follow_pile(
        self, stack: Stack, old: Sequence[Card], new: Sequence[Card], step: Step, mixed: set[int]
    ) -> None:
        waiting = [card for card in old if card._serial in self._packs]
        if not waiting:
            return
        here = [card._serial for card in new if self._is_waiting(stack, card)]
        staying = mixed.union(here)
        gone = [card for card in waiting if card._serial not in staying]
        rest = [card._serial for card in waiting if card._serial in staying]
        due = (waiting if stack in self._bottom_first else waiting[::-1])[: len(gone)]
        as_due = _serials(due) == _serials(gone)
        # When cards are picked out of the pile, what counts is what the shuffle had ready.
        for card, got in zip(due, due if as_due else gone, strict=True):
            seat = self._receiver(got, stack, step)
            self._draw(self._packs.pop(card._serial), [card], seat, came=as_due)
        in_order = [serial for serial in here if serial in self._packs] == rest
        if not as_due or not (in_order or mixed.issuperset(rest)):
            self._give_up(waiting)

    def _receiver(self, card: Card, source: Stack, step: Step) -> int:
        for stack, pile in zip(self._stacks, step.after.piles, strict=True):
            if stack.owner is not None and any(each._serial == card._serial for each in pile):
                return stack.owner
        return step.seat if source.owner is None else source.owner

    def _draw(self, pack: _Pack, cards: list[Card], seat: int | None, came: bool = True) -> None:
        size, count = pack.left.total(), len(cards)
        if seat is not None:
            spread = count * (size - count) / max(size - 1, 1)
            for key, copies in pack.left.items():
                fate, share = self.fates[key], copies / size
                fate.luck[seat] -= count * share
                fate.variance[seat] += spread * share * (1 - share)
            for card in cards:
                self.fates[card.key].luck[seat] += 1
                self.fates[card.key].drawn |= came
        for card in cards:
            pack.left[card.key] -= 1

    def _give_up(self, cards: Iterable[Card]) -> None:
        """Their packs' order is no longer down to luck alone."""
        spoiled = {self._packs[card._serial] for card in cards if card._serial in self._packs}
        if spoiled:
            self._packs = {s: pack for s, pack in self._packs.items() if pack not in spoiled}

    def _is_waiting(self, stack: Stack, card: Card) -> bool:
        unseen = card.face_down or (stack.private and stack.owner is None)
        return unseen or stack.name in self._own_decks

    def _own_deck(self, group: Sequence[Card], piles: Piles) -> str | None:
        """A seat may see into its own deck. It is where most of a pack of its own cards lies."""
        serials = _serials(group)
        held = Counter(
            stack
            for stack, pile in zip(self._stacks, piles, strict=True)
            for card in pile
            if card._serial in serials
        )
        if len({stack.owner for stack in held}) != 1:
            return None
        deck = held.most_common(1)[0][0]
        return deck.name if deck.private else None

    def _is_hand(self, stack: Stack) -> bool:
        return stack.private and stack.owner is not None and stack.name not in self._own_decks

    def _note_hands(self, before: Piles, after: Piles) -> None:
        for stack, old, new in zip(self._stacks, before, after, strict=True):
            if old is not new and self._is_hand(stack):
                for card in new:
                    if not card.face_down and card.key in self._counted:
                        self._fate(card).drawn = True

    def _note_played(self, step: Step) -> None:
        move = step.move
        cards = [move.card] if move.card else []
        for stack, old, new in zip(self._stacks, step.before.piles, step.after.piles, strict=True):
            if move.kind == DRAG and stack.name == move["source"]:
                cards += old[-move["count"] :]
            elif not move.card and old is not new and stack.owner == step.seat:
                cards += Counter(old) - Counter(new) if self._is_hand(stack) else ()
        for card in cards:
            if card.key in self._counted:
                self._fate(card).played = True

    def _fate(self, card: Card) -> DrawEffect:
        if card.key not in self.fates:
            self.fates[card.key] = DrawEffect(card.name, [0.0] * self._seats, [0.0] * self._seats)
        return self.fates[card.key]


def _shuffles(step: Step) -> list[tuple[Card, ...]]:
    """The groups of cards that a step shuffled. Each card belongs to its last."""
    groups: list[tuple[Card, ...]] = []
    for note in step.notes:
        if isinstance(note, Shuffled):
            again = _serials(note.cards)
            groups = [tuple(c for c in group if c._serial not in again) for group in groups]
            groups = [*filter(None, groups), note.cards]
    return groups


def _is_drawn_from_below(place: int, steps: Sequence[Step]) -> bool:
    """Whether cards left from under others, and only ever from the bottom."""
    from_below = False
    for step in steps:
        old, new = step.before.piles[place], step.after.piles[place]
        if old is not new and (gone := _serials(old) - _serials(new)):
            if gone != _serials(old[: len(gone)]):
                return False
            from_below |= len(gone) < len(old)
    return from_below


def _serials(cards: Iterable[Card]) -> set[int]:
    return {card._serial for card in cards}
