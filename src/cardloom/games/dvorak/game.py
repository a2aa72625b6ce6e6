from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from cardloom.deck.setup import OpeningDeal, Setup
from cardloom.dvorak import DvorakDeck
from cardloom.games.dvorak import turns, voting
from cardloom.games.dvorak.card_text import Wording
from cardloom.games.dvorak.menus import PROPOSE, DvorakMenus
from cardloom.games.free import FreeTable
from cardloom.games.free.actions import VERBS, shuffle_back
from cardloom.games.free.controls import Action, Exhibit, Tray
from cardloom.games.free.move_context import MoveContext
from cardloom.games.free.piles import MIDDLE, Pile, lay, piles_for
from cardloom.table import Button, Card, Label, Move, Refusal, Stack, Table, View, Widget

_TURN = turns.draw, turns.place, turns.use, turns.end_turn, turns.give_turn, turns.eliminate
_VOTE = {verb.__name__: verb for verb in (voting.propose, voting.repeal, voting.vote)}


class Dvorak(FreeTable):
    """Write the cards as you play. It can start from none at all.

    On your turn, draw a card, play up to one Thing and one Action, and discard down to five. A
    Thing stays in front of you. An Action happens and is discarded. Carry out what a card says by
    hand: cards beat these rules, and they say who wins.

    Anyone may propose a card at any time, or propose to reword or repeal one. It takes everyone's
    vote.
    """

    title = "Dvorak"
    min_seats = 2
    verbs = {**VERBS, **{verb.__name__: verb for verb in _TURN}, **_VOTE}  # noqa: RUF012
    open_kinds = tuple(verbs)
    menus = DvorakMenus
    open_hands = True
    setup = Setup(deals=(OpeningDeal(number=turns.HAND_SIZE),))

    source: ClassVar[DvorakDeck | None] = None
    _inherited: Sequence[Any] = ()

    # The deck

    @cached_property
    def piles(self) -> dict[str, Pile]:
        return {pile.name: pile for pile in piles_for((), self.setup.piles)}

    @cached_property
    def tags(self) -> set[str]:
        return {record.tag for record in self.source.records} if self.source else set()

    @cached_property
    def _printed(self) -> dict[str, Wording]:
        return (
            {card.tag: Wording.printed(card) for card in self.source.cards} if self.source else {}
        )

    def wording_of(self, card: Card) -> Wording:
        return self._printed[_tag(card)] if card.printed else Wording.written(card)

    def standing(self, variables: Mapping[str, Any], tag: str) -> Wording | None:
        return voting.amendments(variables).get(tag) or self._printed.get(tag)

    def inherit(self, variables: Mapping[str, Any]) -> None:
        self._inherited = variables.get("amendments", ())

    def full_deck(self, table: Table) -> Sequence[Card]:
        amended = voting.amendments(table.vars)
        # The pages of a rule book are cards with no record.
        tags = self._printed.keys() - amended.keys()
        written = [wording.card() for wording in amended.values() for _ in range(wording.copies)]
        return [card for card in self.cards if _tag(card) in tags] + written

    def add_cards(self, table: Table, cards: Iterable[Card]) -> None:
        dealt = []
        for card in cards:
            if self.wording_of(card).kind == "rule":
                lay(card, table[MIDDLE], face_up=True)
            else:
                dealt.append(card)
        super().add_cards(table, dealt)

    # Play

    def deal(self, table: Table) -> None:
        table.vars.update(amendments=self._inherited, out=())
        super().deal(table)
        turns.begin(table, table.random.randint(0, self.seats - 1), "{seat} will start")

    def play(self, table: Table, seat: int, move: Move) -> None:
        if table.vars.get("proposals") and move.kind not in _VOTE:
            raise Refusal("Play waits for the vote.", "voting")
        super().play(table, seat, move)

    def refill(self, context: MoveContext[FreeTable], pile: Stack) -> None:
        if pile.name == "draw" and context.table["discard"]:
            shuffle_back(context, context.table["discard"], pile)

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
        exhibits = [each for wording in proposals for each in self._exhibits(view, wording)]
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
        return Tray("A vote", exhibits, [] if view.seat is None else buttons, text)

    def _exhibits(self, view: View, wording: Wording) -> Iterator[Exhibit]:
        before = self.standing(view.vars, wording.tag)
        if before is None:
            yield Exhibit(
                wording.card(), "New" + f", {wording.copies} copies" * (wording.copies > 1)
            )
            return
        yield Exhibit(before.card(), "Now" if wording.copies else "To repeal")
        if wording.copies:
            yield Exhibit(wording.card(), "Reworded")


def _tag(card: Card) -> str:
    return card.printed.key.partition("/")[0] if card.printed else str(card["tag"])


def _vote(variables: Mapping[str, Any], *, agree: bool) -> Move:
    return Move("vote", agree=agree, ballot=voting.ballot(variables))
