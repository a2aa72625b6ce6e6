"""A face redrawn for plain paper: panels become outlines, pictures fade, and text turns dark."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from cardloom.deck.colors import BLACK, WHITE, contrast, mix
from cardloom.export.thumbnail import thumbnail
from cardloom.typeset.drawing import (
    Decoration,
    Drawing,
    Glyphs,
    Item,
    Layer,
    Paint,
    Path,
    Picture,
    Stroke,
)
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.outlines import Outline
from cardloom.typeset.pictures import Art, JpegArt

_MIN_PANEL_AREA = 150.0
"""Marks whose box has fewer square mm than this keep their ink."""
_LINE_WIDTH, _MAX_LINE_WIDTH = 0.2, 0.4
_PICTURE_OPACITY = 0.3
_TEXT_CONTRAST, _MARK_CONTRAST, _PALE_CONTRAST = 4.5, 3.0, 1.5
_MAX_SIMPLE_SEGMENTS = 10
"""A rounded rectangle or an ellipse has no more."""
_MAX_PANEL_CONTOURS = 60
"""An outline of this many contours is a QR code or a texture, and cannot be hollowed."""


def ink_saver(drawing: Drawing) -> Drawing:
    card = Box(0.0, 0.0, drawing.width, drawing.height)
    return replace(drawing, items=_InkSaver(card).redraw(drawing.items, IDENTITY))


class _InkSaver:
    """Works from the top item down, so that each knows what lies on it."""

    def __init__(self, card: Box) -> None:
        self._card = card
        self._text: list[Box] = []
        self._marks: list[Box] = []

    def redraw(self, items: Sequence[Item], to_card: Matrix) -> tuple[Item, ...]:
        # Paths beside invisible glyphs are their outlines.
        invisible = [item for item in items if isinstance(item, Glyphs) and not item.fill]
        emoji = any(word.font.colored for glyphs in invisible for word in glyphs.words)
        filled = any(isinstance(item, Path) and item.fill for item in items)
        redrawn: list[Item] = []
        for item in reversed(items):
            if isinstance(item, Decoration):
                continue
            if isinstance(item, Layer):
                inside = self.redraw(item.items, item.matrix.then(to_card))
                redrawn.append(item._replace(items=inside))
            elif isinstance(item, Glyphs):
                redrawn.append(self._glyphs(item, to_card))
            elif isinstance(item, Picture):
                redrawn.append(self._picture(item, to_card))
            elif not invisible or emoji:
                redrawn.append(item if emoji else self._path(item, to_card))
            elif item.fill:
                redrawn.append(item._replace(fill=_darkened(item.fill, _TEXT_CONTRAST)))
            elif not filled:
                redrawn.append(self._path(item, to_card))
        return tuple(reversed(redrawn))

    def _glyphs(self, glyphs: Glyphs, to_card: Matrix) -> Glyphs:
        words, x, y, size, fill = glyphs
        width = size * sum(word.advance for word in words)
        self._text.append(to_card.box(Box(x, y - size / 2, width, size / 3)))
        return glyphs._replace(fill=fill and _darkened(fill, _TEXT_CONTRAST))

    def _picture(self, picture: Picture, to_card: Matrix) -> Item:
        box = to_card.box(picture.box)
        is_backdrop = self._has_content_on_top(box)
        self._marks.append(box)
        if not is_backdrop and _is_pale_cutout(picture.art):
            picture = picture._replace(tint=_darkened(picture.tint, _MARK_CONTRAST))
        if not is_backdrop and box.width * box.height < _MIN_PANEL_AREA:
            return picture
        return Layer((picture,), opacity=_PICTURE_OPACITY)

    def _path(self, path: Path, to_card: Matrix) -> Path:
        outline, fill, stroke, _ = path
        unit = 1 / max(*to_card.stretch, 1e-9)
        if stroke:
            paint = _darkened(stroke.paint, _MARK_CONTRAST)
            stroke = stroke._replace(paint=paint, width=min(stroke.width, _MAX_LINE_WIDTH * unit))
        if not fill or not outline.segments:
            return path._replace(stroke=stroke)
        bounds, contours = _bounds_and_contours(outline)
        box = to_card.box(bounds)
        if box.grown(0.1).holds(self._card):
            return path._replace(fill=WHITE, stroke=stroke)

        edge = stroke or Stroke(_darkened(fill, _MARK_CONTRAST), _LINE_WIDTH * unit, round=True)
        is_panel = contours < _MAX_PANEL_CONTOURS and (
            box.width * box.height >= _MIN_PANEL_AREA or self._has_content_on_top(box)
        )
        self._marks.append(box)
        if is_panel:
            return path._replace(fill=WHITE, stroke=edge)
        if contrast(_average_color(fill), WHITE) >= _PALE_CONTRAST:
            return path._replace(stroke=stroke)
        # A pale pip may mean "empty", so it stays pale. A pale icon only has to be seen.
        if stroke or len(outline.segments) <= _MAX_SIMPLE_SEGMENTS:
            return path._replace(stroke=edge)
        return path._replace(fill=_darkened(fill, _TEXT_CONTRAST))

    def _has_content_on_top(self, box: Box) -> bool:
        return any(map(box.meets, self._text)) or any(map(box.grown(-0.01).holds, self._marks))


@lru_cache(maxsize=1024)
def _bounds_and_contours(outline: Outline) -> tuple[Box, int]:
    """The box around its points, and how many contours it has."""
    contours = sum(command == "M" for command, _ in outline.segments)
    return outline.hull(), contours


def _average_color(paint: Paint) -> str:
    return paint if isinstance(paint, str) else mix(paint.start_color, paint.end_color, 0.5)


@lru_cache(maxsize=1024)
def _darkened(paint: Paint, min_contrast: float) -> str:
    """The same hue, dark enough to read on white. Near-white has no hue to keep."""
    color = _average_color(paint)
    if contrast(color, WHITE) < 1.25:
        return BLACK
    shades = (mix(color, BLACK, step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, WHITE) >= min_contrast)


@lru_cache(maxsize=1024)
def _is_pale_cutout(art: Art) -> bool:
    """Whether it is a light shape on nothing, which would vanish with the dark behind it."""
    if isinstance(art, JpegArt):
        return False
    from PIL import ImageStat

    image = thumbnail(art, 64)
    if image.mode != "RGBA":
        return False
    shown = image.getchannel("A").point(lambda alpha: 255 * (alpha > 64))
    if shown.getextrema() != (0, 255):
        return False
    return ImageStat.Stat(image.convert("L"), shown).mean[0] > 225
