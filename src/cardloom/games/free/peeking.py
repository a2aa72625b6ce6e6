"""Peeking, searching and showing. The cards stay where they lie, and one seat is told of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardloom.games.capabilities import is_in_sight
from cardloom.table import Card, Stack, Table, View

_LOOKING = "looking"


def begin(table: Table, seat: int, stack: Stack, cards: Sequence[Card]) -> None:
    wanted = set(map(id, cards))
    places = [index for index, card in enumerate(stack) if id(card) in wanted]
    end(table, seat)
    if places:
        table.secrets(seat)[_LOOKING] = stack.name, places
        table.announce(_LOOKING, to=seat, cards=[stack.cards[index].up for index in places])


def end(table: Table, seat: int, stack: Stack | None = None) -> None:
    """Given a stack, end only a look at that one."""
    if stack is None or table.secrets(seat).get(_LOOKING, [""])[0] == stack.name:
        table.secrets(seat).pop(_LOOKING, None)


def sees(table: Table, seat: int, card: Card) -> bool:
    return is_in_sight(table, seat, card) or any(each is card for each in looked_at(table, seat))


def looked_at(table: Table, seat: int) -> list[Card]:
    """Only between moves: a look names its cards by their places, which a move shifts."""
    return _looked_at(table, seat)[1]


def shown(view: View) -> tuple[str, list[tuple[int, Card]]]:
    """The stack that a seat is looking at, and the cards with their places, top first."""
    name, places = view.secrets.get(_LOOKING, ("", ()))
    events = view.events if name else ()
    latest = next((event for event in reversed(events) if event.kind == _LOOKING), None)
    return name, list(zip(places, latest.data["cards"], strict=True))[::-1] if latest else []


@contextmanager
def updating_looks(table: Table, mover: int) -> Iterator[None]:
    """The mover's look follows its cards. Anyone else's ends if the move disturbs its stack."""
    looks = [
        (seat, table.secrets(seat)[_LOOKING], stack, stack.cards, cards)
        for seat in range(table.game.seats)
        for stack, cards in [_looked_at(table, seat)]
        if stack is not None
    ]
    yield
    for seat, look, stack, before, cards in looks:
        if table.secrets(seat).get(_LOOKING) is look and stack.cards is not before:
            begin(table, seat, stack, cards if seat == mover else ())


def _looked_at(table: Table, seat: int) -> tuple[Stack | None, list[Card]]:
    name, places = table.secrets(seat).get(_LOOKING, ("", ()))
    return (table[name], [table[name].cards[index] for index in places]) if name else (None, [])
