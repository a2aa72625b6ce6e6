"""From a code to its design."""

from __future__ import annotations

from functools import cache

from cardloom.typeset.geometry import scaling
from cardloom.typeset.icons.cards import cards
from cardloom.typeset.icons.codes import MEANINGS, SUITS
from cardloom.typeset.icons.dice import dice
from cardloom.typeset.icons.game_icons import PREFIX, SIZE, game_icon
from cardloom.typeset.icons.plane import EM, fitted
from cardloom.typeset.icons.signs import INTRICATE, SIGNS
from cardloom.typeset.icons.styles import SIGN_ROOM, Sign, Tile


def design(code: str) -> Sign | Tile:
    meaning = MEANINGS.get(code, code)
    if code.startswith(PREFIX):
        return Sign(game_icon(code).transformed(scaling(EM / SIZE, EM / SIZE)), intricate=True)
    # The suits are the commonest icons, and need not wait for the tiles to be set out.
    if meaning not in SUITS and meaning in _tiles():
        return _tiles()[meaning]
    return Sign(fitted(SIGNS[meaning](), SIGN_ROOM), meaning in INTRICATE)


@cache
def _tiles() -> dict[str, Tile]:
    return dict([*dice(), *cards()])
