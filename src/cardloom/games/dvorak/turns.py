"""The turn: draw one, play a Thing and an Action, discard down to five.

Cards beat these rules, so each refusal points to the free move that goes round it.
"""

from __future__ import annotations

from typing import Final

from cardloom.deck.problems import counted
from cardloom.games.dvorak.card_text import KINDS
from cardloom.games.dvorak.deck import AmendableDeck
from cardloom.games.free import actions
from cardloom.games.free.move_context import MoveContext
from cardloom.games.free.piles import HAND, is_loose
from cardloom.table import Refusal, Stack, Table, View

HAND_SIZE: Final = 5
PLAYS: Final = {"thing": "a Thing", "action": "an Action"}

_BY_A_CARD: Final = "If a card allows it, use “Move to” in the card's menu."


def begin(table: Table, seat: int, words: str = "The turn passed to {seat}") -> None:
    table.turn = seat
    table.vars["spent"] = ()
    table.announce("turn", words, seat=seat)


def must_draw(table: Table | View) -> bool:
    return "draw" not in table.vars["spent"] and bool(table["draw"] or table["discard"])


def advice(view: View) -> str:
    """What the player on turn has left to do."""
    if must_draw(view):
        return "Draw a card"
    plays = " and ".join(words for kind, words in PLAYS.items() if kind not in view.vars["spent"])
    surplus = len(view[HAND, view.turn or 0]) - HAND_SIZE
    if plays:
        return f"You may play {plays}" + (", then discard down to five" if surplus > 0 else "")
    return f"Discard {counted(surplus, 'card')}" if surplus > 0 else "End your turn"


def draw(context: MoveContext[AmendableDeck]) -> None:
    actions.draw(context)
    _record_draw(context, context.target())


def place(context: MoveContext[AmendableDeck]) -> None:
    """From one's hand to the table is a play, unless it is made `freely`."""
    (source, card), target = context.card(), context.target()
    kind = context.game.wording_of(card).kind
    if source is not context.hand or not is_loose(target) or context.move.args.get("freely"):
        actions.move_card(context, source, card, target)
        if target is context.hand:
            _record_draw(context, source)
        return
    _spend(context, kind, _BY_A_CARD)
    if kind == "action":
        discards = context.table[context.game.pile_of(card, face_up=True)]
        actions.move_card(context, source, card, discards, "{seat} played the Action {card}")
    else:
        actions.move_card(context, source, card, target)


def use(context: MoveContext[AmendableDeck]) -> None:
    """Spend a play on an ability of a Thing."""
    (stack, card), kind = context.card(), context.move.args.get("ability")
    if kind not in PLAYS or not is_loose(stack) or card.face_down:
        raise Refusal("Only a card that lies face up in play has abilities.")
    _spend(context, kind, "If a card allows it, just carry the ability out.")
    context.log("{seat} used the {ability} of {card}", ability=KINDS[kind], card=card)


def end_turn(context: MoveContext[AmendableDeck]) -> None:
    cure = "If a card allows it, use “Give the turn to” under More."
    _require_turn(context, cure)
    if len(context.hand) > HAND_SIZE:
        raise Refusal(f"Discard down to five first. {cure}", "hand_limit")
    _next_turn(context)


def give_turn(context: MoveContext[AmendableDeck]) -> None:
    context.log("{seat} chose who plays next")
    begin(context.table, context.player())


def eliminate(context: MoveContext[AmendableDeck]) -> None:
    table, player = context.table, context.player()
    if player in table.vars["out"]:
        raise Refusal("That player is out already.")
    table.vars["out"] = (*table.vars["out"], player)
    context.log("{seat} put {other_seat} out of the game", other_seat=player)
    left = [seat for seat in range(context.game.seats) if seat not in table.vars["out"]]
    if len(left) == 1:
        table.vars["winner"] = left[0]
    elif table.turn == player:
        _next_turn(context)


def _next_turn(context: MoveContext[AmendableDeck]) -> None:
    table, seats = context.table, context.game.seats
    following = (((table.turn or 0) + n) % seats for n in range(1, seats + 1))
    begin(table, next(seat for seat in following if seat not in table.vars["out"]))


def _record_draw(context: MoveContext[AmendableDeck], source: Stack) -> None:
    if source.name == "draw" and context.table.turn == context.seat:
        context.table.vars["spent"] = sorted({*context.table.vars["spent"], "draw"})


def _spend(context: MoveContext[AmendableDeck], kind: str, cure: str) -> None:
    _require_turn(context, cure)
    if kind in context.table.vars["spent"]:
        raise Refusal(f"You have played {PLAYS[kind]} this turn. {cure}", "spent")
    if kind in PLAYS:
        context.table.vars["spent"] = sorted({*context.table.vars["spent"], "draw", kind})


def _require_turn(context: MoveContext[AmendableDeck], cure: str) -> None:
    if context.table.turn != context.seat:
        raise Refusal(f"It is not your turn. {cure}", "not_your_turn")
    if must_draw(context.table):
        raise Refusal(f"Draw a card first. {cure}", "must_draw")
