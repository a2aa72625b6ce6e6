"""Durak, the Russian game of attack and defence."""

from cardloom.games.durak.game import Durak

__all__ = ["Durak"]
