"""Icons: the Dicier codes, drawn by geometry, and the game-icons set."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from cardloom.deck.shapes import UNLISTED_ICONS
from cardloom.typeset.drawing import Item, Paint, Path, Stroke
from cardloom.typeset.geometry import scaling
from cardloom.typeset.icons.game_icons import CREDIT, uses_game_icons
from cardloom.typeset.icons.names import ICON_NAMES, search
from cardloom.typeset.outlines import Outline

__all__ = ["CREDIT", "ICON_NAMES", "IconDrawing", "draw_icon", "search", "uses_game_icons"]


class IconDrawing(NamedTuple):
    """Items in ems: x runs from 0 to `advance`, and y from 0 at the top to 1."""

    advance: float
    items: tuple[Item, ...]


@lru_cache(maxsize=4096)
def draw_icon(
    code: str, style: str, fill: Paint | None, stroke: Stroke | None = None
) -> IconDrawing | None:
    """The icon, with `stroke` beneath its fill; None if the code is unknown."""
    if code not in ICON_NAMES and code not in UNLISTED_ICONS:
        return None
    advance, outline = _outline(code, style)
    items: list[Item] = []
    if stroke:
        items.append(Path(outline, None, stroke))
    if fill:
        items.append(Path(outline, fill))
    return IconDrawing(advance, tuple(items))


@lru_cache(maxsize=4096)
def _outline(code: str, style: str) -> tuple[float, Outline]:
    # Checking a script needs only the names, so the pictures load on first use.
    from cardloom.typeset.icons.catalogue import design
    from cardloom.typeset.icons.construction import EM
    from cardloom.typeset.icons.styles import IconStyle

    width, outline = design(code).draw(IconStyle.named(style))
    return width / EM, outline.transformed(scaling(1 / EM, 1 / EM))
