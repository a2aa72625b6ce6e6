"""A piece that is larger than the paper, over the fewest overlapping pages."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product
from typing import Final, NamedTuple

from cardloom.deck.colors import BLACK, WHITE
from cardloom.export.options import ExportError
from cardloom.export.page_text import BOLD, GREY, fitted_line, text_line
from cardloom.typeset.drawing import Drawing, Item, Layer, Path, Stroke
from cardloom.typeset.geometry import Box, Matrix, rotation, scaling, translation
from cardloom.typeset.outlines import Outline, polygon, polyline, rectangle
from cardloom.typeset.path_ops import intersection

OVERLAP: Final = 10.0
"""The join lies in the middle of it, so each page's marks are trimmed off or covered."""
MAX_TILES: Final = 400
_MIN_ROOM = 6 * OVERLAP
_MIN_FOOT = 5.0
"""Kept under the picture for the map, however small the margin."""
_MAX_MAP = 22.0
_TICK = 4.0
_ADVICE = "At each join, trim one page on the dashed line and glue it onto the other's line."

_Size = tuple[float, float]


class PageTile(NamedTuple):
    name: str
    """Its row's letter and its column's number, as the piece is seen upright."""
    window: Box
    """The part of the piece that it shows, in mm from the piece's top left."""


class Tiling(NamedTuple):
    extent: Box
    """The piece with its bleed."""
    tiles: tuple[PageTile, ...]
    sideways: bool
    """The piece is turned, and not the paper, so that the printer flips every sheet alike."""
    box: Box
    """Where each tile lies on its page."""

    def to_tile(self, window: Box, turn: int) -> Matrix:
        """From the piece to `box`'s own coordinates, turning clockwise by `turn` degrees."""
        shown = rotation(turn).box(window)
        return rotation(turn).then(translation(-shown.x, -shown.y))

    def part(self, drawing: Drawing, to_tile: Matrix) -> Drawing:
        layer = Layer(drawing.items, to_tile, drawing.paper)
        return Drawing(self.box.width, self.box.height, (layer,))


def plan_tiles(edge: Outline, extent: Box, paper: _Size, margin: float, subject: str) -> Tiling:
    """Tiles of one size. Those that would show nothing inside `edge` are left out."""
    room = paper[0] - 2 * margin, paper[1] - margin - max(margin, _MIN_FOOT)
    if min(room) < _MIN_ROOM:
        raise ExportError(
            f"{subject}, too large to fit this paper with a {margin:g} mm margin, which leaves "
            f"under {_MIN_ROOM:g} mm to tile on; use a larger `paper`, or a smaller `margin`"
        )
    upright, turned = (
        (_count(extent.width, across), _count(extent.height, down))
        for across, down in (room, room[::-1])
    )
    sideways = math.prod(turned) < math.prod(upright)
    columns, rows = turned if sideways else upright
    if columns * rows > MAX_TILES:
        raise ExportError(
            f"{subject}, which would take {columns * rows:,} pages, over the limit of "
            f"{MAX_TILES}; check the size, or use a larger `paper`"
        )
    width = (extent.width + (columns - 1) * OVERLAP) / columns
    height = (extent.height + (rows - 1) * OVERLAP) / rows
    tiles = []
    for row, column in product(range(rows), range(columns)):
        x, y = extent.x + column * (width - OVERLAP), extent.y + row * (height - OVERLAP)
        window = Box(x, y, width, height)
        if intersection(edge, rectangle(window)).segments:
            tiles.append(
                PageTile(f"{chr(ord('A') + row % 26) * (row // 26 + 1)}{column + 1}", window)
            )
    across, down = (height, width) if sideways else (width, height)
    # Centred, as far as that leaves the map its room.
    spare = max(room[0] - across, room[1] - down)
    lead = max(0.0, min(spare / 2, spare - _MAX_MAP - 2 * _TICK))
    if room[1] - down == spare:
        box = Box((paper[0] - across) / 2, margin + lead, across, down)
    else:
        box = Box(margin + lead, margin + (room[1] - down) / 2, across, down)
    return Tiling(extent, tuple(tiles), sideways, box)


def _count(length: float, room: float) -> int:
    return max(1, math.ceil((length - OVERLAP) / (room - OVERLAP) - 1e-9))


def joining_marks(tiling: Tiling, tile: PageTile) -> Iterator[Item]:
    """In the piece's coordinates: a line along each join, with arrows in the overlap."""
    window, extent, half = tile.window, tiling.extent, OVERLAP / 2
    sides = (
        (window.x > extent.x + 1e-6, window.x + half, -1, True),
        (window.right < extent.right - 1e-6, window.right - half, 1, True),
        (window.y > extent.y + 1e-6, window.y + half, -1, False),
        (window.bottom < extent.bottom - 1e-6, window.bottom - half, 1, False),
    )
    for is_join, at, outward, is_upright in sides:
        if not is_join:
            continue
        start, length = (window.y, window.height) if is_upright else (window.x, window.width)
        # Drawn as if the join were upright at x = 0, with the overlap to its right.
        to_piece = (
            Matrix(outward, 0, 0, 1, at, 0) if is_upright else Matrix(0, outward, 1, 0, 0, at)
        )
        line = polyline([(0.1, start - _TICK), (0.1, start + length + _TICK)])
        marks: list[Item] = [
            Path(line, None, Stroke(WHITE, 0.2)),
            Path(line, None, Stroke(BLACK, 0.2, dash=2.0, gap=1.0)),
        ]
        for along in (start + length * share for share in (0.15, 0.5, 0.85)):
            arrow = polygon([(0.3, along), (3.5, along - 1.6), (3.5, along + 1.6)])
            marks.append(Path(arrow, BLACK, Stroke(WHITE, 0.25, round=True)))
        yield Layer(tuple(marks), to_piece)


def legend(tiling: Tiling, tile: PageTile, name: str, paper: _Size) -> Item:
    """The map of the tiles with this one filled, and how to join them, in the wider margin."""
    box = tiling.box
    below, beside = paper[1] - box.bottom, paper[0] - box.right
    depth, length, turn = (below, box.width, 0) if below >= beside else (beside, box.height, 270)
    place = rotation(turn).then(translation(box.right if turn else box.x, box.bottom))
    gap = min(_TICK + 1, depth / 6)
    height = max(3.0, min(_MAX_MAP, depth - gap - _MIN_FOOT))
    # The map lies the same way as the picture beside it.
    map_turn = rotation((90 if tiling.sideways else 0) - turn)
    extent = map_turn.box(tiling.extent)
    scale = min(height / extent.height, length / 4 / extent.width)
    to_map = map_turn.then(translation(-extent.x, -extent.y)).then(scaling(scale, scale))
    items: list[Item] = [Layer(tuple(_map(tiling, tile, scale)), to_map)]
    left = extent.width * scale + 3
    title = f"{name}: {tile.name}, page {tiling.tiles.index(tile) + 1} of {len(tiling.tiles)}"
    if height >= 7:
        items.append(fitted_line(title, left, 3, 3.2, length - left, font=BOLD))
        items.append(fitted_line(_ADVICE, left, 6.8, 2.6, length - left, color=GREY))
    else:
        items.append(fitted_line(f"{title}. {_ADVICE}", left, 2.4, 2.4, length - left))
    return Layer(tuple(items), translation(0, gap).then(place))


def _map(tiling: Tiling, tile: PageTile, scale: float) -> Iterator[Item]:
    """In the piece's coordinates, to be shrunk by `scale`."""
    for each in tiling.tiles:
        cell = each.window.grown(-OVERLAP / 2)
        fill, ink = (BLACK, WHITE) if each is tile else (None, GREY)
        yield Path(rectangle(cell), fill, Stroke(GREY, 0.15 / scale))
        size = min(2.6 / scale, cell.height * 0.7, cell.width * 0.45)
        if size * scale >= 1.5:
            x, y = cell.x + cell.width / 2, cell.y + cell.height / 2 + size * 0.35
            yield text_line(each.name, x, y, size, color=ink, anchor=0.5)
