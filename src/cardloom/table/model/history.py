"""What has happened at a table: enough to undo it, animate it and tell who saw what."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardloom.table.model.cards import Card
from cardloom.table.model.events import Event
from cardloom.table.model.moves import Move
from cardloom.table.model.results import Result
from cardloom.table.model.variables import ScopedValues

Piles = Sequence[tuple[Card, ...]]


class State(NamedTuple):
    """All that can change. It shares its piles and values with other states, so it is cheap."""

    piles: Piles
    vars: Mapping[str, Any]
    scoped: ScopedValues
    turn: int | None
    chance: int
    result: Result | None


class Shuffled(NamedTuple):
    cards: tuple[Card, ...]


Note = State | Shuffled | Event
"""A moment within a move. A State is a frame for screens to show on the way."""


@dataclass(eq=False)
class Step:
    """The deal, or a player's move with the automatic ones that followed it."""

    seat: int
    move: Move
    before: State
    after: State
    notes: list[Note] = field(default_factory=list)
    automatic: list[Move] = field(default_factory=list)

    @property
    def events(self) -> list[Event]:
        return [note for note in self.notes if isinstance(note, Event)]


class History:
    def __init__(self, deal: Step) -> None:
        self.deal = deal
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.events = deal.events

    @property
    def latest(self) -> Step:
        return self.done[-1] if self.done else self.deal

    def add(self, step: Step) -> None:
        self.undone = [step]
        self.redo()

    def undo(self) -> Step:
        step = self.done.pop()
        self.undone.append(step)
        del self.events[len(self.events) - len(step.events) :]
        return step

    def redo(self) -> Step:
        step = self.undone.pop()
        self.done.append(step)
        self.events += step.events
        return step
