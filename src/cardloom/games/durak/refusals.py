"""Why a move is not on the list."""

from __future__ import annotations

from typing import Final

from cardloom.deck.problems import counted
from cardloom.games.durak.pack import SIX, beats
from cardloom.games.durak.position import open_attack, phase, room_to_transfer
from cardloom.table import Card, Move, Refusal, Table, rank_name

_PHASES: Final = {
    "attack": ("attack", "pile_on"),
    "done": ("attack", "pile_on"),
    "beat": ("defend",),
    "take": ("defend",),
    "transfer": ("defend",),
    "show": ("defend",),
    "swap": ("attack", "defend", "pile_on"),
}


class SetupRefusal(Refusal, ValueError):  # noqa: N818
    """The game cannot be dealt."""


def explain(table: Table, seat: int, move: Move, lacking: set[str]) -> Refusal | None:
    """`lacking` holds the kinds of move that this variant does not have."""
    if move.kind not in _PHASES or move.kind in lacking:
        return Refusal("This game has no such move.", "not_legal")
    if seat != table.turn:
        return Refusal("It is not your turn.", "not_your_turn")
    if (now := phase(table)) not in _PHASES[move.kind]:
        role = "defending" if now == "defend" else "attacking"
        return Refusal(f"You cannot do that while you are {role}.", "wrong_phase")
    if move.kind == "done" and not table.vars["attacks"]:
        return Refusal("You must lead a card first.", "must_attack")
    if move.kind == "swap":
        return _no_exchange(table, seat)
    if move.kind in ("take", "done"):
        return None
    if move.card is None or move.card not in table["hand", seat]:
        return Refusal("That card is not in your hand.", "card_not_held")
    return _no_attack(table, move.card) if move.kind == "attack" else _no_answer(table, move)


def _no_attack(table: Table, card: Card) -> Refusal | None:
    # There is no refusal for a full bout: reaching the cap closes it at once.
    if table.vars["attacks"] and not table.vars["ranks"] >> card.rank & 1:
        return Refusal(f"There is no {rank_name(card.rank)} on the table.", "rank_not_in_bout")
    return None


def _no_answer(table: Table, move: Move) -> Refusal | None:
    now, card, attack = table.vars, move.card, open_attack(table)
    assert card is not None
    if move.kind == "beat":
        if beats(card, attack, now["trump"]):
            return None
        return Refusal(f"The {card} does not beat the {attack}.", "beats_nothing")
    attacks = now["attacks"] + (move.kind == "transfer")
    if now["beaten"]:
        reason = "You cannot transfer once a card has been beaten."
    elif card.rank != attack.rank:
        reason = f"Only another {rank_name(attack.rank)} transfers this attack."
    elif move.kind == "show" and (now["shown"] or card.suit != now["trump"]):
        reason = "Only a trump can be shown, and only once in a bout."
    elif not room_to_transfer(table, attacks):
        reason = f"The next player holds fewer than {counted(attacks, 'card')}."
    else:
        return None
    return Refusal(reason, "cannot_transfer")


def _no_exchange(table: Table, seat: int) -> Refusal | None:
    six = SIX[table.vars["trump"]]
    if six not in table["hand", seat] or table.vars["six_passed"]:
        return Refusal(f"You need the {six}, dealt to you or drawn by you.", "not_the_six")
    if not table["turnup"]:
        return Refusal("There is no turn-up left to exchange for.", "talon_shut")
    return None
