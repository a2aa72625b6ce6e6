"""The turn: draw one, play a Thing and an Action, discard down to five.

Cards beat these rules, so each refusal points to the free move that goes round it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from cardloom.deck.problems import counted
from cardloom.games.dvorak.wordings import KINDS
from cardloom.games.free import verbs
from cardloom.games.free.deeds import Deed
from cardloom.games.free.places import HAND, is_loose
from cardloom.table import Refusal, Stack, Table, View

if TYPE_CHECKING:
    from cardloom.games.dvorak.game import Dvorak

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


def draw(deed: Deed[Dvorak]) -> None:
    verbs.draw(deed)
    _note_draw(deed, deed.target())


def place(deed: Deed[Dvorak]) -> None:
    """From one's hand to the table is a play, unless it is made `freely`."""
    (source, card), target = deed.card(), deed.target()
    kind = deed.game.wording_of(card).kind
    if source is not deed.hand or not is_loose(target) or deed.move.args.get("freely"):
        verbs.carry(deed, source, card, target)
        if target is deed.hand:
            _note_draw(deed, source)
        return
    _spend(deed, kind, _BY_A_CARD)
    if kind == "action":
        discards = deed.table[deed.game.pile_of(card, face_up=True)]
        verbs.carry(deed, source, card, discards, "{seat} played the Action {card}")
    else:
        verbs.carry(deed, source, card, target)


def use(deed: Deed[Dvorak]) -> None:
    """Spend a play on an ability of a Thing."""
    (stack, card), kind = deed.card(), deed.move.args.get("ability")
    if kind not in PLAYS or not is_loose(stack) or card.face_down:
        raise Refusal("Only a card that lies face up in play has abilities.")
    _spend(deed, kind, "If a card allows it, just carry the ability out.")
    deed.tell("{seat} used the {ability} of {card}", ability=KINDS[kind], card=card)


def end_turn(deed: Deed[Dvorak]) -> None:
    cure = "If a card allows it, use “Give the turn to” under More."
    _need_turn(deed, cure)
    if len(deed.hand) > HAND_SIZE:
        raise Refusal(f"Discard down to five first. {cure}", "hand_limit")
    _pass_on(deed)


def give_turn(deed: Deed[Dvorak]) -> None:
    deed.tell("{seat} chose who plays next")
    begin(deed.table, deed.player())


def eliminate(deed: Deed[Dvorak]) -> None:
    table, player = deed.table, deed.player()
    if player in table.vars["out"]:
        raise Refusal("That player is out already.")
    table.vars["out"] = (*table.vars["out"], player)
    deed.tell("{seat} put {other_seat} out of the game", other_seat=player)
    left = [seat for seat in range(deed.game.seats) if seat not in table.vars["out"]]
    if len(left) == 1:
        table.vars["winner"] = left[0]
    elif table.turn == player:
        _pass_on(deed)


def _pass_on(deed: Deed[Dvorak]) -> None:
    table, seats = deed.table, deed.game.seats
    following = (((table.turn or 0) + n) % seats for n in range(1, seats + 1))
    begin(table, next(seat for seat in following if seat not in table.vars["out"]))


def _note_draw(deed: Deed[Dvorak], source: Stack) -> None:
    if source.name == "draw" and deed.table.turn == deed.seat:
        deed.table.vars["spent"] = sorted({*deed.table.vars["spent"], "draw"})


def _spend(deed: Deed[Dvorak], kind: str, cure: str) -> None:
    _need_turn(deed, cure)
    if kind in deed.table.vars["spent"]:
        raise Refusal(f"You have played {PLAYS[kind]} this turn. {cure}", "spent")
    if kind in PLAYS:
        deed.table.vars["spent"] = sorted({*deed.table.vars["spent"], "draw", kind})


def _need_turn(deed: Deed[Dvorak], cure: str) -> None:
    if deed.table.turn != deed.seat:
        raise Refusal(f"It is not your turn. {cure}", "not_your_turn")
    if must_draw(deed.table):
        raise Refusal(f"Draw a card first. {cure}", "must_draw")
