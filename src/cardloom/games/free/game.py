from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Final, Self

from cardloom.deck.setup import MAX_SEATS, ArrangedSetup
from cardloom.games.controls import Action, Menus, StackStyle, Tray, TrayCard
from cardloom.games.free import actions, arranged, compound, item_actions, peeking, upkeep
from cardloom.games.free.menus import MenuBuilder
from cardloom.games.free.move_context import MoveContext
from cardloom.games.free.piles import AREA, HAND, MADE, MIDDLE, is_loose
from cardloom.games.free.setup import FreeSetup
from cardloom.games.free.unsaved import left_unsaved
from cardloom.table import Card, Counter, Event, Move, Result, StackView, Table, View, Widget

HANDLERS: Final[Mapping[str, Callable[[Any], None]]] = {
    **actions.HANDLERS,
    **item_actions.HANDLERS,
    **compound.HANDLERS,
}


class FreeTable(FreeSetup):
    """There are no rules here but those you agree on. Anyone may move at any time, and the log
    says who did what.

    Only you can see your hand. Your play area and the rest of the table take pieces anywhere,
    face up or down.
    """

    title = "Free table"
    min_seats, max_seats = 1, MAX_SEATS
    open_kinds = tuple(HANDLERS)
    lists_moves = False
    moves_any_card = True
    _is_titled_by_project = True

    handlers = HANDLERS
    menu_builder: ClassVar[type[MenuBuilder]] = MenuBuilder

    @classmethod
    def made_for(cls, title: str, **attributes: Any) -> type[Self]:
        """This game under a project's title, with its `setup` and the like."""
        return type(cls.__name__, (cls,), {"__doc__": cls.__doc__, "title": title, **attributes})

    # Play

    def play(self, table: Table, seat: int, move: Move) -> None:
        context = MoveContext(self, table, seat, move, peeking.looked_at(table, seat))
        with peeking.updating_looks(table, seat), upkeep.tidying(context):
            self.handlers[move.kind](context)

    def sees(self, table: Table, seat: int, card: Card) -> bool:
        return peeking.sees(table, seat, card)

    def can_add_seat(self) -> bool:
        return 1 < self.seats < self.max_seats

    def stack_after_edit(self, name: str, new_keys: Mapping[str, str]) -> str:
        for opening in (each for each in self.setup.piles if each.each_card):
            seat = r"/\d" if opening.each_seat else ""
            pattern = f"(pile-{re.escape(opening.name)}/)(.*)({seat})"
            if found := re.fullmatch(pattern, name, re.DOTALL):
                return found[1] + new_keys.get(found[2], "") + found[3]
        return name

    def after_reload(self, table: Table, new_seats: Sequence[int]) -> None:
        for seat in range(self.seats):
            peeking.end(table, seat)
        for item in self.piles.values():
            if item.kind == "supply" and item.only:
                table[item.name].cards = table[item.name].cards[:1] or (item.only.copy(),)
        self.add_seats(table, new_seats)

    def arranged_setup(self, table: Table, seat: int) -> ArrangedSetup:
        setup = arranged.arranged_setup(self, table, seat)
        return ArrangedSetup(self.setup, setup, left_unsaved(self, table, seat, setup))

    def result(self, table: Table) -> Result | None:
        return Result([table.vars["winner"]]) if "winner" in table.vars else None

    # The screen

    def widgets(self, view: View) -> Iterator[Widget]:
        for seat in range(view.seats):
            for name, number in view.vars_of(seat).get("counters", {}).items():
                yield Counter(name, number, seat)

    def stack_style(self, view: View, stack: StackView) -> StackStyle:
        item, loose, placement = self.item(stack), is_loose(stack), self.placement(stack)
        title = re.sub("^(the|a) ", "", item.words) if item else ""
        return StackStyle(title, loose, label=item.label if item else "", placement=placement)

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
        item = self.item(view[name])
        if item and not item.face_up:
            buttons.insert(0, Action("Shuffle", Move("shuffle", onto=name)))
        names = [*names[: view.seat], "you", *names[view.seat + 1 :]]
        order = "The top card is first. " if item and len(cards) > 1 else ""
        is_made = item and name.startswith(MADE)
        title = f"From {item.words if item and is_made else self._words(name, None, names)}"
        return Tray(title, shown, buttons, f"{order}Choose a card to move it.")

    def narrate(self, event: Event, names: Sequence[str]) -> str:
        data = dict(event.data)
        for end in data.keys() & {"source", "target"}:
            data[end] = data.get(f"{end}_words") or self._words(data[end], data["seat"], names)
        return super().narrate(event._replace(data=data), names)

    def _words(self, stack: str, mover: int | None, names: Sequence[str]) -> str:
        def whose(seat: int) -> str:
            name = names[seat]
            return "your" if name == "you" else "their" if seat == mover else f"{name}'s"

        if owned := re.fullmatch(rf"({HAND}|{AREA})(\d+)", stack):
            return f"{whose(int(owned[2]))} {owned[1]}"
        if stack == MIDDLE:
            return "the table"
        if (item := self.piles.get(stack)) and item.seat is not None:
            return f"{whose(item.seat)} {item.words.partition(' ')[2]}"
        return self.piles[stack].words if stack in self.piles else "a pile"
