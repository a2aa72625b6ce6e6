"""A free table's menus, which stand in for a list of moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cardloom.deck.setup import MAX_COUNTER
from cardloom.games.controls import Action, FormField, Menus, StackMenu
from cardloom.games.free.actions import MAX_AT_ONCE, MAX_COUNTER_NAME, MAX_DICE, MAX_SIDES
from cardloom.games.free.piles import AREA, HAND, MIDDLE, is_loose
from cardloom.games.free.setup import FreeSetup
from cardloom.table import Move, StackView, View


class MenuBuilder:
    """The menus of one seat."""

    def __init__(self, game: FreeSetup, seat: int, names: Sequence[str]) -> None:
        self.game, self.seat, self.names = game, seat, names

    def build(self, view: View) -> Menus:
        stacks = {
            name: self.of_stack(stack)._replace(drop=Move("place", onto=name))
            for name, stack in view.stacks.items()
        }
        return Menus(stacks, self.of_table(), self.buttons(), Move("score"))

    def of_stack(self, stack: StackView) -> StackMenu:
        if is_loose(stack):
            return StackMenu([*self.in_play(), *self.moving(stack)], [])
        if stack.owner is None:
            return self.of_pile(stack)
        if stack.owner == self.seat:
            return StackMenu([*self.in_hand(), *self.moving(stack)], self.own_hand())
        actions = [Action("Take a card at random", Move("take", onto=stack.name))]
        if self.game.open_hands:
            actions.append(Action("Look at this hand", Move("look", onto=stack.name)))
        return StackMenu([Action("Take this card", self.to(f"{HAND}{self.seat}"), "g")], actions)

    def buttons(self) -> list[Action]:
        return [Action("Roll a die", Move("roll"), "o")]

    def of_table(self) -> list[Action]:
        players = FormField("player", "Player", self.seat, choices=[*enumerate(self.names)])
        usual = next(iter(self.game.setup.counters), "Score")
        dice = [
            FormField("count", "Dice", 2, 1, MAX_DICE),
            FormField("sides", "Sides", 6, 2, MAX_SIDES),
        ]
        winners = self.for_players(lambda seat: Move("declare_winner", player=seat), all_seats=True)
        return [
            Action("Roll dice", Move("roll"), fields=dice),
            Action("Change a score", Move("score"), fields=[players, *_counter_fields(usual)]),
            Action("Declare the winner", more=winners),
        ]

    def of_pile(self, stack: StackView) -> StackMenu:
        name, pile = stack.name, self.game.piles[stack.name]

        def count_form(label: str, kind: str, question: str, usual: int) -> Action:
            count = FormField("count", question, usual, 1, MAX_AT_ONCE)
            return Action(label, Move(kind, onto=name), fields=[count])

        draw = Move("draw", onto=name)
        actions = [
            Action("Search", Move("look", onto=name), "l"),
            Action("Shuffle", Move("shuffle", onto=name), "s"),
            count_form("Deal", "deal", "Cards for each player", 5),
        ]
        if pile.face_up and pile.deck is not None:
            actions.insert(1, Action("Shuffle into the draw pile", Move("recycle", onto=name)))
        if not pile.face_up:
            actions[:0] = [
                Action("Draw", draw, "d"),
                count_form("Draw several", "draw", "Cards", 2),
                count_form("Peek at the top", "look", "Cards", 3),
            ]
        on_top = [Action("Turn over", Move("flip"), "f"), *self.moving(stack)]
        return StackMenu(on_top, actions, None if pile.face_up else draw)

    def in_hand(self) -> Iterator[Action]:
        area = f"{AREA}{self.seat}"
        yield Action("Play", Move("place", onto=area), "p")
        yield Action("Play face down", self.to(area, face_up=False), "f")
        yield Action("Reveal to", more=self.viewers())

    def own_hand(self) -> list[Action]:
        return [
            Action("Reveal your hand to", more=self.viewers()),
            Action("Shuffle your hand", Move("shuffle", onto=f"{HAND}{self.seat}"), "s"),
        ]

    def in_play(self) -> Iterator[Action]:
        yield Action("Turn over", Move("flip"), "f")
        yield Action("Peek", Move("peek"), "l", only="hidden")
        yield Action("Rotate right", Move("rotate", quarters=1), "e")
        yield Action("Rotate left", Move("rotate", quarters=-1), "q")
        counters = [
            Action("Add one", Move("mark", by=1), "+"),
            Action("Remove one", Move("mark", by=-1), "-"),
            Action("Named counters", Move("mark"), fields=_counter_fields("Damage")),
        ]
        yield Action("Counters", more=counters)

    def moving(self, source: StackView) -> Iterator[Action]:
        if not source.private:
            yield Action("Take into your hand", self.to(f"{HAND}{self.seat}"), "g")
        if not source.name.startswith("discard"):
            yield Action("Discard", Move("discard"), "x")
        yield Action("Give to", more=self.for_players(lambda seat: self.to(f"{HAND}{seat}")))
        places = {MIDDLE: "The table"} | {
            f"{AREA}{seat}": "Your area" if seat == self.seat else f"{name}'s area"
            for seat, name in enumerate(self.names)
        }
        moves = [Action(label, self.to(name)) for name, label in places.items()]
        for pile in self.game.piles.values():
            moves.append(Action(f"Top of {pile.words}", self.to(pile.name)))
            if not pile.face_up:
                moves.append(Action(f"Bottom of {pile.words}", self.to(pile.name, index=0)))
        yield Action("Move to", more=moves)

    def viewers(self) -> list[Action]:
        one = self.for_players(lambda seat: Move("reveal", player=seat))
        return [Action("Everyone", Move("reveal")), *one]

    def for_players(self, move: Callable[[int], Move], *, all_seats: bool = False) -> list[Action]:
        seats = [seat for seat in range(len(self.names)) if all_seats or seat != self.seat]
        return [Action(self.names[seat], move(seat)) for seat in seats]

    def to(self, stack: str, **how: Any) -> Move:
        return Move("place", onto=stack, **how)


def _counter_fields(name: str) -> list[FormField]:
    return [
        FormField("name", "Counter", name, most=MAX_COUNTER_NAME),
        FormField("by", "Add", 1, -MAX_COUNTER, MAX_COUNTER),
    ]
