"""What a table has that an opening setup cannot hold, so that saving one can say so."""

from __future__ import annotations

from collections.abc import Iterator

from cardloom.deck.setup import Setup
from cardloom.games.free.piles import AREA, HAND, MADE, MIDDLE, TableItem
from cardloom.games.free.setup import FreeSetup
from cardloom.table import Stack, Table


def left_unsaved(game: FreeSetup, table: Table, seat: int, saved: Setup) -> list[str]:
    """In words that name no card, since everyone reads them."""
    found = [*_of_seats(game, table, seat)]
    for stack in table.stacks:
        item, placement = game.item(stack), game.placement(stack)
        if item is None or placement is None:
            continue
        owner = placement.seat if stack.name.startswith(MADE) else item.seat
        if owner in (None, seat):
            found += _of_item(game, stack, item, saved)
            found += ["which piles are spread out"] if placement.fanned else []
    if any(table.vars_of(card).get("counters") for stack in table.stacks for card in stack):
        found.append("counters on cards")
    if table.turn:
        found.append("whose turn it is")
    return list(dict.fromkeys(found))


def _of_seats(game: FreeSetup, table: Table, seat: int) -> Iterator[str]:
    if any(table.group(HAND)):
        yield "the cards in hands"
    others = [each for each in range(game.seats) if each != seat]
    made_for_others = (stack.vars["seat"] in others for stack in table.group(MADE))
    if any(table[AREA, each] for each in others) or any(made_for_others):
        yield "what lies at the other seats"
    if any(table.vars_of(each)["counters"] != table.vars_of(seat)["counters"] for each in others):
        yield "the other seats' counters"
    if any(deal.to in (AREA, MIDDLE) for deal in game.setup.deals):
        yield "the cards that are dealt to the table or to play areas"


def _of_item(game: FreeSetup, stack: Stack, item: TableItem, saved: Setup) -> Iterator[str]:
    opened = game.piles.get(stack.name)
    has_entry = not opened or (opened.opening and not opened.only)
    holds_strays = any(game.opening_pile(card).role != item.role for card in stack)
    is_dealt_to = opened and any(deal.to == opened.label for deal in saved.deals)
    if stack and (item.kind == "row" or (holds_strays and (is_dealt_to or not has_entry))):
        yield f"the cards in {item.words}"
    elif item.kind == "pile" and len({card.key for card in stack}) > 1:
        yield "the order of piles"
    if item.kind == "pile" and any(card.face_down == item.face_up for card in stack):
        yield f"the turned cards in {item.words}"
    if item.kind == "board" and not item.face_up:
        yield "which boards are face down"
    if item.kind == "die" and stack.vars.get("rolls"):
        yield "what dice show"
    if opened and not has_entry and stack.vars.keys() & {"name", "face_up", "angle", "locked"}:
        yield f"the name, side, angle and lock of {opened.words}"
    elif opened and item.label != opened.label and opened.label in saved.piles_referred_to:
        yield f"the new name of {opened.words}, which other settings name"
