"""What became of each card in a game, and how much of that was luck.

Each draw from a shuffled pile is a small randomised trial: the seat got this card, and might as
well have got any other that was left. Setting what came against what was to be expected measures a
card by luck alone, however many cards the winner went on to draw or play.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import is_, is_not

from cardloom.table import Card, Game, Table
from cardloom.table.model.history import Step
from cardloom.table.model.moves import DRAG
from cardloom.table.model.state import Shuffled, Snapshot


@dataclass(slots=True)
class DrawEffect:
    name: str
    luck: list[float]
    """By seat: the copies drawn, less those to be expected."""
    variance: list[float]
    """Of that luck."""
    drawn: bool = False
    played: bool = False


Effects = dict[str, DrawEffect]
"""By cards' keys."""


def draw_effects(table: Table, shuffled: Collection[str]) -> Effects:
    """`shuffled` names the stacks that a deal fills at random without `shuffle`."""
    assert table._history
    tracker = _DrawTracker(table, table._history.deal, shuffled)
    for step in table.steps:
        tracker.follow(step)
    return tracker.finish()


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
    """Shuffled cards that have not come up yet. Any of them is as likely as any other.

    A draw is hypergeometric: of a card with `n` copies left, its mean is `n * a` and its variance
    `n * b - n * n * c`. Only the sums of a, b and c are kept, by seat, so a draw takes constant
    time. Each copy's share is settled when it leaves the pack, or at the end.
    """

    def __init__(self, cards: Sequence[Card], seats: int) -> None:
        self.left = dict(Counter([card.key for card in cards]))
        self.size = len(cards)
        self.sums = [(0.0, 0.0, 0.0)] * seats

    def draw(self, cards: Sequence[Card], seat: int | None, effects: Effects) -> None:
        size, count = self.size, len(cards)
        if seat is not None:
            a, b, c = self.sums[seat]
            spread = count * (size - count) / (size - 1 or 1) / size
            self.sums[seat] = a + count / size, b + spread, c + spread / size
        self.size -= count
        for card in cards:
            effect, copies = effects[card.key], self.left[card.key]
            self.left[card.key] = copies - 1
            self._settle(effect, 1, 2 * copies - 1)
            if seat is not None:
                effect.luck[seat] += 1

    def close(self, effects: Effects) -> None:
        for key, copies in self.left.items():
            if copies:
                self._settle(effects[key], copies, copies * copies)

    def _settle(self, effect: DrawEffect, copies: int, squares: int) -> None:
        """`copies` and `squares` are what n and n * n fall by."""
        luck, variance, seat = effect.luck, effect.variance, 0
        for a, b, c in self.sums:
            luck[seat] -= copies * a
            variance[seat] += copies * b - squares * c
            seat += 1  # noqa: SIM113 (quicker than `enumerate`)


class _DrawTracker:
    def __init__(self, table: Table, deal: Step, shuffled: Collection[str]) -> None:
        self._steps, self._seats = table.steps, table.game.seats
        self._packs: dict[int, _Pack] = {}
        """By serial, for each card that is still to come up."""
        self._holders: set[str] = set()
        """The stacks that may hold such cards."""
        self._every_pack: list[_Pack] = []
        self._from_below: dict[str, bool] = {}
        self._drawn, self._played = set[str](), set[str]()
        self._effects: Effects = {}
        start = deal.after
        # Tokens that the rules make up later could be endless in number.
        piles = *start.piles.values(), table.game.cards
        self._names = {card.key: card.name for pile in piles for card in pile}
        shuffles = _shuffles(deal) or _by_back(start, shuffled)
        self._own_decks = {_own_deck(shuffle, start) for shuffle in shuffles}
        self._sort_stacks(start)
        for shuffle in shuffles:
            self._start_pack(shuffle.cards, start, start.piles, None)
        for name in self._hands:
            self._drawn.update([card.key for card in start.piles[name] if not card.face_down])

    def _sort_stacks(self, state: Snapshot) -> None:
        """Find the decks, and the hands with their owners."""
        self._settings = stacks = state.settings
        self._decks = self._own_decks | {
            name
            for name, stack in stacks.items()
            if stack.private and (stack.owner is None or stack.hidden)
        }
        self._hands = {
            name: stack.owner
            for name, stack in stacks.items()
            if stack.private and name not in self._decks
        }

    def _add_played(self, old: Sequence[Card], new: Sequence[Card]) -> None:
        """Those that left a hand by a move that names no card."""
        for card in old:
            if card.key not in self._played and old.count(card) > new.count(card):
                self._played.add(card.key)

    def follow(self, step: Step) -> None:
        before, after, move = step.before.piles, step.after, step.move
        shuffles = _shuffles(step) if after.shuffles != step.before.shuffles else ()
        if move.card:
            self._played.add(move.card.key)
        elif move.kind == DRAG:
            self._played.update([card.key for card in before[move["source"]][-move["count"] :]])
        if after.settings is not self._settings:
            self._sort_stacks(after)
        changed = _changed(step)
        for name in changed:
            if name in self._hands:
                new = after.piles[name]
                self._drawn.update([card.key for card in new if not card.face_down])
                if not move.card and self._hands[name] == step.seat:
                    self._add_played(before.get(name, ()), new)
            if name in self._holders:
                self._follow_pile(name, step, changed, shuffles)
        for shuffle in shuffles:
            stacks = changed if shuffle.stack else after.piles
            self._start_pack(shuffle.cards, after, stacks, step.seat)

    def finish(self) -> Effects:
        for pack in self._every_pack:
            pack.close(self._effects)
        drawn, played = self._drawn & self._names.keys(), self._played & self._names.keys()
        self._add_effects(drawn | played)
        for key in drawn:
            self._effects[key].drawn = True
        for key in played:
            self._effects[key].played = True
        return self._effects

    def _start_pack(
        self, group: Sequence[Card], state: Snapshot, stacks: Iterable[str], mover: int | None
    ) -> None:
        """The cards lie in `stacks`. Also counts those that came up at once."""
        self._drop_packs(group)
        serials = {card._serial for card in group if card.key in self._names}
        placed = {
            name: [card for card in state.piles[name] if card._serial in serials] for name in stacks
        }
        pack = _Pack([card for cards in placed.values() for card in cards], self._seats)
        self._every_pack.append(pack)
        self._add_effects(pack.left)
        hands: dict[int | None, list[Card]] = {}
        for name, cards in placed.items():
            owner, is_deck = state.settings[name].owner, name in self._decks
            for card in cards:
                if is_deck or card.face_down:
                    self._packs[card._serial] = pack
                    self._holders.add(name)
                else:
                    hands.setdefault(mover if owner is None else owner, []).append(card)
        for seat, cards in hands.items():
            pack.draw(cards, seat, self._effects)
            self._drawn.update([card.key for card in cards if seat is not None])

    def _follow_pile(
        self, name: str, step: Step, changed: list[str], shuffles: Sequence[Shuffled]
    ) -> None:
        packs, new = self._packs, step.after.piles[name]
        waiting = [card for card in step.before.piles.get(name, ()) if card._serial in packs]
        if not waiting:
            return
        here = new if name in self._decks else [card for card in new if card.face_down]
        from_below, receiver = self._is_drawn_from_below(name), _receivers(name, step, changed)
        if not shuffles and not from_below and len(here) <= len(waiting) and _starts(waiting, here):
            # The usual case: cards were drawn from the top.
            for card in waiting[len(here) :][::-1]:
                packs.pop(card._serial).draw([card], receiver(card), self._effects)
                self._drawn.add(card.key)
            return
        reshuffled = {card._serial for shuffle in shuffles for card in shuffle.cards}
        staying = reshuffled | _serials(here)
        gone = [card for card in waiting if card._serial not in staying]
        rest = [card._serial for card in waiting if card._serial in staying]
        due = (waiting if from_below else waiting[::-1])[: len(gone)]
        as_due = _serials(due) == _serials(gone)
        # When cards are picked out of the pile, what counts is what the shuffle had ready.
        for card, got in zip(due, due if as_due else gone, strict=True):
            packs.pop(card._serial).draw([card], receiver(got), self._effects)
        self._drawn.update([card.key for card in due if as_due])
        in_order = [card._serial for card in here if card._serial in packs] == rest
        if not as_due or not (in_order or reshuffled.issuperset(rest)):
            self._drop_packs(waiting)

    def _drop_packs(self, cards: Iterable[Card]) -> None:
        """Their packs' order is no longer down to luck alone."""
        spoiled = {self._packs[card._serial] for card in cards if card._serial in self._packs}
        if spoiled:
            self._packs = {s: pack for s, pack in self._packs.items() if pack not in spoiled}

    def _is_drawn_from_below(self, name: str) -> bool:
        if name not in self._from_below:
            self._from_below[name] = _is_drawn_from_below(name, self._steps)
        return self._from_below[name]

    def _add_effects(self, keys: Iterable[str]) -> None:
        effects, zeros = self._effects, [0.0] * self._seats
        for key in keys:
            if key not in effects:
                effects[key] = DrawEffect(self._names[key], zeros.copy(), zeros.copy())


def _shuffles(step: Step) -> list[Shuffled]:
    """The groups of cards that a step shuffled. Each card belongs to its last."""
    shuffles: list[Shuffled] = []
    for entry in step.journal:
        if isinstance(entry, Shuffled):
            again = _serials(entry.cards) if shuffles else ()
            shuffles = [
                Shuffled(cards, earlier.stack)
                for earlier in shuffles
                if (cards := tuple([c for c in earlier.cards if c._serial not in again]))
            ]
            shuffles.append(entry)
    return shuffles


def _by_back(state: Snapshot, stacks: Collection[str]) -> list[Shuffled]:
    backs: dict[str, list[Card]] = {}
    for name, pile in state.piles.items():
        for card in pile if name in stacks else ():
            backs.setdefault(card.back, []).append(card)
    return [Shuffled(tuple(cards), None) for cards in backs.values()]


def _own_deck(shuffle: Shuffled, state: Snapshot) -> str | None:
    """A seat may see into its own deck, which must not be taken for its hand.

    It is the stack that was shuffled, or else the one where most of those cards lie.
    """
    serials = _serials(shuffle.cards)
    held = Counter([n for n, pile in state.piles.items() for c in pile if c._serial in serials])
    if len({state.settings[name].owner for name in held}) != 1:
        return None
    deck = shuffle.stack if shuffle.stack in held else held.most_common(1)[0][0]
    return deck if deck and state.settings[deck].private else None


def _changed(step: Step) -> list[str]:
    """The stacks whose cards a step changed."""
    before, after = step.before, step.after
    if before.settings is not after.settings:
        return [name for name, pile in after.piles.items() if pile is not before.piles.get(name)]
    return list(compress(after.piles, map(is_not, before.piles.values(), after.piles.values())))


def _receivers(source: str, step: Step, changed: list[str]) -> Callable[[Card], int]:
    """For each card that left a stack, the seat that got it."""
    piles, stacks = step.after.piles, step.after.settings
    usual = step.seat if (owner := stacks[source].owner) is None else owner
    others = {
        card._serial: owner
        for name in changed
        if (owner := stacks[name].owner) is not None and owner != usual
        for card in piles[name]
    }
    return lambda card: others.get(card._serial, usual)


def _is_drawn_from_below(name: str, steps: Sequence[Step]) -> bool:
    """Whether cards left from under others, and only ever from the bottom."""
    from_below = False
    for step in steps:
        old, new = step.before.piles.get(name, ()), step.after.piles.get(name, ())
        if old is not new and (gone := _serials(old) - _serials(new)):
            if gone != _serials(old[: len(gone)]):
                return False
            from_below |= len(gone) < len(old)
    return from_below


def _starts(pile: Sequence[Card], start: Sequence[Card]) -> bool:
    return all(map(is_, pile, start))


def _serials(cards: Iterable[Card]) -> set[int]:
    return {card._serial for card in cards}
