"""What has happened at a table: enough to undo it, animate it and tell who saw what."""

from __future__ import annotations

from dataclasses import dataclass

from cardloom.table.model.events import Event
from cardloom.table.model.moves import Move
from cardloom.table.model.state import JournalEntry, Snapshot


@dataclass(eq=False, slots=True)
class Step:
    """The deal, or a player's move with the automatic ones that followed it."""

    seat: int
    move: Move
    before: Snapshot
    after: Snapshot
    journal: list[JournalEntry]
    automatic: list[Move]

    @property
    def events(self) -> list[Event]:
        return [entry for entry in self.journal if type(entry) is Event]


def is_sealed(step: Step) -> bool:
    """Whether it was a step of an answer that left the rules waiting where they were."""
    before, after = step.before.pending, step.after.pending
    return bool(
        before and after and before.start is after.start and before.answers is after.answers
    )


class EventLog:
    """It only grows, so a view can note its length and read it later. Undo starts another."""

    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self._by_seat: dict[int | None, tuple[list[Event], int]] = {}

    def heard_by(self, seat: int | None, length: int) -> tuple[Event, ...]:
        """Those of the first `length` events that a seat hears. Each is filtered once."""
        heard, filtered = self._by_seat.get(seat, ([], 0))
        if filtered > length:
            heard, filtered = [], 0
        heard += [event for event in self.events[filtered:length] if event.to in (None, seat)]
        self._by_seat[seat] = heard, length
        return tuple(heard)


class History:
    def __init__(self, start: Snapshot, journal: list[JournalEntry]) -> None:
        self.deal = Step(0, Move("deal"), start, start, journal, [])
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._log = EventLog(self.deal.events)
        self._logged = 0
        """How many steps the log covers. A playtest's is never read, so it is filled on demand."""

    @property
    def log(self) -> EventLog:
        for step in self.done[self._logged :]:
            self._log.events += step.events
        self._logged = len(self.done)
        return self._log

    @property
    def latest(self) -> Step:
        return self.done[-1] if self.done else self.deal

    def add(self, step: Step) -> None:
        self.undone.clear()
        self.done.append(step)

    def undo(self) -> Step:
        events, step = self.log.events, self.done.pop()
        self.undone.append(step)
        self._log, self._logged = EventLog(events[: len(events) - len(step.events)]), len(self.done)
        return step

    def redo(self) -> Step:
        self.done.append(self.undone.pop())
        return self.done[-1]

    def copy(self) -> History:
        """The moves so far, without those that were undone."""
        twin = History(self.deal.after, self.deal.journal)
        twin._log, twin._logged = EventLog(self.log.events.copy()), len(self.done)
        twin.done = self.done.copy()
        return twin
