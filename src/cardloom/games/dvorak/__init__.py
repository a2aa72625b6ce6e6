"""Dvorak: the free table with a turn, and cards that the players write."""

from cardloom.games.dvorak.game import Dvorak

__all__ = ["Dvorak"]
