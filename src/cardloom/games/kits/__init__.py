"""Kits: games for a whole genre, whose rules are the sentences printed on the cards."""

from typing import Final

from cardloom.games.kits.battler.game import Battler
from cardloom.games.kits.deck_builder.game import DeckBuilder
from cardloom.games.kits.draft.game import Draft
from cardloom.games.kits.interpreter.effects import VerbCall
from cardloom.games.kits.kit import Kit

KITS: Final[dict[str, type[Kit]]] = {kit.kit: kit for kit in (DeckBuilder, Draft, Battler)}

__all__ = ["Battler", "DeckBuilder", "Draft", "Kit", "VerbCall"]
