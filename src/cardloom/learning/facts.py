"""A view and its moves as named numbers. Names are relative to the seat, so all seats learn as one.

These names are a policy's only link to a game, which is why it outlives an edit.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple

from cardloom.table import Card, Game, Move, Question, View
from cardloom.table.engine.numbers import current_numbers, has_numbers
from cardloom.table.model.errors import blame
from cardloom.table.model.events import Event
from cardloom.table.model.moves import DRAG, GESTURES, cards_in
from cardloom.table.model.places import Seat
from cardloom.table.model.stack_settings import StackSettings

Fact = tuple[str, float]
Cells = dict[str, float | str]

ABOUT: Final = "the question"
PICKED: Final = "picked"
"""With `ABOUT`, the zones of the cards that an open question names."""
_MAX_NUMBER: Final = 1e6
_MAX_LIST_LENGTH: Final = 8
_DIGITS: Final = re.compile(r"\d+")


class MoveFacts(NamedTuple):
    verb: str
    """Its kind, with the topic if it answers a question."""
    cards: tuple[Card, ...]
    target: Card | None
    facts: tuple[Fact, ...]


def cells_of(card: Card) -> Cells:
    """A card's numbers and words. A playing card's rank is there twice: ace high, and ace low."""
    if card.ordinary:
        pips, suit, color = float(card.rank), str(card.suit), str(card.color)
        return {"suit": suit, "color": color, "rank": 14.0 if pips == 1 else pips, "pips": pips}
    return {
        column: float(_bounded(cell)) if isinstance(cell, int | float) else str(cell)
        for column, cell in card.cells.items()
        if cell is not None
    }


def whose(owner: int, seat: int, seats: int) -> str:
    """The seat across a table of four may be a partner. Other seats count as one."""
    if owner == seat:
        return "my"
    return "across" if seats == 4 and (owner - seat) % seats == 2 else "their"


def zone_of(stack: StackSettings, seat: int, seats: int) -> str:
    """Stacks that differ only by a number, such as a solitaire's columns, are one zone."""
    role = _without_numbers(stack.role)
    return role if stack.owner is None else f"{whose(stack.owner, seat, seats)} {role}"


def logged(event: Event, seat: int, seats: int) -> tuple[str, list[Card]]:
    """The zone that tallies an event's cards, such as those that I have bought, and the cards."""
    actor = event.data.get("seat", event.to)
    if not isinstance(actor, int):
        return "", []
    # A tally of playing cards would run on through every new deal, and say nothing.
    cards = [card for card in cards_in(*event.data.values()) if not card.ordinary]
    return f"{whose(actor, seat, seats)} {event.kind} log", cards


def state_facts(view: View, zone: Callable[[str], str]) -> list[Fact]:
    """All that a view says, besides where the cards lie. `zone` gives a stack's, by its name."""
    seat, seats, source = view.seat or 0, view.seats, view._source
    facts: list[Fact] = [(f"seat {seat}", 1)]
    for name, value in view.vars.items():
        if type(value) is int:
            facts.append((name, _bounded(value)))
            if value == seat:
                facts.append((f"{name} is me", 1))
        elif type(value) is tuple and len(value) == seats > 1 and type(value[0]) is not tuple:
            _add_by_seat(facts, name, value, seat)
        else:
            _add(facts, name, value)
    by_seat = view._seat_vars
    for name in dict.fromkeys([name for each in by_seat for name in each]):
        _add_by_seat(facts, name, [each.get(name, 0) for each in by_seat], seat)
    for name, value in view.secrets.items():
        _add(facts, f"secret {name}", value)
    for (kind, which), values in source.state.scoped.items():
        if kind == "stack":
            _add(facts, zone(str(which)), values)
    if question := view.question:
        facts.append((f"asked {_topic(question)}", 1))
        facts.append(("picks left", question.most - len(question._chosen)))
        facts.append(("picks needed", max(question.least - len(question._chosen), 0)))
        _add(facts, "about", question.about)
    return facts


def card_variable_facts(zone: str, variables: Sequence[Mapping[str, Any]]) -> list[Fact]:
    """Those of a stack's cards, to be added up."""
    facts: list[Fact] = []
    for each in variables:
        if each:
            _add(facts, f"{zone} cards'", each)
    return facts


class MoveReader:
    """Reads the moves of one view. `place` gives the zone in which a visible card lies."""

    def __init__(
        self, game: Game, view: View, zone: Callable[[str], str], place: Callable[[Card], str]
    ) -> None:
        self._game, self._view, self._zone, self._place = game, view, zone, place
        self._source = view._source
        question = view.question
        self._topic = f": {_topic(question)}" if question else ""
        self._has_numbers = has_numbers(game)
        self._numbers: dict[int, dict[str, float]] = {}

    def read(self, move: Move) -> MoveFacts:
        facts: list[Fact] = []
        cards: tuple[Card, ...] = ()
        if move.kind == DRAG:
            cards = self._lifted(facts, move["source"], move["count"])
        elif move.card is not None:
            cards = (move.card,)
            self._add_card(facts, "card", move.card)
        target = None if move.onto is None else self._target(facts, move)
        if move.args and move.kind != DRAG:
            for name, value in move.args.items():
                self._add_argument(facts, name, value)
            named = cards_in(*move.args.values())
            if cards and target is None and len(named) == 1:
                target = named[0]
            else:
                cards += tuple(named)
        if self._has_numbers and move.card and type(move.onto) is Card:
            facts += self._compared(move.card, move.onto)
        return MoveFacts(move.kind + self._topic, cards, target, tuple(facts))

    def _lifted(self, facts: list[Fact], stack: str, count: int) -> tuple[Card, ...]:
        pile = self._source.cards(stack)
        left = pile[:-count]
        facts += (f"card in {self._zone(stack)}", 1), ("lifts", count), ("leaves", len(left))
        if not left or left[-1].hidden:
            facts.append(("uncovers a card" if left else "empties a stack", 1))
        return pile[-count:][:1]

    def _target(self, facts: list[Fact], move: Move) -> Card | None:
        onto, view = move.onto, self._view
        if isinstance(onto, Card):
            self._add_card(facts, "target", onto)
            return onto
        if isinstance(onto, Seat):
            facts.append((f"onto seat +{(onto - (view.seat or 0)) % view.seats}", 1))
            _add(facts, "onto seat's", view.vars_of(onto) if 0 <= onto < view.seats else None)
            return None
        assert onto is not None
        facts.append((f"onto {self._zone(onto)}", 1))
        stack = self._source.state.settings[onto]
        # What lies on top of a seat's own discards or tableau rarely matters.
        if move.card and stack.owner is not None and move.kind not in GESTURES:
            return None
        pile = self._source.cards(onto)
        facts += (f"onto the stack {stack.role}", 1), ("onto cards", len(pile))
        _add(facts, "onto stack's", self._source.scoped("stack", onto))
        return pile[-1] if pile else None

    def _add_card(self, facts: list[Fact], part: str, card: Card) -> None:
        if card._spot:
            facts.append((f"{part} in {self._zone(card._spot[0])}", 1))
            return
        facts.append((f"{part} in {self._place(card)}", 1))
        if variables := self._source.scoped("card", card._serial):
            _add(facts, f"{part}'s", variables)

    def _add_argument(self, facts: list[Fact], name: str, value: object) -> None:
        if isinstance(value, str) and value in self._source.state.settings:
            facts.append((f"{name} in {self._zone(value)}", 1))
        elif type(value) is int:
            facts.append((f"{name}={value}", 1))
        _add(facts, name, value)

    def _compared(self, card: Card, target: Card) -> Iterator[Fact]:
        """By the numbers that the game shows on either of them now, such as health less damage."""
        shown = self._numbers_of(card), self._numbers_of(target)
        names = sorted({*shown[0], *shown[1]})
        ours, theirs = (
            {n: cell for n in names if isinstance(cell := each.cells.get(n), int | float)} | now
            for each, now in zip((card, target), shown, strict=True)
        )
        for name, number in theirs.items():
            yield f"target's current {name}", _bounded(number)
        for name, number in ours.items():
            yield f"card's current {name}", _bounded(number)
            for other, rival in theirs.items():
                yield f"current {name} against its {other}", 1 if number >= rival else -1

    def _numbers_of(self, card: Card) -> dict[str, float]:
        if card._serial not in self._numbers:
            try:
                shown = current_numbers(self._game, self._view, card)
            except Exception as error:
                raise blame(error) from error
            self._numbers[card._serial] = {each.name: each.value for each in shown}
        return self._numbers[card._serial]


def _topic(question: Question) -> str:
    """What it is `about`, if that has words: a prompt may differ for each card that asks."""
    about = question.about if isinstance(question.about, tuple) else [question.about]
    words = [each for each in about if isinstance(each, str) and each]
    return _without_numbers(" ".join(words) or question.prompt)


def _add(facts: list[Fact], name: str, value: object) -> None:
    if isinstance(value, int | float):
        facts.append((name, _bounded(value)))
    elif isinstance(value, str):
        facts.append((f"{name}={value}", 1))
    elif isinstance(value, tuple):
        facts.append((f"{name} length", len(value)))
        for index, each in enumerate(value[:_MAX_LIST_LENGTH]):
            _add(facts, f"{name} {index}", each)
    elif value is not None and isinstance(value, Mapping):
        for key, each in value.items():
            _add(facts, f"{name} {key}", each)


def _add_by_seat(facts: list[Fact], name: str, values: Sequence[Any], seat: int) -> None:
    mine, *others = *values[seat:], *values[:seat]
    _add(facts, f"my {name}", mine)
    for step, value in enumerate(others, 1):
        _add(facts, f"seat +{step} {name}", value)
    if others and all([type(value) in (int, float) for value in values]):  # noqa: C419
        facts.append((f"{name} over the most", _bounded(mine - max(others))))
        if len(others) > 1:
            facts.append((f"{name} over the least", _bounded(mine - min(others))))


def _bounded(number: float) -> float:
    if -_MAX_NUMBER < number < _MAX_NUMBER:
        return number
    return _MAX_NUMBER if number > 0 else -_MAX_NUMBER


@lru_cache(maxsize=4096)
def _without_numbers(text: str) -> str:
    return _DIGITS.sub("#", text)
