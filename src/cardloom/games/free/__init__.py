"""A table with no rules, for any project's cards."""

from cardloom.games.free.game import FreeTable

__all__ = ["FreeTable"]
