"""A drawing's items as leaves in ink: the choice of black, and pictures in CMYK."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cardloom.deck.colors import Cmyk
from cardloom.export.pdf.images import MAX_DPI
from cardloom.export.pdf.spool import Spool
from cardloom.export.press.inks import BLACK_INK, Press
from cardloom.export.press.leaves import Fade, Leaf, Node, PlacedOutline
from cardloom.export.press.pictures import Pictures
from cardloom.export.press.svg_paths import svg_paths
from cardloom.typeset.drawing import (
    DieLine,
    Glyphs,
    Gradient,
    Item,
    Layer,
    Paint,
    Path,
    Picture,
    Shadow,
)
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.outlines import rectangle
from cardloom.typeset.pictures import VectorArt

_MAX_LINE_WIDTH = 2.0
"""In mm. A black line or bar that is wider is rich black, like a background."""
_MAX_SYMBOL_SIZE = 12.0
"""In mm. What lies under larger black type or symbols would show through them."""
_MAX_PLAIN_SEGMENTS = 10
"""A rounded rectangle has this many. An outline with more is a letter, an icon or a code."""
_MITER_REACH = 2.0
_UNIT_SQUARE = rectangle(Box(0, 0, 1, 1))

_Clips = tuple[PlacedOutline, ...]


class Separator:
    """Faces share most of their layers, so each is separated once and its leaves are shared."""

    def __init__(self, press: Press, spool: Spool, dpi: float = MAX_DPI) -> None:
        self.pictures = Pictures(press, spool, dpi)
        self._press = press
        self._layers: dict[tuple[int, Matrix, _Clips, bool], tuple[Layer, list[Node]]] = {}
        self._regions: dict[tuple[object, Matrix], PlacedOutline] = {}

    def nodes(
        self,
        items: Iterable[Item],
        matrix: Matrix = IDENTITY,
        clips: _Clips = (),
        is_shadow: bool = False,
    ) -> list[Node]:
        found: list[Node] = []
        for item in items:
            if isinstance(item, DieLine):
                continue  # It has a plate of its own.
            if isinstance(item, Layer):
                key = id(item), matrix, clips, is_shadow or isinstance(item, Shadow)
                if key not in self._layers:
                    # The layer is kept, so that no other can take its id.
                    self._layers[key] = item, self._layer(item, *key[1:])
                found += self._layers[key][1]
            elif isinstance(item, Glyphs):
                found += self._glyphs(item, matrix, clips)
            elif isinstance(item, Path):
                found += self._path(item, matrix, clips, is_shadow)
            elif not item.box.is_empty:
                found += self._picture(item, matrix, clips, is_shadow)
        return found

    def _layer(self, layer: Layer, outer: Matrix, clips: _Clips, is_shadow: bool) -> list[Node]:
        items, own, clip, opacity = layer
        matrix = own.then(outer)
        if not (opacity > 0 and matrix.inverse()) or (clip and not clip.segments):
            return []
        if clip:
            clips += (self._regions.setdefault((clip, matrix), PlacedOutline(clip, matrix)),)
        inside = self.nodes(items, matrix, clips, is_shadow)
        return [Fade(opacity, tuple(inside))] if opacity < 1 and inside else inside

    def _glyphs(self, glyphs: Glyphs, matrix: Matrix, clips: _Clips) -> Iterator[Leaf]:
        words, x, y, size, fill = glyphs
        corners: list[tuple[float, float]] = []
        for word in words:
            if ink := word.ink:
                corners.append((x + ink.x * size, y + ink.y * size))
                corners.append((x + ink.right * size, y + ink.bottom * size))
            x += word.advance * size
        if not (fill and corners):
            yield Leaf(glyphs._replace(fill=None), matrix, (), Box(0, 0, 0, 0))
            return
        glyphs = glyphs._replace(fill=(fill := self._press.black_alone(fill) or fill))
        box = matrix.box(Box.around(corners))
        is_fine = size * min(matrix.stretch) <= _MAX_SYMBOL_SIZE
        yield from self._leaf(glyphs, matrix, clips, box, fill, is_fine)

    def _path(self, path: Path, matrix: Matrix, clips: _Clips, is_shadow: bool) -> Iterator[Leaf]:
        outline, fill, stroke, even_odd = path
        if not outline.segments:
            return
        box = PlacedOutline(outline, matrix).box
        thickness = min(box.width, box.height)
        if fill:
            is_symbol = len(outline.segments) > _MAX_PLAIN_SEGMENTS
            is_fine = thickness <= (_MAX_SYMBOL_SIZE if is_symbol else _MAX_LINE_WIDTH)
            is_small = max(box.width, box.height) <= _MAX_SYMBOL_SIZE
            alone = self._black_alone(fill)
            if not is_shadow and (is_symbol or is_fine or (is_small and alone == Cmyk(BLACK_INK))):
                fill = alone
            area = Path(outline, fill, None, even_odd)
            yield from self._leaf(area, matrix, clips, box, fill, is_fine)
        if stroke and stroke.width > 0:
            width = stroke.width * max(matrix.stretch)
            is_fine = width <= _MAX_LINE_WIDTH
            if is_fine and not is_shadow:
                stroke = stroke._replace(paint=self._black_alone(stroke.paint))
            line = Path(outline, None, stroke)
            box = box.grown(width * (0.5 if stroke.round else _MITER_REACH))
            yield from self._leaf(line, matrix, clips, box, stroke.paint, is_fine)

    def _picture(
        self, picture: Picture, matrix: Matrix, clips: _Clips, is_shadow: bool
    ) -> Iterable[Node]:
        art, box, tint = picture
        if isinstance(art, VectorArt) and (paths := svg_paths(art, tint)) is not None:
            placing = Matrix(box.width, 0, 0, box.height, box.x, box.y)
            return self._layer(Layer(paths, placing, _UNIT_SQUARE), matrix, clips, is_shadow)
        separated = Picture(self.pictures.separated(picture, is_shadow=is_shadow), box)
        return self._leaf(separated, matrix, clips, matrix.box(box), None, False)

    def _black_alone(self, paint: Paint) -> Paint:
        return (isinstance(paint, str) and self._press.black_alone(paint)) or paint

    def _leaf(
        self,
        item: Path | Glyphs | Picture,
        matrix: Matrix,
        clips: _Clips,
        box: Box,
        paint: Paint | None,
        is_fine: bool,
    ) -> Iterator[Leaf]:
        clips = tuple(clip for clip in clips if not clip.holds(box))
        for clip in clips:
            box = box.overlap(clip.box)
        if isinstance(paint, Gradient):
            stops = self._press.ramp(paint)
        else:
            stops = [self._press.inks(paint)] if paint else []
        if not box.is_empty:
            yield Leaf(item, matrix, clips, box, stops, is_fine)
