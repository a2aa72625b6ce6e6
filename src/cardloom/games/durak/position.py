"""Reads a position, from a table or from a view.

The stacks are each seat's `hand`, `pair1` to `pair6` (an attack under its answer), `turnup` (the
talon's last card), `talon` and `heap`. They come in that order, so that the rules can take a hand
as `table.stacks[seat]`, which is quicker than by name. The variables, all public:

    trump               a suit
    attacker, defender  seats; `attacker` is the one who leads
    cap                 the most attacks that this bout may have
    attacks, beaten     how many are on the table, and how many of them are answered
    ranks               a bit for each rank on the table
    taken, shown        whether the defender has given up; whether a trump was shown to transfer
    six_passed          whether the trump six has changed hands, which ends the right to exchange
    six_in_play         false once everyone can tell that there will be no exchange
    six_from            the seat that played the trump six in this bout, or None
    out                 the seats that have finished
    ending, fool        `fool`, `draw` or `resign`, and the seat; None until the end
"""

from __future__ import annotations

from collections.abc import Iterable, MutableMapping
from typing import Any, Final, Literal

from cardloom.games.durak.pack import HAND, SIX
from cardloom.table import Card, Suit, Table, View

PAIRS: Final = tuple(f"pair{number + 1}" for number in range(HAND))

Vars = MutableMapping[str, Any]
"""A table's `vars`, which the rules pass along rather than look up at each step."""
Phase = Literal["attack", "defend", "pile_on", "over"]


def phase(position: Table | View) -> Phase:
    now = position.vars
    if position.result:
        return "over"
    return "pile_on" if now["taken"] else "defend" if now["beaten"] < now["attacks"] else "attack"


def pairs(position: Table | View) -> list[tuple[Card, ...]]:
    """Each attack on the table, with its answer if it has one."""
    return [cards for name in PAIRS if (cards := position[name].cards)]


def open_attack(position: Table | View) -> Card:
    """The oldest attack that has no answer. The defender must be on turn."""
    return position[PAIRS[position.vars["beaten"]]].cards[0]


def talon_size(position: Table | View) -> int:
    """The cards left to draw, the turn-up included."""
    return len(position["talon"].cards) + len(position["turnup"].cards)


def may_swap(position: Table | View, seat: int) -> bool:
    """Whether a seat has the right to exchange. A view can tell only of its own seat."""
    now = position.vars
    return now["six_in_play"] and holds_six(position["hand", seat].cards, now["trump"])


def holds_six(hand: Iterable[Card], trump: Suit) -> bool:
    six = SIX[trump].key
    for card in hand:  # noqa: SIM110 (quicker than `any`)
        if card.key == six:
            return True
    return False


def left_of(table: Table, seat: int) -> int:
    """The next seat clockwise that is still in the game."""
    seats, out = table.game.seats, table.vars["out"]
    seat = (seat + 1) % seats
    while seat in out:
        seat = (seat + 1) % seats
    return seat


def room_to_transfer(table: Table, attacks: int) -> bool:
    return len(table["hand", left_of(table, table.vars["defender"])].cards) >= attacks
