"""From a code to its design."""

from __future__ import annotations

from functools import cache

from cardloom.typeset.geometry import scaling
from cardloom.typeset.icons.cards import cards
from cardloom.typeset.icons.codes import CANONICAL_CODES, SUITS
from cardloom.typeset.icons.construction import EM, fitted
from cardloom.typeset.icons.dice import dice
from cardloom.typeset.icons.game_icons import PREFIX, SIZE, game_icon
from cardloom.typeset.icons.signs import DETAILED, SIGNS
from cardloom.typeset.icons.styles import SIGN_BOX, Sign, Tile


def design(code: str) -> Sign | Tile:
    meaning = CANONICAL_CODES.get(code, code)
    if code.startswith(PREFIX):
        return Sign(game_icon(code).transformed(scaling(EM / SIZE, EM / SIZE)), detailed=True)
    # The suits are the commonest icons, and need not wait for the tiles to be set out.
    if meaning not in SUITS and meaning in _tiles():
        return _tiles()[meaning]
    return Sign(fitted(SIGNS[meaning](), SIGN_BOX), meaning in DETAILED)


@cache
def _tiles() -> dict[str, Tile]:
    return dict([*dice(), *cards()])
