"""A free table's menus, which stand in for a list of moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from cardloom.deck.setup import MAX_COUNTER, MAX_LABEL, MAX_SIDES
from cardloom.games.controls import Action, FormField, Menus, StackMenu
from cardloom.games.free.actions import MAX_AT_ONCE, MAX_COUNTER_NAME, MAX_DICE
from cardloom.games.free.item_actions import MAX_ITEM_NAME
from cardloom.games.free.piles import AREA, HAND, MADE, MIDDLE, TableItem, is_loose, made_item
from cardloom.games.free.setup import FreeSetup
from cardloom.table import Move, StackView, View

ROLL: Final = Action("Roll a die", Move("roll"), "o")

_MADE_KINDS: Final = ("pile", "bag", "board", "die", "counter", "label")
_LOCKS: Final = (
    Action("Lock in place", Move("lock", locked=True), "k", only="unlocked"),
    Action("Unlock", Move("lock", locked=False), "k", only="locked"),
)


class MenuBuilder:
    """The menus of one seat."""

    def __init__(self, game: FreeSetup, seat: int, names: Sequence[str]) -> None:
        self.game, self.seat, self.names = game, seat, names

    def build(self, view: View) -> Menus:
        stacks = {
            name: self.of_stack(stack)._replace(drop=Move("place", onto=name))
            for name, stack in view.stacks.items()
            if not name.startswith(MADE)
        }
        for kind in _MADE_KINDS:
            stacks[f"{MADE}{kind}"] = self.of_item(made_item("", {"kind": kind}))
        carry = Move("many", do="place")
        rest = Move("score"), self.of_selection(), self.of_felt(), carry
        return Menus(stacks, self.of_table(), self.buttons(), *rest)

    def of_stack(self, stack: StackView) -> StackMenu:
        if is_loose(stack):
            return StackMenu([*self.in_play(), *self.moving(stack.name)], [])
        if item := self.game.piles.get(stack.name):
            return self.of_item(item)
        if stack.owner == self.seat:
            return StackMenu([*self.in_hand(), *self.moving(stack.name)], self.own_hand())
        actions = [Action("Take a card at random", Move("take", onto=stack.name))]
        if self.game.open_hands:
            actions.append(Action("Look at this hand", Move("look", onto=stack.name)))
        return StackMenu([Action("Take this card", self.to(f"{HAND}{self.seat}"), "g")], actions)

    def buttons(self) -> list[Action]:
        buttons = self.own_buttons()
        steps = [step.verb for button in self.game.setup.buttons for step in button.steps]
        if self.game.setup.turn_marker and "pass" not in steps:
            buttons.append(Action("Pass the turn", Move("pass_turn")))
        return buttons or [ROLL]

    def own_buttons(self) -> list[Action]:
        """Those of the project's settings."""
        return [
            Action(button.name, Move("press", name=button.name), str(n) if n < 10 else "")
            for n, button in enumerate(self.game.setup.buttons, 1)
        ]

    def of_table(self) -> list[Action]:
        players = FormField("player", "Player", self.seat, choices=[*enumerate(self.names)])
        usual = next(iter(self.game.setup.counters), "Score")
        dice = [
            FormField("count", "Dice", 2, 1, MAX_DICE),
            FormField("sides", "Sides", 6, 2, MAX_SIDES),
        ]
        winners = self.for_players(lambda seat: Move("declare_winner", player=seat), all_seats=True)
        turns = self.for_players(lambda seat: Move("pass_turn", player=seat), all_seats=True)
        return [
            *([Action("Give the turn to", more=turns)] if self.game.setup.turn_marker else []),
            *([] if ROLL in self.buttons() else [ROLL]),
            Action("Roll dice", Move("roll"), fields=dice),
            Action("Change a score", Move("score"), fields=[players, *_counter_fields(usual)]),
            Action("Declare the winner", more=winners),
        ]

    def of_felt(self) -> list[Action]:
        def add(kind: str, *fields: FormField) -> Action:
            return Action(f"Add a {kind}", Move("add", what=kind), fields=fields)

        return [
            add("label", FormField("name", "Text", "", most=MAX_LABEL)),
            add("counter", FormField("name", "Name", "Round", most=MAX_ITEM_NAME)),
            add("die", FormField("sides", "Sides", 6, 2, MAX_SIDES)),
            add("bag", FormField("name", "Name", "Bag", most=MAX_ITEM_NAME)),
            add("pile", FormField("name", "Name", "", most=MAX_ITEM_NAME)),
        ]

    def of_selection(self) -> list[Action]:
        def for_many(action: Action) -> Action:
            move = action.move
            many = move and Move("many", onto=move.onto, do=move.kind, **move.args)
            return action._replace(move=many, more=[for_many(each) for each in action.more])

        actions = [
            Action("Play", Move("place", onto=f"{AREA}{self.seat}", tidy=True), "p"),
            Action("Turn over", Move("flip"), "f"),
            *_rotations("rotate"),
            Action("Make a pile", Move("gather"), "b"),
            *MenuBuilder.moving(self, ""),
        ]
        return [for_many(action) for action in actions]

    def of_item(self, item: TableItem) -> StackMenu:
        """One that is made in play has no name yet."""
        onto = item.name or None
        longest = MAX_LABEL if item.kind == "label" else MAX_ITEM_NAME
        name = FormField("name", "Text" if item.kind == "label" else "Name", "", most=longest)
        common = [Action("Rename", Move("rename", onto=onto), fields=[name]), *_LOCKS]
        if not item.name:
            common.append(Action("Remove", Move("remove")))
        if item.kind == "die":
            roll = Move("roll_die", onto=onto)
            return StackMenu([], [Action("Roll", roll, "o"), *common], roll)
        if item.kind == "counter":
            amount = FormField("by", "Add", 5, -MAX_COUNTER, MAX_COUNTER)
            changes = [
                Action("Add one", Move("count", onto=onto, by=1), "+"),
                Action("Remove one", Move("count", onto=onto, by=-1), "-"),
                Action("Add several", Move("count", onto=onto), fields=[amount]),
            ]
            return StackMenu([], [*changes, *common])
        if item.kind == "board":
            return StackMenu([], [*common, Action("Turn over", Move("turn_pile"), only="filled")])
        if item.kind == "label":
            return StackMenu([], common)
        return self.of_pile(item, common)

    def of_pile(self, pile: TableItem, common: list[Action]) -> StackMenu:
        def move(kind: str, **args: Any) -> Move:
            return Move(kind, onto=pile.name or None, **args)

        def count_form(label: str, kind: str, question: str, usual: int) -> Action:
            count = FormField("count", question, usual, 1, MAX_AT_ONCE)
            return Action(label, move(kind), fields=[count])

        draws = [Action("Draw", move("draw"), "d"), count_form("Draw several", "draw", "Cards", 2)]
        search = Action("Search", move("look"), "l", only="filled")
        deal = count_form("Deal", "deal", "Cards for each player", 5)
        play = Action("Play", self.to(f"{AREA}{self.seat}", face_up=True), "p")
        on_top = [play, *self.moving(pile.name)]
        if pile.kind == "supply":
            return StackMenu(on_top, [*draws, deal, *common])
        if pile.kind == "bag":
            return StackMenu(on_top, [*draws, search, deal, *common], move("draw"))
        on_top.insert(0, Action("Turn over", Move("flip"), "f"))
        whole = [
            Action("Take it all into your hand", move("move_pile", to=f"{HAND}{self.seat}")),
            Action("Discard it all", move("discard_pile")),
        ]
        if pile.kind == "row":
            return StackMenu(on_top, [Action("The row", more=[*whole, *common])])
        arrange = [
            Action("Cut", move("cut")),
            count_form("Split", "split", "Cards off the top", 5),
            Action("Spread out", move("spread", fanned=True), "a", only="squared"),
            Action("Square up", move("spread", fanned=False), "a", only="fanned"),
            self.sorting(move("sort")),
            Action("Turn the pile over", move("turn_pile"), "t"),
            *_rotations("rotate_pile"),
            *whole,
            *common,
        ]
        actions = [
            *draws,
            count_form("Peek at the top", "look", "Cards", 3)._replace(only="hidden"),
            search,
            Action("Shuffle", move("shuffle"), "s", only="filled"),
            deal,
            Action("Arrange the pile", more=arrange),
        ]
        refills = (self.game.refill_of(p) for p in self.game.piles.values() if p.kind != "row")
        if pile.name and (pile.name.startswith("discard") or pile.name in refills):
            actions.insert(4, Action("Shuffle into the draw pile", move("recycle"), only="filled"))
        return StackMenu(
            on_top, actions, move("draw") if not pile.face_up or not pile.name else None
        )

    def sorting(self, move: Move) -> Action:
        columns = dict.fromkeys(column for card in self.game.cards for column in card.cells)
        choices = [("", "The sheet's order"), *((column, column) for column in columns)]
        return Action("Sort", move, fields=[FormField("by", "By", "", choices=choices)])

    def in_hand(self) -> Iterator[Action]:
        area = f"{AREA}{self.seat}"
        yield Action("Play", Move("place", onto=area, tidy=True), "p")
        yield Action("Play face down", self.to(area, face_up=False), "f")
        yield Action("Reveal to", more=self.viewers())

    def own_hand(self) -> list[Action]:
        return [
            Action("Reveal your hand to", more=self.viewers()),
            Action("Shuffle your hand", Move("shuffle", onto=f"{HAND}{self.seat}"), "s"),
            self.sorting(Move("sort", onto=f"{HAND}{self.seat}")),
        ]

    def in_play(self) -> Iterator[Action]:
        yield Action("Turn over", Move("flip"), "f")
        yield Action("Peek", Move("peek"), "l", only="hidden")
        yield from _rotations("rotate")
        counters = [
            Action("Add one", Move("mark", by=1), "+"),
            Action("Remove one", Move("mark", by=-1), "-"),
            Action("Named counters", Move("mark"), fields=_counter_fields("Damage")),
        ]
        yield Action("Counters", more=counters)
        angle = FormField("degrees", "Degrees clockwise", 45, -360, 360)
        rest = [
            Action("Rotate by", Move("rotate"), fields=[angle]),
            Action("Lock as a board", Move("make_board"), "k"),
        ]
        yield Action("Arrange", more=rest)

    def moving(self, source: str) -> Iterator[Action]:
        if not source.startswith(HAND):
            yield Action("Take into your hand", self.to(f"{HAND}{self.seat}"), "g")
        if not source.startswith("discard"):
            yield Action("Discard", Move("discard"), "x")
        yield Action("Give to", more=self.for_players(lambda seat: self.to(f"{HAND}{seat}")))
        places = {MIDDLE: "The table"} | {
            f"{AREA}{seat}": "Your area" if seat == self.seat else f"{name}'s area"
            for seat, name in enumerate(self.names)
        }
        moves = [Action(label, self.to(name)) for name, label in places.items()]
        for pile in self.game.piles.values():
            is_mine = pile.seat in (None, self.seat) and pile.name not in self.game.unused
            if not is_mine or pile.only or pile.kind not in ("pile", "bag"):
                continue
            end = "Into" if pile.kind == "bag" else "Top of"
            moves.append(Action(f"{end} {pile.words}", self.to(pile.name)))
            if not pile.face_up and pile.kind == "pile":
                moves.append(Action(f"Bottom of {pile.words}", self.to(pile.name, index=0)))
        yield Action("Move to", more=moves)

    def viewers(self) -> list[Action]:
        one = self.for_players(lambda seat: Move("reveal", player=seat))
        return [Action("Everyone", Move("reveal")), *one]

    def for_players(self, move: Callable[[int], Move], *, all_seats: bool = False) -> list[Action]:
        seats = [seat for seat in range(len(self.names)) if all_seats or seat != self.seat]
        return [Action(self.names[seat], move(seat)) for seat in seats]

    def to(self, stack: str, **how: Any) -> Move:
        return Move("place", onto=stack, tidy=True, **how)


def _rotations(kind: str) -> list[Action]:
    return [
        Action("Rotate right", Move(kind, steps=1), "e"),
        Action("Rotate left", Move(kind, steps=-1), "q"),
    ]


def _counter_fields(name: str) -> list[FormField]:
    return [
        FormField("name", "Counter", name, most=MAX_COUNTER_NAME),
        FormField("by", "Add", 1, -MAX_COUNTER, MAX_COUNTER),
    ]
