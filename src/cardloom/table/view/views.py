"""What one seat may know. Nothing else leaves the engine, and each part is made when it is read."""
# ruff: noqa: RUF009

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from cardloom.table.model.cards import Card
from cardloom.table.model.errors import no_such_stack
from cardloom.table.model.events import Event
from cardloom.table.model.history import EventLog
from cardloom.table.model.layout import Pair, Spread
from cardloom.table.model.moves import DRAG, Move
from cardloom.table.model.places import Seat
from cardloom.table.model.questions import Question
from cardloom.table.model.results import Result
from cardloom.table.model.stack_settings import Look
from cardloom.table.model.state import Snapshot
from cardloom.table.model.variables import NOTHING
from cardloom.table.view.projection import Projection, Spot

Lifts = Mapping[str, tuple[int, ...]]
"""By stack, the counts of top cards that a seat may pick up."""
Evaluate = Callable[[Snapshot, str, str], Any]
"""Calls the function that a stack has for a setting, given the stack's name and the setting's."""


@dataclass(slots=True)
class StackView:
    """A stack as a seat sees it. Cards that it may not see are stand-ins: `card.hidden`."""

    name: str
    role: str
    owner: int | None
    private: bool
    cards: tuple[Card, ...]
    card_vars: tuple[Mapping[str, Any], ...]
    vars: Mapping[str, Any]
    lifts: tuple[int, ...]
    """The counts of top cards that the seat may pick up now, whether or not they have a target."""
    double_click: bool
    at: Pair | None
    label: str
    lit: bool
    spread: Spread
    look: Look
    hidden: bool = False
    """Whether not even its owner sees it."""

    @property
    def top(self) -> Card | None:
        return self.cards[-1] if self.cards else None

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __getitem__(self, index: int) -> Card:
        return self.cards[index]


class Gesture(NamedTuple):
    """How a screen offers a move: what is picked up, and where it goes."""

    source: Spot | None
    cards: int
    """How many cards travel, from the source upward."""
    target: Spot | Seat | str | None


class _LazyField:
    """A dataclass field that is worked out when first read, unless the constructor was given it."""

    def __init__(self, compute: Callable[[View], Any]) -> None:
        self._compute = compute

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, view: View | None, owner: type) -> Any:
        if view is None:
            raise AttributeError(self._name)  # This tells `dataclass` that there is no default.
        value = view.__dict__[self._name] = self._compute(view)
        return value


def _lazy(compute: Callable[[View], Any]) -> Any:
    return _LazyField(compute)


@dataclass(frozen=True)
class View:
    seat: int | None
    """None for a spectator."""
    seats: int
    turn: int | None = _lazy(lambda view: view._source.state.turn)
    stacks: Mapping[str, StackView] = _lazy(lambda view: view._source.stacks())
    vars: Mapping[str, Any] = _lazy(lambda view: dict(view._source.state.vars))
    _seat_vars: tuple[Mapping[str, Any], ...] = _lazy(
        lambda view: tuple([view._source.scoped("seat", seat) for seat in range(view.seats)])
    )
    secrets: Mapping[str, Any] = _lazy(lambda view: view._source.scoped("secret", view.seat))
    legal: tuple[Move, ...] = _lazy(lambda view: view._source.moves(view._source.legal))
    events: tuple[Event, ...] = _lazy(lambda view: view._source.events())
    move_count: int = _lazy(lambda view: 0)
    result: Result | None = _lazy(lambda view: view._source.state.result)

    _spots = _lazy(
        lambda view: {
            card._serial: (name, index)
            for name, stack in view.stacks.items()
            for index, card in enumerate(stack.cards)
        }
    )

    @property
    def _source(self) -> ViewSource:
        source: ViewSource = self.__dict__["_source"]
        return source

    @cached_property
    def question(self) -> Question | None:
        """What the seat has been asked and has yet to answer."""
        return self._source.question() if self.asked else None

    @property
    def asked(self) -> tuple[int, ...]:
        """The seats that have a question to answer."""
        source: ViewSource | None = self.__dict__.get("_source")
        return source.state.pending.asked if source and source.state.pending else ()

    def __getitem__(self, name: str | tuple[str, int]) -> StackView:
        key = name if isinstance(name, str) else f"{name[0]}{name[1]}"
        try:
            return self.stacks[key] if "stacks" in self.__dict__ else self._source.stack(key)
        except KeyError:
            raise no_such_stack(name, self.stacks) from None

    def group(self, prefix: str) -> list[StackView]:
        return [stack for name, stack in self.stacks.items() if name.startswith(prefix)]

    def vars_of(self, thing: int | Card) -> Mapping[str, Any]:
        if isinstance(thing, int):
            return self._seat_vars[thing]
        if "stacks" not in self.__dict__ and not thing.hidden:
            own = self._source.scoped("card", thing._serial)
            return own if own and self._source.card(thing) is thing else NOTHING
        spot = self.spot(thing)
        return self.stacks[spot[0]].card_vars[spot[1]] if spot else NOTHING

    def spot(self, card: Card) -> Spot | None:
        """Where a visible card lies, or a hidden one that a legal move names."""
        spot: Spot | None = card._spot if card.hidden else self._spots.get(card._serial)
        return spot

    def gesture(self, move: Move) -> Gesture:
        target = self.spot(move.onto) if isinstance(move.onto, Card) else move.onto
        if move.kind == DRAG:
            first = len(self[move["source"]]) - move["count"]
            return Gesture((move["source"], first), move["count"], target)
        source = self.spot(move.card) if move.card else None
        return Gesture(source, 1 if source else 0, target)

    def lifted(self, move: Move) -> tuple[Card, ...]:
        """The cards that a move picks up, bottom first."""
        source, count, _ = self.gesture(move)
        return self[source[0]].cards[source[1] : source[1] + count] if source else ()


class ViewSource(Projection):
    """What a view is worked out from. It is all immutable, so the table may move on."""

    __slots__ = ("_evaluate", "_heard", "_lifts", "_log", "_stacks", "legal")

    legal: tuple[Move, ...]

    def __init__(
        self,
        state: Snapshot,
        seat: int | None,
        legal: tuple[Move, ...],
        lifts: Lifts,
        log: EventLog | None,
        evaluate: Evaluate,
    ) -> None:
        self.state, self.seat, self._hidden = state, seat, None
        self.legal, self._lifts, self._evaluate = legal, lifts, evaluate
        self._log, self._heard = log, len(log.events) if log else 0
        self._stacks: dict[str, StackView] = {}

    def view(self, seats: int, move_count: int) -> View:
        view = object.__new__(View)
        view.__dict__.update(_source=self, seat=self.seat, seats=seats, move_count=move_count)
        return view

    def events(self) -> tuple[Event, ...]:
        return self._log.heard_by(self.seat, self._heard) if self._log else ()

    def scoped(self, kind: Any, which: Any) -> Mapping[str, Any]:
        return self.state.scoped.get((kind, which), NOTHING)

    def stacks(self) -> dict[str, StackView]:
        return {name: self.stack(name) for name in self.state.settings}

    def stack(self, name: str) -> StackView:
        if name not in self._stacks:
            state, evaluate, stack = self.state, self._evaluate, self.state.settings[name]
            self._stacks[name] = StackView(
                name,
                stack.role,
                stack.owner,
                stack.private,
                self.cards(name),
                self.card_vars(name),
                self.scoped("stack", name),
                self._lifts.get(name, ()),
                stack.on_double_click is not None and stack.owner in (None, self.seat),
                evaluate(state, name, "at") if callable(stack.at) else stack.at,
                evaluate(state, name, "label") if callable(stack.label) else stack.label,
                bool(evaluate(state, name, "lit") if callable(stack.lit) else stack.lit),
                stack.spread,
                stack.look,
                stack.hidden and stack.private,
            )
        return self._stacks[name]
