"""Card games as stacks, moves and views. Nothing here reads, writes or draws."""

from cardloom.table import rules
from cardloom.table.engine.game import Game
from cardloom.table.engine.stack import Stack
from cardloom.table.engine.table import Table
from cardloom.table.model.cards import (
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
from cardloom.table.model.drag import Drag
from cardloom.table.model.errors import Refusal, RulesError, SaveError
from cardloom.table.model.events import Event
from cardloom.table.model.layout import Fan, Gravity
from cardloom.table.model.moves import Move
from cardloom.table.model.options import Option
from cardloom.table.model.places import Seat
from cardloom.table.model.questions import Pile, Question
from cardloom.table.model.results import LOST, WON, Result
from cardloom.table.model.rng import Chance
from cardloom.table.model.stack_settings import Look, always, never
from cardloom.table.model.widgets import Button, Counter, Label, Widget
from cardloom.table.view.views import StackView, View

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
    "Pile",
    "Question",
    "Refusal",
    "Result",
    "RulesError",
    "SaveError",
    "Seat",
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
