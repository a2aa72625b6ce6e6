"""The rules of a game. A `Game` holds no state: all that changes lives on the `Table`."""

from __future__ import annotations

import inspect
import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Final

from cardloom.deck.problems import counted, did_you_mean
from cardloom.table.model.cards import Card, playable
from cardloom.table.model.events import Event, sentence
from cardloom.table.model.options import options_of
from cardloom.table.model.validation import check_methods
from cardloom.table.view.messages import move_words

if TYPE_CHECKING:
    from cardloom.deck.cards import Card as PrintedCard
    from cardloom.table.engine.stack import Stack
    from cardloom.table.engine.table import Table
    from cardloom.table.model.errors import Refusal
    from cardloom.table.model.moves import Move
    from cardloom.table.model.results import Result
    from cardloom.table.model.widgets import Widget
    from cardloom.table.view.views import View

_CARD_MOVE_CHANCE: Final = 0.9
"""How often the default playout insists on a card, when there are also moves without one."""


class Game:
    """Subclass this, and write `stacks`, `deal` and `result`. The docstring is the rules' text."""

    title: ClassVar[str] = ""
    """By default, the words of the class's name."""
    min_seats: ClassVar[int] = 1
    max_seats: ClassVar[int] = 0
    """By default, `min_seats`."""
    open_kinds: ClassVar[Sequence[str]] = ()
    """Kinds of move that any seat may try at any time. They are never listed."""
    separate_decks: ClassVar[bool] = False
    """Whether everyone knows which cards each seat starts with, though not their order."""
    bots: ClassVar[Mapping[str, type[Any]]] = {}
    """The game's own `Bot` classes by name, weakest first. `bots_for` adds the general ones."""
    opponent: ClassVar[str] = "search"
    """The bot that fills a seat unless another is asked for. Unless a game sets it, a playtest
    seats `learner`."""
    adviser: ClassVar[str] = "search"
    """The bot that gives hints."""
    _is_titled_by_project: ClassVar[bool] = False
    """Such a title may be only a folder's name, so a saved game is known by its cards too."""
    _in_play = False

    def __init_subclass__(cls) -> None:
        cls.title = vars(cls).get("title") or re.sub("(?<=[a-z])(?=[A-Z])", " ", cls.__name__)
        cls.max_seats = max(cls.max_seats, cls.min_seats)
        check_methods(cls, Game)
        if "seats" in vars(cls):
            raise TypeError("set `min_seats` and `max_seats`; `seats` is chosen for each game")
        named = {cls.opponent} - {"novice", "learner", "expert"} | {cls.adviser}
        for name in named - {"random", "search", *cls.bots}:
            raise ValueError(f"there is no bot `{name}`; add it to `bots`")

    def __init__(
        self,
        *,
        seats: int | None = None,
        cards: Iterable[Card | PrintedCard] = (),
        **options: object,
    ) -> None:
        """Raises ValueError for a number of seats or an option that the game does not have."""
        self.seats = self.min_seats if seats is None else seats
        if not self.min_seats <= self.seats <= self.max_seats:
            least = f"{self.min_seats} to " if self.min_seats < self.max_seats else ""
            wanted = least + counted(self.max_seats, "seat")
            raise ValueError(f"{self.title} has {wanted}, not {self.seats}")
        self.cards = playable(cards)
        """The project's cards, one for each copy."""
        declared = options_of(type(self))
        for name in options.keys() - declared:
            fix = did_you_mean(name, declared, f"it has {', '.join(declared) or 'none'}")
            raise ValueError(f"{self.title} has no option `{name}`; {fix}")
        self.options = {
            name: option._read(options.get(name, option.default))
            for name, option in declared.items()
        }
        for name, value in self.options.items():
            setattr(self, name, value)

    if not TYPE_CHECKING:  # A type checker would take this to allow any attribute.

        def __setattr__(self, name: str, value: object) -> None:
            if self._in_play and not name.startswith("_"):
                raise AttributeError(
                    f"a game cannot keep `self.{name}`, as undo, saving and bots would miss it; "
                    f'use table.vars["{name}"], or table[NAME] for a stack'
                )
            super().__setattr__(name, value)

    @classmethod
    def rules_text(cls) -> str:
        return inspect.cleandoc(cls.__doc__ or "")

    def deck(self, name: str) -> list[Card]:
        """The cards of one of the project's `Card:` blocks."""
        printed = [(card, card.printed.deck) for card in self.cards if card.printed]
        if found := [card for card, deck in printed if deck == name]:
            return found
        fix = did_you_mean(name, {deck for _, deck in printed}, "run `cardloom check`")
        raise KeyError(f"the project has no good cards in a deck `{name}`; {fix}")

    # The rules

    def stacks(self) -> Iterable[Stack]:
        raise NotImplementedError(f"{self.title} needs a `stacks` method that yields its stacks")

    def deal(self, table: Table) -> None:
        """Put cards on the table, and set its variables and first `turn`."""

    def result(self, table: Table) -> Result | None:
        """Asked after the deal and after every move. None means that play goes on."""
        return None

    def moves(self, table: Table, seat: int) -> Iterable[Move]:
        """The game's own moves for a seat whose turn it is. It must change nothing."""
        return ()

    def play(self, table: Table, seat: int, move: Move) -> None:
        """Carry out one of the game's own moves. It may still raise Refusal."""
        raise NotImplementedError(f"{self.title} needs a `play` method for `{move.kind}`")

    def why_not(self, table: Table, seat: int, move: Move) -> Refusal | None:
        """A better reason than the default for refusing a move that is not listed."""
        return None

    def after_move(self, table: Table) -> None:
        """Tidy up after any move, for instance by turning up exposed cards."""

    def automatic(self, table: Table) -> Move | None:
        """A move that makes itself, and is undone with the player's. Asked until it is None."""
        return None

    def new_seed(self) -> str:
        return secrets.token_hex(8)

    # For screens. These get only a view, so they cannot give anything away.

    def widgets(self, view: View) -> Iterable[Widget]:
        return ()

    def numbers(self, view: View, card: Card) -> Mapping[str, int]:
        """A visible card's current numbers by column, such as a changed cost, to show on it."""
        return {}

    def _badges(self, view: View, card: Card, own: Mapping[str, Any]) -> Mapping[str, Any]:
        """What to show on a card that has these variables. A kit keeps its books in them."""
        return own

    def describe(self, view: View, move: Move) -> str:
        """What a move would do, in a few words."""
        return move_words(move, view)

    def narrate(self, event: Event, names: Sequence[str]) -> str:
        """An event's line in the log, or nothing. The reader's own name is `you`."""
        return sentence(event, names)

    def suggest(self, view: View) -> Move | None:
        """The first hint to give."""
        return None

    # For the lab

    def figures(self, table: Table) -> Mapping[str, float]:
        """A finished game's own figures by name, which a playtest averages."""
        return {}

    # For bots that search. These get a table whose hidden cards are guesses.

    def redeal(self, table: Table, seat: int) -> None:
        """Finish a guess made for `seat`: invent the other seats' secrets, which were removed."""

    def playout(self, table: Table, seat: int, moves: Sequence[Move]) -> Move:
        """A quick choice of move, for playing a guess out."""
        # Players who draw or pass as readily as they play say little about a position.
        with_a_card = [move for move in moves if move.card]
        eager = 0 < len(with_a_card) < len(moves) and table.random.random() < _CARD_MOVE_CHANCE
        return table.random.choice(with_a_card if eager else moves)

    def evaluate(self, table: Table, seat: int) -> float | None:
        """A seat's prospects in an unfinished game, from 0 to 1, or None for no opinion."""
        return None
