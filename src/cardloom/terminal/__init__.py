"""A pure grid of cells, and the pieces that card screens are made of."""

from cardloom.terminal.grid import Display, Grid, Paint
from cardloom.terminal.pieces import (
    back,
    back_sliver,
    card,
    fan,
    glyph,
    index,
    ink,
    lit_positions,
    pitch,
    sliver,
)

__all__ = [
    "Display",
    "Grid",
    "Paint",
    "back",
    "back_sliver",
    "card",
    "fan",
    "glyph",
    "index",
    "ink",
    "lit_positions",
    "pitch",
    "sliver",
]
