"""Stacks that come and go in play. All about one is in its variables."""

from __future__ import annotations

from typing import Any, Final

from cardloom.deck.setup import ItemKind, Point
from cardloom.games.free import peeking
from cardloom.games.free.piles import AREA, MADE, MIDDLE, put_card
from cardloom.games.free.places import FreePlaces
from cardloom.table import Card, Refusal, Stack, Table

MAX_MADE: Final = 300


def make(table: Table, kind: ItemKind, seat: int | None, mm: Point, **variables: Any) -> Stack:
    if len(table.group(MADE)) >= MAX_MADE:
        raise Refusal(f"There is room for only {MAX_MADE} new piles and the like.", "full")
    table.vars["made"] = number = table.vars.get("made", 0) + 1
    stack = table.add_stack(Stack(f"{MADE}{number}", at=(0, 0)))
    stack.vars.update(kind=kind, seat=seat, mm=mm, **variables)
    return stack


def make_from(game: FreePlaces, kind: ItemKind, source: Stack, card: Card) -> Stack:
    """Where a loose card lies, with that card in it."""
    table, face_up = source.table, not card.face_down
    angle, at = table.vars_of(card).get("angle", 0), game.centre_of(source, card)
    stack = make(table, kind, source.owner, at, angle=angle, face_up=face_up)
    put_card(source.remove(card), stack, face_up=face_up)
    return stack


def remove(stack: Stack) -> None:
    """Its last card, if it has one, is left lying there."""
    table, own = stack.table, stack.vars
    if card := stack.pop():
        felt = table[MIDDLE] if own["seat"] is None else table[AREA, own["seat"]]
        put_card(card, felt, face_up=not card.face_down, mm=own["mm"])
        if own.get("angle"):
            table.vars_of(card)["angle"] = own["angle"]
    for seat in range(table.game.seats):
        peeking.end(table, seat, stack)
    table.remove_stack(stack)
