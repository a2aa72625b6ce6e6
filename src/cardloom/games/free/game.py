from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

from cardloom.deck.setup import MAX_SEATS
from cardloom.games.controls import Action, Menus, StackStyle, Tray, TrayCard
from cardloom.games.free import peeking
from cardloom.games.free.actions import HANDLERS
from cardloom.games.free.menus import MenuBuilder
from cardloom.games.free.move_context import MoveContext
from cardloom.games.free.piles import AREA, HAND, MIDDLE, is_loose
from cardloom.games.free.setup import FreeSetup
from cardloom.table import Card, Counter, Event, Move, Result, StackView, Table, View, Widget


class FreeTable(FreeSetup):
    """There are no rules here but those you agree on. Anyone may move at any time, and the log
    says who did what.

    Only you can see your hand. The area beside it and the middle of the table take cards
    anywhere, face up or down.
    """

    title = "Free table"
    min_seats, max_seats = 1, MAX_SEATS
    open_kinds = tuple(HANDLERS)
    lists_moves = False
    moves_any_card = True

    handlers: ClassVar[Mapping[str, Callable[[MoveContext[Any]], None]]] = HANDLERS
    menu_builder: ClassVar[type[MenuBuilder]] = MenuBuilder

    @classmethod
    def made_for(cls, title: str, **attributes: Any) -> type[Self]:
        """This game under a project's title, with its `setup` and the like."""
        return type(cls.__name__, (cls,), {"__doc__": cls.__doc__, "title": title, **attributes})

    # Play

    def play(self, table: Table, seat: int, move: Move) -> None:
        with peeking.updating_looks(table, seat):
            self.handlers[move.kind](MoveContext(self, table, seat, move))

    def sees(self, table: Table, seat: int, card: Card) -> bool:
        return peeking.sees(table, seat, card)

    def can_add_seat(self) -> bool:
        return 1 < self.seats < self.max_seats

    def after_reload(self, table: Table, new_seats: Sequence[int]) -> None:
        for seat in range(self.seats):
            peeking.end(table, seat)
        self.add_seats(table, new_seats)

    def result(self, table: Table) -> Result | None:
        return Result([table.vars["winner"]]) if "winner" in table.vars else None

    # The screen

    def widgets(self, view: View) -> Iterator[Widget]:
        for seat in range(view.seats):
            for name, number in view.vars_of(seat).get("counters", {}).items():
                yield Counter(name, number, seat)

    def stack_style(self, view: View, stack: StackView) -> StackStyle:
        pile = self.piles.get(stack.name)
        title = pile.words.removeprefix("the ") if pile else ""
        return StackStyle(title, is_loose(stack), zooms=True)

    def menus(self, view: View, names: Sequence[str]) -> Menus:
        return self.menu_builder(self, view.seat or 0, names).build(view)

    def dice(self, view: View) -> Mapping[str, Any] | None:
        return view.vars.get("dice")

    def tray(self, view: View, names: Sequence[str]) -> Tray | None:
        """The cards that the seat is looking at."""
        name, cards = peeking.shown(view)
        if not cards or view.seat is None:
            return None
        shown = [TrayCard(card, spot=(name, index)) for index, card in cards]
        buttons = [Action("Done", Move("stop_looking"))]
        if name in self.piles and not self.piles[name].face_up:
            buttons.insert(0, Action("Shuffle", Move("shuffle", onto=name)))
        names = [*names[: view.seat], "you", *names[view.seat + 1 :]]
        order = "The top card is first. " if name in self.piles and len(cards) > 1 else ""
        title = f"From {self._words(name, None, names)}"
        return Tray(title, shown, buttons, f"{order}Choose a card to move it.")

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
