"""QR codes."""

from __future__ import annotations

import re
from functools import lru_cache

from cardloom.deck.shapes import Qr
from cardloom.typeset import outlines
from cardloom.typeset.drawing import Layer, Path
from cardloom.typeset.geometry import Box, scaling
from cardloom.typeset.pieces import Materials, Piece

_QUIET_MODULES = 4
_DARK_RUN = re.compile(b"\x01+")


def draw_qr(shape: Qr, _: Materials) -> Piece:
    box = Box(0.0, 0.0, shape.size, shape.size)
    if box.is_empty:
        return Piece(box)
    side, modules = _modules(shape.data, shape.level)
    dark = Layer((Path(modules, shape.color),), scaling(shape.size / side, shape.size / side))
    return Piece(box, (Path(outlines.rectangle(box), shape.background), dark))


@lru_cache(maxsize=256)
def _modules(data: str, level: str) -> tuple[int, outlines.Outline]:
    """The side in modules, and the dark ones as one outline, so that no seams show."""
    import segno

    payload = data.encode("utf-8", "replace")
    matrix = segno.make_qr(payload, error=level, mode="byte", boost_error=False).matrix
    runs = (
        Box(run.start() + _QUIET_MODULES, y + _QUIET_MODULES, run.end() - run.start(), 1)
        for y, row in enumerate(matrix)
        for run in _DARK_RUN.finditer(bytes(row))
    )
    segments = (segment for run in runs for segment in outlines.polygon(run.corners()).segments)
    return len(matrix) + 2 * _QUIET_MODULES, outlines.Outline(segments)
