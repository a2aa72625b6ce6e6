from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from cardloom.deck.setup import MAX_SEATS, OpeningDeal, Setup
from cardloom.games.free import peeking
from cardloom.games.free.actions import VERBS
from cardloom.games.free.controls import Action, Exhibit, Menus, Tray
from cardloom.games.free.move_context import MoveContext
from cardloom.games.free.piles import AREA, HAND, MIDDLE, Pile, lay, piles_for
from cardloom.table import (
    Card,
    Counter,
    Event,
    Game,
    Gravity,
    Look,
    Move,
    Refusal,
    Result,
    Stack,
    Table,
    View,
    Widget,
)

_ROW: dict[str, Any] = {"gravity": Gravity.WEST, "size": (4, 1), "step": (0, 1.04)}


class FreeTable(Game):
    """There are no rules here but those you agree on. Anyone may move at any time, and the log
    says who did what.

    Only you can see your hand. The area beside it and the middle of the table take cards
    anywhere, face up or down.
    """

    title = "Free table"
    min_seats, max_seats = 1, MAX_SEATS
    open_kinds = tuple(VERBS)

    setup: ClassVar[Setup] = Setup()
    verbs: ClassVar[Mapping[str, Callable[[MoveContext[Any]], None]]] = VERBS
    menus: ClassVar[type[Menus]] = Menus
    open_hands: ClassVar[bool] = False
    """Whether a player may look at another's hand unasked."""

    def __init__(self, *, seats: int | None = None, **rest: Any) -> None:
        super().__init__(seats=seats or max(self.setup.seats, self.min_seats), **rest)

    @classmethod
    def made_for(cls, title: str, **attributes: Any) -> type[Self]:
        """This game under a project's title, with its `setup` and the like."""
        return type(cls.__name__, (cls,), {"__doc__": cls.__doc__, "title": title, **attributes})

    @cached_property
    def piles(self) -> dict[str, Pile]:
        return {pile.name: pile for pile in piles_for(self.cards, self.setup.piles)}

    def pile_of(self, card: Card, *, face_up: bool) -> str:
        """The discard pile of a card's deck, or else its draw pile."""
        deck = card.printed.deck if card.printed else None
        piles = [p for p in self.piles.values() if p.face_up == face_up and p.deck is not None]
        return next((pile for pile in piles if pile.deck == deck), piles[0]).name

    def partner_of(self, name: str) -> str:
        """The draw pile that goes with a discard pile."""
        if not name.startswith("discard"):
            raise Refusal("That is only for a discard pile.")
        return name.replace("discard", "draw", 1)

    def stacks(self) -> Iterator[Stack]:
        for n, pile in enumerate(self.piles.values()):
            yield Stack(pile.name, at=(n, 0), label=pile.label)
        yield Stack(MIDDLE, at=(len(self.piles), 0), label="Table", **_ROW)
        for seat in range(self.seats):
            yield Stack(AREA, owner=seat, label="Play area", **_ROW)
            yield Stack(HAND, owner=seat, at=(4, 0), private=True, look=Look("Hand"), **_ROW)

    # Setting up, and changes to the deck or the company

    def deal(self, table: Table) -> None:
        table.turn = None
        self.add_cards(table, self.full_deck(table))
        self.add_seats(table, range(self.seats))
        for deal in self.setup.deals:
            if deal.to == MIDDLE:
                self._deal_out(table, deal, [table[MIDDLE]])

    def inherit(self, variables: Mapping[str, Any]) -> None:
        """Take from the last deal's variables whatever outlasts it."""

    def full_deck(self, table: Table) -> Sequence[Card]:
        """Every card that belongs on the table."""
        return self.cards

    def add_cards(self, table: Table, cards: Iterable[Card]) -> None:
        """Put each card in its opening pile, anywhere, leaving the others in their order."""
        homes: dict[str, list[Card]] = {}
        for card in cards:
            homes.setdefault(self._home(card).name, []).append(card)
        for name, added in homes.items():
            pile = self.piles[name]
            held, faced = list(table[pile.name]), [c.up if pile.face_up else c.down for c in added]
            if pile.opening and not pile.opening.shuffle:
                faced.sort(key=lambda card: -card.printed.project_card if card.printed else 0)
                held[:0] = faced
            else:
                for card in faced:
                    held.insert(table.random.randint(0, len(held)), card)
            table[pile.name].cards = tuple(held)

    def add_seats(self, table: Table, seats: Sequence[int]) -> None:
        for deal in self.setup.deals:
            if deal.to != MIDDLE:
                self._deal_out(table, deal, [table[deal.to, seat] for seat in seats])
        for seat in seats:
            table.vars_of(seat)["counters"] = self.setup.counters

    def _home(self, card: Card) -> Pile:
        for pile in self.piles.values():
            if pile.opening and pile.opening.cards and pile.opening.cards.takes(card.printed):
                return pile
        return self.piles[self.pile_of(card, face_up=False)]

    def _deal_out(self, table: Table, deal: OpeningDeal, targets: list[Stack]) -> None:
        named = [self.piles[f"pile-{deal.source}"]] if deal.source else self.piles.values()
        sources = [table[pile.name] for pile in named if not pile.name.startswith("discard")]
        fitting = (
            (source, card)
            for source in sources
            for card in reversed(source.cards)
            if not any(deal.cards) or deal.cards.takes(card.printed)
        )
        for target, (source, card) in zip(targets * deal.number, fitting, strict=False):
            lay(source.remove(card), target, face_up=deal.face_up or target.private)

    # Play

    def play(self, table: Table, seat: int, move: Move) -> None:
        with peeking.kept_true(table, seat):
            self.verbs[move.kind](MoveContext(self, table, seat, move))

    def refill(self, context: MoveContext[FreeTable], pile: Stack) -> None:
        """Someone must draw from this empty pile."""

    def voters(self, table: Table) -> list[int]:
        """The seats whose word play is waiting for, whoever's turn it is."""
        return []

    def move_for_empty_seat(self, table: Table, seat: int) -> Move | None:
        """What a seat that nobody holds does, so that it keeps nobody waiting."""
        return None

    def result(self, table: Table) -> Result | None:
        return Result([table.vars["winner"]]) if "winner" in table.vars else None

    # The screen

    def widgets(self, view: View) -> Iterator[Widget]:
        for seat in range(view.seats):
            for name, number in view.vars_of(seat).get("counters", {}).items():
                yield Counter(name, number, seat)

    def draft(self, table: Table, seat: int, move: Move) -> tuple[Card, Mapping[str, Any]]:
        """The card that a move would make, and the values of its form. Raises Refusal."""
        raise Refusal("That move makes no card.", "malformed")

    def tray(self, view: View, names: Sequence[str]) -> Tray | None:
        """The cards that the seat is looking at."""
        name, cards = peeking.shown(view)
        if not cards or view.seat is None:
            return None
        exhibits = [Exhibit(card, spot=(name, index)) for index, card in cards]
        buttons = [Action("Done", Move("stop_looking"))]
        if name in self.piles and not self.piles[name].face_up:
            buttons.insert(0, Action("Shuffle", Move("shuffle", onto=name)))
        names = [*names[: view.seat], "you", *names[view.seat + 1 :]]
        order = "The top card is first. " if name in self.piles and len(cards) > 1 else ""
        title = f"From {self._words(name, None, names)}"
        return Tray(title, exhibits, buttons, f"{order}Choose a card to move it.")

    def narrate(self, event: Event, names: Sequence[str]) -> str:
        data = dict(event.data)
        for end in data.keys() & {"source", "target"}:
            data[end] = self._words(data[end], data["seat"], names)
        return super().narrate(event._replace(data=data), names)

    def _words(self, stack: str, mover: int | None, names: Sequence[str]) -> str:
        if owned := re.fullmatch(rf"({HAND}|{AREA})(\d+)", stack):
            name = names[int(owned[2])]
            whose = "your" if name == "you" else "their" if int(owned[2]) == mover else f"{name}'s"
            return f"{whose} {owned[1]}"
        if stack == MIDDLE:
            return "the table"
        return self.piles[stack].words if stack in self.piles else "a pile"
