"""All that can change in a game, and snapshots of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cardloom.table.model.cards import Card
from cardloom.table.model.events import Event
from cardloom.table.model.moves import Move
from cardloom.table.model.questions import Answers, Question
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
    pending: PendingMove | None = None

    def same_position(self, other: Snapshot) -> bool:
        """Whether they differ in no more than their stacks' settings."""
        return self is other or self._replace(settings=other.settings) == other

    def on_no_stack(self, cards: Iterable[Card]) -> list[Card]:
        """Those of the cards that lie nowhere on the table."""
        if not (cards := list(cards)):
            return []
        lying = {card._serial for pile in self.piles.values() for card in pile}
        return [card for card in cards if card._serial not in lying]


class PendingMove(NamedTuple):
    """A move that is waiting for answers, with all that is needed to run it again."""

    start: Snapshot
    seat: int
    move: Move | None
    """None for the deal."""
    answers: tuple[Answers, ...] = ()
    questions: Mapping[int, Question] = {}
    """By seat, those that are asked now. A finished one is kept until all are."""
    new_cards: tuple[Card, ...] = ()
    """Those that the move has brought to the table so far."""

    @property
    def asked(self) -> tuple[int, ...]:
        return tuple([seat for seat, each in self.questions.items() if not each._finished])

    def question(self, seat: int | None) -> Question | None:
        question = None if seat is None else self.questions.get(seat)
        return None if question is None or question._finished else question


class Shuffled(NamedTuple):
    cards: tuple[Card, ...]
    stack: str | None
    """Where they lay, unless the rules shuffled a list."""


JournalEntry = Snapshot | Shuffled | Event
"""A moment within a move. A snapshot is a frame of its animation."""


class State:
    """A `Table` and its stacks are handles onto this, so undo, copy and save miss nothing.

    Whatever writes to it sets `cached` to None. So each position is copied once, and the identity
    of a snapshot's `piles` can key a cache. A draw from the generator alone is no new position.
    """

    __slots__ = (
        *("piles", "settings", "vars", "scoped", "turn", "rng", "result", "shuffles"),
        *("pending", "cached", "journal", "pushed", "pushed_cards", "on_push"),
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
        self.pending: PendingMove | None = None
        self.cached: Snapshot | None = None
        self.journal: list[JournalEntry] | None = None
        """What has happened in the move being made, if history is kept."""
        self.pushed: tuple[tuple[tuple[Card, ...], ...], set[int]] = ((), set())
        """The piles after the latest `push`, and the serials in them."""
        self.pushed_cards: list[Card] | None = None
        """Those of the move whose rules are running; None at any other time."""
        self.on_push: Callable[[Card], Card] | None = None
        rng._on_shuffle = self.record_shuffle

    def snapshot(self) -> Snapshot:
        cached, rng = self.cached, self.rng.state
        if cached is None:
            parts = (
                self.piles.copy(),
                self.settings,
                self.vars.copy(),
                self.scoped.copy(),
                self.turn,
                rng,
                self.result,
                self.shuffles,
                self.pending,
            )
            # This runs on every move, and Snapshot(...) would take twice as long.
            self.cached = cached = tuple.__new__(Snapshot, parts)
        elif cached.rng != rng:
            self.cached = cached = tuple.__new__(Snapshot, (*cached[:5], rng, *cached[6:]))
        return cached

    def restore(self, snapshot: Snapshot) -> None:
        piles, self.settings, variables, scoped, self.turn = snapshot[:5]
        self.rng.state, self.result, self.shuffles, self.pending = snapshot[5:]
        self.piles, self.scoped = dict(piles), dict(scoped)
        dict.clear(self.vars)
        dict.update(self.vars, variables)
        self.cached, self.journal, self.pushed_cards = snapshot, None, None

    def wait_for(self, pending: PendingMove) -> None:
        """The turn goes to whoever must answer, so that nothing else need know of questions."""
        asked = pending.asked
        self.pending, self.turn = pending, asked[0] if len(asked) == 1 else None
        self.cached = None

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
        self.journal = self.pushed_cards = self.on_push = None
        self.pushed = (), set()

    def shuffle(self, cards: list[Card], stack: str, rng: Shuffler | None) -> None:
        (Chance() if rng is None else rng).shuffle(cards)
