"""What a game can do beyond the public `Game` API. Each default suits a game with listed moves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Final

from cardloom.deck.setup import ArrangedSetup
from cardloom.games.controls import Menus, StackStyle, SurfaceInfo, Tray
from cardloom.table import Card, Game, Move, Refusal, Stack, StackView, Table, View


class Capabilities:
    """A second base class, so that these names cannot clash with those of users' games."""

    lists_moves: ClassVar[bool] = True
    """Bots, hints and the terminal need a list of moves."""
    moves_any_card: ClassVar[bool] = False
    """Whether a player may pick up cards from other seats' stacks."""
    single_back: ClassVar[bool] = False
    """Whether every hidden card shows the first deck's back."""
    restocks: ClassVar[bool] = False
    """Whether it has a `full_deck`, so that any position can take any edit without a replay."""
    writes_ddd: ClassVar[bool] = False
    """Whether it has a `deck_ddd` and a `card_ddd`."""

    # Seats

    def can_add_seat(self) -> bool:
        return False

    def voters(self, table: Table) -> list[int]:
        """The seats whose vote play is waiting for, whoever's turn it is."""
        return []

    def move_for_empty_seat(self, table: Table, seat: int) -> Move | None:
        """What a seat that nobody holds does, so that it keeps nobody waiting."""
        return None

    def sees(self, table: Table, seat: int, card: Card) -> bool:
        return is_in_sight(table, seat, card)

    # New deals, and edits to the deck during a game

    def inherit(self, variables: Mapping[str, Any]) -> None:
        """Take from the last deal's variables whatever outlasts it."""

    def full_deck(self, table: Table) -> Sequence[Card]:
        """Every card that belongs on the table."""
        raise NotImplementedError

    def add_cards(self, table: Table, cards: Iterable[Card]) -> None:
        """Each joins the hidden pile with most of its deck. With none, it waits for a new deal."""
        homes: dict[str, Counter[Stack]] = {}
        for stack in table.stacks:
            if all(is_hidden_from_all(stack, card) for card in stack):
                for printed in filter(None, (card.printed for card in stack)):
                    homes.setdefault(printed.deck, Counter())[stack] += 1
        for card in cards:
            if card.printed and card.printed.deck in homes:
                ((stack, _),) = homes[card.printed.deck].most_common(1)
                held = list(stack)
                faced = card.down if held[0].face_down else card.up
                held.insert(table.random.randint(0, len(held)), faced)
                stack.clear()
                stack.push(*held)

    def stack_after_edit(self, name: str, new_keys: Mapping[str, str]) -> str:
        """A stack's name, if it holds the key of a card that an edit has given another."""
        return name

    def after_reload(self, table: Table, new_seats: Sequence[int]) -> None:
        """The position has been moved to a new table, with other cards or more seats."""

    def overruled(self, table: Table, keys: Collection[str]) -> Mapping[str, str]:
        """Of these edited cards, those that the players' own changes replace, with their names.

        The name is empty if the two now agree.
        """
        return {}

    # The screen

    def ending(self, view: View, names: Sequence[str]) -> str:
        """How the game ended, in a sentence, if its result's reason is a code."""
        return ""

    @classmethod
    def rules_for(cls, options: Mapping[str, Any]) -> str:
        """The rules' text, if it depends on the options."""
        return ""

    def stack_style(self, view: View, stack: StackView) -> StackStyle:
        return StackStyle()

    def surface(self) -> SurfaceInfo | None:
        """With one, every stack that is drawn has a `placement`."""
        return None

    def shape_index(self, card: Card) -> int:
        """Which of the surface's `shapes` a card has, or its stand-in."""
        return 0

    def arranged_setup(self, table: Table, seat: int) -> ArrangedSetup:
        """A setup that opens as the table now lies, with each seat like this."""
        raise Refusal("This game's rules set up its table.", "malformed")

    def menus(self, view: View, names: Sequence[str]) -> Menus | None:
        """A seat's menus. They are asked for again only when the names or the table change."""
        return None

    def tray(self, view: View, names: Sequence[str]) -> Tray | None:
        return None

    def dice(self, view: View) -> Mapping[str, Any] | None:
        """The last roll: its `values` and `sides`, and the number of `rolls` so far."""
        return None

    # Cards that players write

    def draft(self, table: Table, seat: int, move: Move) -> tuple[Card, Mapping[str, Any]]:
        """The card that a move would make, and the values of its form. Raises Refusal."""
        raise Refusal("That move makes no card.", "malformed")

    def deck_ddd(self, table: Table) -> str:
        """The deck as it now stands."""
        raise NotImplementedError

    @classmethod
    def card_ddd(cls, card: Card) -> str:
        """A deck of one card that the players wrote, to draw it from."""
        raise NotImplementedError


_DEFAULTS: Final = Capabilities()


def capabilities(game: Game) -> Capabilities:
    return game if isinstance(game, Capabilities) else _DEFAULTS


def class_capabilities(rules: type[Game]) -> type[Capabilities]:
    return rules if issubclass(rules, Capabilities) else Capabilities


def is_in_sight(table: Table, seat: int, card: Card) -> bool:
    stack = table.stack_of(card)
    return stack is not None and stack.shows_to(seat) and not card.face_down


def is_hidden_from_all(stack: Stack, card: Card) -> bool:
    return card.face_down or not stack.shows_to(stack.owner)
