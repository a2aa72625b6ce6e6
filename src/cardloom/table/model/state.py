"""All that can change in a game, and snapshots of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardloom.table.model.cards import Card
from cardloom.table.model.events import Event
from cardloom.table.model.results import Result
from cardloom.table.model.rng import Chance, Shuffler
from cardloom.table.model.stack_settings import StackSettings
from cardloom.table.model.variables import Scope, ScopedValues, Variables

Piles = Mapping[str, tuple[Card, ...]]
"""Each stack's cards, bottom first, by its name."""


class Snapshot(NamedTuple):
    """A state at one moment. It shares its piles and values with others, so it is cheap."""

    piles: Piles
    settings: Mapping[str, StackSettings]
    vars: Mapping[str, Any]
    scoped: Mapping[Scope, Mapping[str, Any]]
    turn: int | None
    rng: int
    result: Result | None
    shuffles: int

    def same_position(self, other: Snapshot) -> bool:
        """Whether they differ in no more than their stacks' settings."""
        return self is other or self._replace(settings=other.settings) == other


class Shuffled(NamedTuple):
    cards: tuple[Card, ...]
    stack: str | None
    """Where they lay, unless the rules shuffled a list."""


JournalEntry = Snapshot | Shuffled | Event
"""A moment within a move. A snapshot is a frame of its animation."""


class State:
    """A `Table` and its stacks are handles onto this, so undo, copy and save miss nothing.

    Whatever writes to it sets `cached` to None. So each position is copied once, and a snapshot's
    identity can key a cache.
    """

    __slots__ = (
        *("piles", "settings", "vars", "scoped", "turn", "rng", "result", "shuffles"),
        *("cached", "journal", "pushed"),
    )

    def __init__(self, rng: Chance) -> None:
        self.piles: dict[str, tuple[Card, ...]] = {}
        self.settings: Mapping[str, StackSettings] = {}
        """Replaced and never changed, so that snapshots can share it."""
        self.vars = Variables(self)
        self.scoped: ScopedValues = {}
        self.turn: int | None = 0
        self.rng = rng
        self.result: Result | None = None
        self.shuffles = 0
        self.cached: Snapshot | None = None
        self.journal: list[JournalEntry] | None = None
        """What has happened in the move being made, if history is kept."""
        self.pushed: tuple[tuple[tuple[Card, ...], ...], set[int]] = ((), set())
        """The piles after the latest `push`, and the serials in them."""
        rng._on_shuffle = self.record_shuffle

    def snapshot(self) -> Snapshot:
        cached, rng = self.cached, self.rng.state
        if cached is None or cached.rng != rng:
            piles, values, scoped = self.piles.copy(), self.vars.copy(), self.scoped.copy()
            parts = piles, self.settings, values, scoped, self.turn, rng, self.result, self.shuffles
            # This runs on every move, and Snapshot(...) would take twice as long.
            self.cached = cached = tuple.__new__(Snapshot, parts)
        return cached

    def restore(self, snapshot: Snapshot) -> None:
        piles, self.settings, variables, scoped, self.turn = snapshot[:5]
        self.rng.state, self.result, self.shuffles = snapshot[5:]
        self.piles, self.scoped = dict(piles), dict(scoped)
        dict.clear(self.vars)
        dict.update(self.vars, variables)
        self.cached, self.journal = snapshot, None

    def is_public(self, card: Card) -> bool:
        """Whether that very card lies where everyone can see it."""
        serial = card._serial
        for name, stack in self.settings.items():
            for each in () if stack.private else self.piles[name]:
                if each._serial == serial:
                    return not each.face_down
        return False

    def record_frame(self) -> None:
        if self.journal is not None:
            self.journal.append(self.snapshot())

    def shuffle(self, cards: list[Card], stack: str, rng: Shuffler | None) -> None:
        self.record_shuffle(cards, stack)
        if rng is None or rng is self.rng:
            self.rng._fisher_yates(cards)
        else:
            rng.shuffle(cards)

    def record_shuffle(self, items: Sequence[object], stack: str | None = None) -> None:
        """Shuffled cards lose their variables, by which they could be followed."""
        if cards := tuple([card for card in items if isinstance(card, Card)]):
            self.shuffles += 1
            self.cached = None
            for card in cards if self.scoped else ():
                self.scoped.pop(("card", card._serial), None)
            if self.journal is not None:
                self.journal.append(Shuffled(cards, stack))


class BareState(State):
    """As much of a state as one stack needs, until a table takes it."""

    __slots__ = ()

    def __init__(self, name: str, settings: StackSettings) -> None:
        self.piles, self.settings = {name: ()}, {name: settings}
        self.journal, self.pushed = None, ((), set())

    def shuffle(self, cards: list[Card], stack: str, rng: Shuffler | None) -> None:
        (Chance() if rng is None else rng).shuffle(cards)
