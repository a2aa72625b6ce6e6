"""Write a deck once, print it, play it, and learn whether it is fair."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardloom.api.project import Project, load
    from cardloom.api.results import Build
    from cardloom.catalog import load_game
    from cardloom.deck.cards import Card, Deck
    from cardloom.deck.problems import Problem, ProblemError
    from cardloom.export.options import ExportError

__all__ = [
    "Build",
    "Card",
    "Deck",
    "ExportError",
    "Problem",
    "ProblemError",
    "Project",
    "load",
    "load_game",
]

# Imported on use, so that a command pays only for what it needs.
_HOMES = {
    "Build": "api.results",
    "Card": "deck.cards",
    "Deck": "deck.cards",
    "ExportError": "export.options",
    "Problem": "deck.problems",
    "ProblemError": "deck.problems",
    "Project": "api.project",
    "load": "api.project",
    "load_game": "catalog",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'cardloom' has no attribute {name!r}")
    return getattr(import_module(f"cardloom.{_HOMES[name]}"), name)
