"""Card games as stacks, moves and views. Nothing here reads, writes or draws."""

from cardloom.table import rules
from cardloom.table.cards import (
    ACE,
    JACK,
    KING,
    QUEEN,
    SUITS,
    TEN,
    Card,
    Color,
    Suit,
    rank_name,
    standard_deck,
)
from cardloom.table.chance import Chance
from cardloom.table.dragging import Drag
from cardloom.table.errors import Refusal, RulesError, SaveError
from cardloom.table.events import Event
from cardloom.table.game import Game
from cardloom.table.geometry import Fan, Gravity
from cardloom.table.moves import Move
from cardloom.table.options import Option
from cardloom.table.results import LOST, WON, Result
from cardloom.table.stack import Look, Stack, always, never
from cardloom.table.table import Table
from cardloom.table.view import StackView, View
from cardloom.table.widgets import Button, Counter, Label, Widget

__all__ = [
    "ACE",
    "JACK",
    "KING",
    "LOST",
    "QUEEN",
    "SUITS",
    "TEN",
    "WON",
    "Button",
    "Card",
    "Chance",
    "Color",
    "Counter",
    "Drag",
    "Event",
    "Fan",
    "Game",
    "Gravity",
    "Label",
    "Look",
    "Move",
    "Option",
    "Refusal",
    "Result",
    "RulesError",
    "SaveError",
    "Stack",
    "StackView",
    "Suit",
    "Table",
    "View",
    "Widget",
    "always",
    "never",
    "rank_name",
    "rules",
    "standard_deck",
]
