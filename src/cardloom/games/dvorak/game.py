from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardloom.deck.setup import OpeningDeal, Setup
from cardloom.games.controls import Action, Tray, TrayCard
from cardloom.games.dvorak import turns, voting
from cardloom.games.dvorak.card_text import Wording
from cardloom.games.dvorak.deck import AmendableDeck
from cardloom.games.dvorak.menus import PROPOSE, DvorakMenuBuilder
from cardloom.games.free.game import HANDLERS
from cardloom.games.free.move_context import MoveContext
from cardloom.table import Button, Card, Label, Move, Refusal, Table, View, Widget

_TURN = turns.draw, turns.place, turns.use, turns.end_turn, turns.give_turn, turns.eliminate
_VOTE = {handler.__name__: handler for handler in (voting.propose, voting.repeal, voting.vote)}


class Dvorak(AmendableDeck):
    """Write the cards as you play. It can start from none at all.

    On your turn, draw a card, play up to one Thing and one Action, and discard down to five. A
    Thing stays in front of you. An Action happens and is discarded. Carry out what a card says by
    hand: cards beat these rules, and they say who wins.

    Anyone may propose a card at any time, or propose to reword or repeal one. It takes everyone's
    vote.
    """

    title = "Dvorak"
    min_seats = 2
    handlers = {**HANDLERS, **{handler.__name__: handler for handler in _TURN}, **_VOTE}  # noqa: RUF012
    open_kinds = tuple(handlers)
    menu_builder = DvorakMenuBuilder
    open_hands = reshuffles = True
    setup = Setup(deals=(OpeningDeal(number=turns.HAND_SIZE),))

    # Play

    def deal(self, table: Table) -> None:
        table.vars.update(amendments=self._inherited, out=())
        super().deal(table)
        turns.begin(table, table.random.randint(0, self.seats - 1), "{seat} will start")

    def play(self, table: Table, seat: int, move: Move) -> None:
        if table.vars.get("proposals") and move.kind not in _VOTE:
            raise Refusal("Play waits for the vote.", "voting")
        super().play(table, seat, move)

    def voters(self, table: Table) -> list[int]:
        if not table.vars.get("proposals"):
            return []
        return [seat for seat in range(self.seats) if seat not in table.vars["agreed"]]

    def move_for_empty_seat(self, table: Table, seat: int) -> Move | None:
        return _vote(table.vars, agree=True) if seat in self.voters(table) else None

    # The screen

    def widgets(self, view: View) -> Iterator[Widget]:
        yield from super().widgets(view)
        for seat in view.vars["out"]:
            yield Label("out", seat)
        if view.vars.get("proposals") or view.result:
            return
        if not any(view.stacks.values()):
            yield Label("There are no cards yet. Propose some, then deal from the draw pile.")
        elif view.seat == view.turn:
            yield Label(turns.advice(view))
            drawing = Button("Draw", Move("draw", onto="draw"))
            yield drawing if turns.must_draw(view) else Button("End turn", Move("end_turn"))

    def draft(self, table: Table, seat: int, move: Move) -> tuple[Card, Mapping[str, Any]]:
        wording = voting.drafted(MoveContext(self, table, seat, move))
        return wording.card(), {"name": wording.name, "kind": wording.kind, "text": wording.text}

    def tray(self, view: View, names: Sequence[str]) -> Tray | None:
        if not (proposals := voting.proposals(view.vars)):
            return super().tray(view, names)
        shown = [each for wording in proposals for each in self._tray_cards(view, wording)]
        agreed = view.vars["agreed"]
        buttons = [PROPOSE._replace(label="Add another", key="")]
        if view.seat in agreed:
            buttons.insert(0, Action("Withdraw", _vote(view.vars, agree=False)))
        else:
            buttons.append(Action("Reject", _vote(view.vars, agree=False)))
            buttons.append(Action("Accept", _vote(view.vars, agree=True)))
        seats = [seat for seat in range(view.seats) if seat not in agreed]
        waiting = ", ".join("you" if seat == view.seat else names[seat] for seat in seats)
        text = f"Everyone must agree. Waiting for {waiting}."
        return Tray("A vote", shown, [] if view.seat is None else buttons, text)

    def _tray_cards(self, view: View, wording: Wording) -> Iterator[TrayCard]:
        before = self.current_wording(view.vars, wording.tag)
        if before is None:
            caption = f"New, {wording.copies} copies" if wording.copies > 1 else "New"
            yield TrayCard(wording.card(), caption)
            return
        yield TrayCard(before.card(), "Now" if wording.copies else "To repeal")
        if wording.copies:
            yield TrayCard(wording.card(), "Reworded")


def _vote(variables: Mapping[str, Any], *, agree: bool) -> Move:
    return Move("vote", agree=agree, ballot=voting.ballot(variables))
