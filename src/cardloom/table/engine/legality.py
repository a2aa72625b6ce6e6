"""Decides whether a move that was not taken straight from the legal list may be made."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardloom.table.model.cards import Card
from cardloom.table.model.errors import Refusal, no_such_stack
from cardloom.table.model.moves import GESTURES, Move, cards_in, with_cards
from cardloom.table.view.views import Eyes

if TYPE_CHECKING:
    from cardloom.table.engine.table import Table


def admit(table: Table, seat: int, move: Move) -> Move:
    """Give the move to make, with the table's own cards in it, or raise Refusal.

    No answer depends on a card that the seat cannot see, so refusals give nothing away.
    """
    if table.result:
        raise Refusal("The game is over.", "game_over")
    if seat not in range(table.game.seats):
        raise Refusal("Only a seated player can move.", "not_seated")
    move = with_cards(move, lambda card: _in_place(table, card))
    if move.kind in table.game.open_kinds:
        return move
    on_turn = table.turn in (None, seat)
    if on_turn and move.kind in GESTURES:
        return move
    eyes = Eyes(table, seat)
    asked = eyes.move(move)
    offered = own_moves(table, seat) if on_turn else []
    for listed in offered:
        if _means(table, asked, eyes.move(listed)):
            return listed
    if asked.card and asked.onto is None:
        meant = [each for each in offered if _means(table, asked, _unaimed(eyes.move(each)))]
        if len(meant) == 1:
            return meant[0]
    if refusal := table.game.why_not(table, seat, asked):
        raise refusal
    if not on_turn:
        raise Refusal("It is not your turn.", "not_your_turn")
    raise Refusal("That move is not allowed now.")


def own_moves(table: Table, seat: int) -> list[Move]:
    """What the game's `moves` gives. Raises if a screen could not offer one of them."""
    given = table.game.moves(table, seat) or ()
    if isinstance(given, Move):
        raise TypeError("`moves` must yield its moves, or return a list of them")
    moves = list(given)
    for move in moves:
        if not isinstance(move, Move):
            raise TypeError(f'`moves` gave {move!r}; give moves, like Move("play", card)')
        if move.kind in GESTURES:
            raise ValueError(
                f"`moves` gave {move!r}, but `{move.kind}` is kept for stacks' callbacks; "
                "give the kind another name"
            )
        if isinstance(move.onto, str) and move.onto not in table:
            missing = no_such_stack(move.onto, [stack.name for stack in table.stacks])
            raise ValueError(f"`moves` gave {move!r}, but {missing.args[0]}")
    return moves


def _unaimed(move: Move) -> Move:
    """A card with only one place to go needs no `onto`."""
    return Move(move.kind, move.card, **move.args)


def _in_place(table: Table, card: Card) -> Card:
    """A view's stand-in means whatever lies at its spot."""
    if not card.hidden:
        return card
    if card._spot and card._spot[0] in table:
        name, index = card._spot
        if index < len(table[name]):
            return table[name].cards[index]
    raise Refusal("That card is not there any more.", "stale")


def _means(table: Table, asked: Move, listed: Move) -> bool:
    """A card on the table means itself. One that a program made means any equal card."""
    if asked != listed:
        return False
    in_order = [
        cards_in(move.card, move.onto, *(move[name] for name in sorted(move.args)))
        for move in (asked, listed)
    ]
    return all(
        ours._spot == theirs._spot
        if ours.hidden
        else ours._serial == theirs._serial or table.stack_of(ours) is None
        for ours, theirs in zip(*in_order, strict=True)
    )
