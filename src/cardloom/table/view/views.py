"""What one seat may know. Nothing else leaves the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from cardloom.table.engine.stack import Look, Stack
from cardloom.table.model.cards import Card, stand_in
from cardloom.table.model.errors import RulesError, blame, no_such_stack
from cardloom.table.model.events import Event
from cardloom.table.model.layout import Pair, Spread
from cardloom.table.model.moves import DRAG, Move, with_cards
from cardloom.table.model.results import Result
from cardloom.table.model.variables import NOTHING

if TYPE_CHECKING:
    from cardloom.table.engine.table import Table

Spot = tuple[str, int]
"""A stack's name, and an index from its bottom card."""

_any_with_back = cache(stand_in)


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
    target: Spot | str | None


@dataclass(frozen=True)
class View:
    seat: int | None
    """None for a spectator."""
    seats: int
    turn: int | None
    stacks: Mapping[str, StackView]
    vars: Mapping[str, Any]
    _seat_vars: tuple[Mapping[str, Any], ...]
    secrets: Mapping[str, Any]
    legal: tuple[Move, ...]
    events: tuple[Event, ...]
    move_count: int
    result: Result | None

    def __getitem__(self, name: str | tuple[str, int]) -> StackView:
        try:
            return self.stacks[name if isinstance(name, str) else f"{name[0]}{name[1]}"]
        except KeyError:
            raise no_such_stack(name, self.stacks) from None

    def group(self, prefix: str) -> list[StackView]:
        return [stack for name, stack in self.stacks.items() if name.startswith(prefix)]

    def vars_of(self, thing: int | Card) -> Mapping[str, Any]:
        if isinstance(thing, int):
            return self._seat_vars[thing]
        spot = self.spot(thing)
        return self.stacks[spot[0]].card_vars[spot[1]] if spot else NOTHING

    def spot(self, card: Card) -> Spot | None:
        """Where a visible card lies, or a hidden one that a legal move names."""
        return card._spot if card.hidden else self._spots.get(card._serial)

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

    @cached_property
    def _spots(self) -> dict[int, Spot]:
        return {
            card._serial: (name, index)
            for name, stack in self.stacks.items()
            for index, card in enumerate(stack.cards)
        }


class Eyes:
    """Hides from one seat what it may not see."""

    def __init__(self, table: Table, seat: int | None) -> None:
        self._table, self._seat = table, seat
        self._seen = {
            card._serial
            for stack in table.stacks
            if stack.cards and stack.shows_to(seat)
            for card in stack.cards
            if not card.face_down
        }

    def move(self, move: Move) -> Move:
        is_simple = not move.args and not isinstance(move.onto, Card)
        if is_simple and (move.card is None or move.card._serial in self._seen):
            return move
        return with_cards(move, self.card)

    def card(self, card: Card) -> Card:
        spot = None if card._serial in self._seen else self._unseen.get(card._serial)
        return stand_in(card.back, spot) if spot else card

    @cached_property
    def _unseen(self) -> dict[int, Spot]:
        return {
            card._serial: (stack.name, index)
            for stack in self._table.stacks
            for shown in [stack.shows_to(self._seat)]
            for index, card in enumerate(stack.cards)
            if card.face_down or not shown
        }

    def stack(self, stack: Stack, lifts: tuple[int, ...], faults: list[RulesError]) -> StackView:
        scoped, shown = self._table._scoped, stack.shows_to(self._seat)
        cards = stack.cards
        if shown and scoped:
            card_vars = tuple([scoped.get(("card", card._serial), NOTHING) for card in cards])
        else:
            card_vars = (NOTHING,) * len(cards)
        seen = [
            card if shown and not card.face_down else _any_with_back(card.back) for card in cards
        ]
        return StackView(
            stack.name,
            stack.role,
            stack.owner,
            stack.private,
            tuple(seen),
            card_vars,
            scoped.get(("stack", stack.name), NOTHING),
            lifts,
            stack.on_double_click is not None and stack.owner in (None, self._seat),
            _ask(stack.at, stack, (0, 0), faults) if callable(stack.at) else stack.at,
            _ask(stack.label, stack, "", faults) if callable(stack.label) else stack.label,
            bool(_ask(stack.lit, stack, False, faults) if callable(stack.lit) else stack.lit),
            stack.spread,
            stack.look,
        )


def _ask(
    query: Callable[[Stack], Any], stack: Stack, default: Any, faults: list[RulesError]
) -> Any:
    try:
        return query(stack)
    except Exception as error:
        faults.append(blame(error))
        return default


def view_of(table: Table, seat: int | None, faults: list[RulesError] | None, moves: bool) -> View:
    eyes = Eyes(table, seat)
    legal, lifts = table._list(seat, faults) if moves and seat is not None else ((), {})
    found = [] if faults is None else faults
    stacks = {s.name: eyes.stack(s, tuple(lifts.get(s.name, ())), found) for s in table.stacks}
    if found and faults is None:
        raise found[0]
    scoped, seats = table._scoped, table.game.seats
    return View(
        seat=seat,
        seats=seats,
        turn=table.turn,
        stacks=stacks,
        vars=dict(table.vars),
        _seat_vars=tuple(scoped.get(("seat", each), NOTHING) for each in range(seats)),
        secrets=NOTHING if seat is None else scoped.get(("secret", seat), NOTHING),
        legal=tuple(map(eyes.move, legal)),
        events=tuple([event for event in table.events if event.to in (None, seat)]),
        move_count=table.move_count,
        result=table.result,
    )
