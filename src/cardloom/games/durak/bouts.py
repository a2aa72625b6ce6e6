"""What happens between moves: turns with no choice pass, bouts close, hands refill."""

from __future__ import annotations

from collections.abc import Mapping

from cardloom.games.durak.pack import HAND
from cardloom.games.durak.position import Vars, holds_six, left_of
from cardloom.table import Stack, Table

_FRESH = {"attacks": 0, "beaten": 0, "ranks": 0, "taken": False, "shown": False, "six_from": None}


def begin(table: Table, attacker: int) -> None:
    face(table, table.vars, attacker, _FRESH)
    table.turn = attacker


def face(table: Table, now: Vars, attacker: int, also: Mapping[str, object]) -> None:
    """Make a seat the lead attacker, against the seat on its left, and set other variables."""
    defender = left_of(table, attacker)
    held = len(table.stacks[defender].cards)
    cap = held if held < HAND else HAND
    now.update(also, attacker=attacker, defender=defender, cap=cap)


def offer(table: Table, now: Vars, seat: int, *, passed: bool = False) -> None:
    """Give the turn to the first attacker from `seat` on who has a choice, or close the bout."""
    if now["attacks"] == now["cap"]:
        close(table, now, "capped")
        return
    ranks, seats = now["ranks"], table.game.seats
    skip = passed
    while True:
        if not skip and seat != now["defender"]:
            hand = table.stacks[seat].cards
            for card in hand:
                if ranks >> card.rank & 1:
                    table.turn = seat
                    return
            if now["six_in_play"] and holds_six(hand, now["trump"]):
                table.turn = seat
                return
        seat, skip = (seat + 1) % seats, False
        if seat == now["attacker"]:
            close(table, now, "done" if passed else "exhausted")
            return


def close(table: Table, now: Vars, reason: str) -> None:
    defender, taken, attacks = now["defender"], now["taken"], now["attacks"]
    hand = table.stacks[defender]
    reason = "taken" if taken else reason if hand.cards else "spent"
    if taken and now["six_from"] not in (None, defender):
        now.update(six_passed=True, six_in_play=False)
    seats, (turnup, talon, heap) = table.game.seats, table.stacks[-3:]
    (hand if taken else heap).gather(table.stacks[seats : seats + attacks], animate=True)
    drawn = _refill(table, now, talon, turnup) if turnup.cards else [0] * seats
    gone = [] if turnup.cards else _retire(table)
    playing = seats - len(now["out"])
    leader = None
    if playing > 1:
        leader = left_of(table, defender) if taken or defender in gone else defender
    cards = attacks + now["beaten"]
    table.announce("bout_end", reason=reason, seat=defender, count=cards, next_seat=leader)
    table.announce("refill", counts=drawn)
    for seat in gone:
        table.announce("out", seat=seat)
    if leader is not None:
        begin(table, leader)
    else:
        now.update(_FRESH)
        fool = left_of(table, defender) if playing else None
        finish(table, "fool" if playing else "draw", fool)


def finish(table: Table, ending: str, fool: int | None) -> None:
    table.vars.update(ending=ending, fool=fool)
    table.turn = None
    table.announce("game_end", reason=ending, seat=fool)


def _refill(table: Table, now: Vars, talon: Stack, turnup: Stack) -> list[int]:
    """Draw up to six, the lead attacker first and the defender last. Gives each seat's count."""
    seats = table.game.seats
    drawn = [0] * seats
    # Nobody is out while there is a talon, so the defender sits next to the attacker.
    attacker = now["attacker"]
    for step in (0, *range(2, seats), 1):
        seat = (attacker + step) % seats
        hand = table.stacks[seat]
        wanted = HAND - len(hand.cards)
        if wanted > 0:
            left = len(talon.cards)
            drawn[seat] = wanted if wanted < left else left
            talon.move(hand, drawn[seat])
            if left < wanted:
                turnup.move(hand)
                drawn[seat] += 1
                now["six_in_play"] = False
                break
    return drawn


def _retire(table: Table) -> list[int]:
    out, gone = table.vars["out"], []
    for seat in range(table.game.seats):
        if not table.stacks[seat].cards and seat not in out:
            gone.append(seat)  # noqa: PERF401
    if gone:
        table.vars["out"] = (*out, *gone)
    return gone
