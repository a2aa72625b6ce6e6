"""The shadow of a shape: its outlines in one colour, or pixels if it is blurred."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from cardloom.deck.colors import BLACK
from cardloom.deck.shapes import Shape
from cardloom.typeset import outlines
from cardloom.typeset.drawing import Glyphs, Item, Layer, Path, Picture, Shadow
from cardloom.typeset.geometry import IDENTITY, Box, Matrix, scaling, translation
from cardloom.typeset.pictures import JpegArt, PictureError
from cardloom.typeset.text.glyph_art import word_paths

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

MAX_SHADOW_PIXELS = 1200
_MIN_PIXELS_PER_MM, _MAX_PIXELS_PER_MM = 6.0, 24.0
_OVERSAMPLING = 2
_MAX_STAMP_PIXELS = 50_000
_MIN_SIGMA = 0.02
_MAX_REACH = 1e4
"""A shape that reaches further from the card, in mm, keeps a sharp shadow."""


def shadow_of(shape: Shape, body: Layer, to_card: Matrix, extent: Box) -> Shadow:
    """In the coordinates of the shape's parent, which `to_card` maps to those of `extent`."""
    assert shape.shadow
    opacity = min(max(shape.shadow_opacity, 0.0), 1.0)
    move = translation(shape.shadow_x, shape.shadow_y)
    # As in CSS, the blur is two standard deviations.
    sigma = min(shape.shadow_blur * max(to_card.stretch) / 2, max(extent.width, extent.height))
    from_card = to_card.inverse()
    if sigma >= _MIN_SIGMA and from_card:
        flat = Layer(tuple(_silhouettes([body], None)), move.then(to_card))
        points = list(_points([flat], IDENTITY))
        if points and all(abs(x) < _MAX_REACH and abs(y) < _MAX_REACH for x, y in points):
            box = Box.around(points).overlap(extent.grown(3 * sigma)).grown(3 * sigma)
            items = () if box.is_empty else (_blurred(flat, box, sigma, shape.shadow),)
            return Shadow(items, from_card, None, opacity)
    return Shadow(tuple(_silhouettes([body], shape.shadow)), move, None, opacity)


def _silhouettes(items: Iterable[Item], color: str | None) -> Iterator[Item]:
    """Letters become paths, so a reader finds the text once. With no colour, only shape counts."""
    ink = color or BLACK
    for item in items:
        if isinstance(item, Shadow):
            continue
        if isinstance(item, Layer):
            yield item._replace(items=tuple(_silhouettes(item.items, color)))
        elif isinstance(item, Glyphs):
            if item.fill:
                yield from word_paths(item, ink)
        elif isinstance(item, Path):
            stroke = item.stroke and item.stroke._replace(paint=ink)
            yield item._replace(fill=ink if item.fill else None, stroke=stroke)
        elif isinstance(item.art, JpegArt):
            yield Path(outlines.rectangle(item.box), ink)
        elif color is None:
            yield item
        else:
            from cardloom.typeset.pictures.recoloring import silhouette

            try:
                yield Picture(silhouette(item.art, color), item.box)
            except PictureError:
                yield Path(outlines.rectangle(item.box), ink)


def _points(items: Iterable[Item], matrix: Matrix) -> Iterator[tuple[float, float]]:
    """Corners that enclose all that the items draw."""
    for item in items:
        if isinstance(item, Layer):
            yield from _points(item.items, item.matrix.then(matrix))
        elif isinstance(item, Picture):
            yield from matrix.box(item.box).corners()
        elif isinstance(item, Path) and item.outline.segments:
            reach = item.stroke.width / 2 if item.stroke else 0.0
            yield from matrix.box(item.outline.hull().grown(reach)).corners()


def _blurred(flat: Layer, box: Box, sigma: float, color: str) -> Picture:
    from PIL import ImageFilter

    from cardloom.typeset.pictures.bitmaps import filled

    density = min(max(3 / sigma, _MIN_PIXELS_PER_MM), _MAX_PIXELS_PER_MM)
    density = min(density, MAX_SHADOW_PIXELS / max(box.width, box.height))
    across, down = (math.ceil(side * density) for side in box[2:])
    box = box._replace(width=across / density, height=down / density)
    fine = density * _OVERSAMPLING
    to_pixels = translation(-box.x, -box.y).then(scaling(fine, fine))
    size = across * _OVERSAMPLING, down * _OVERSAMPLING
    mask = _mask([flat], to_pixels, size).reduce(_OVERSAMPLING)
    return Picture(filled(mask.filter(ImageFilter.GaussianBlur(sigma * density)), color), box)


def _mask(items: Iterable[Item], matrix: Matrix, size: tuple[int, int]) -> Bitmap:
    """How much the items cover each pixel."""
    from PIL import Image

    mask = Image.new("L", size)
    _cover(mask, items, matrix)
    return mask


def _cover(mask: Bitmap, items: Iterable[Item], matrix: Matrix) -> None:
    from PIL import ImageChops

    for item in items:
        if isinstance(item, Layer):
            inside = item.matrix.then(matrix)
            if not item.clip and item.opacity >= 1:
                _cover(mask, item.items, inside)
                continue
            part = _mask(item.items, inside, mask.size)
            if item.clip:
                part = ImageChops.multiply(
                    part, _path_mask(Path(item.clip, BLACK), inside, mask.size)
                )
            mask.paste(255, mask=part.point([round(n * max(item.opacity, 0)) for n in range(256)]))
        elif isinstance(item, Picture):
            mask.paste(255, mask=_alpha(item, matrix, mask.size))
        elif isinstance(item, Path):
            if stamp := _stamp(item, matrix._replace(e=0.0, f=0.0)):
                part, left, top = stamp
                mask.paste(255, (round(matrix.e + left), round(matrix.f + top)), part)
            else:
                mask.paste(255, mask=_path_mask(item, matrix, mask.size))


@lru_cache(maxsize=2048)
def _stamp(path: Path, matrix: Matrix) -> tuple[Bitmap, float, float] | None:
    """A small path, such as a word, drawn once for all its places; with its top left corner."""
    box = matrix.box(path.outline.hull().grown(path.stroke.width if path.stroke else 0.0)).grown(1)
    if not box.width * box.height < _MAX_STAMP_PIXELS:
        return None
    size = math.ceil(box.width), math.ceil(box.height)
    return _path_mask(path, matrix.then(translation(-box.x, -box.y)), size), box.x, box.y


def _path_mask(path: Path, matrix: Matrix, size: tuple[int, int]) -> Bitmap:
    from cardloom.typeset.path_ops import stroked

    outline = path.outline.transformed(matrix)
    areas = [outline] if path.fill else []
    if path.stroke and outline.segments:
        areas.append(stroked(outline, path.stroke.width * max(matrix.stretch)))
    return _filled(areas, size)


def _filled(areas: list[outlines.Outline], size: tuple[int, int]) -> Bitmap:
    from PIL import Image, ImageDraw

    from cardloom.typeset.path_ops import contours, union

    def area(points: list[tuple[float, float]]) -> float:
        return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise(points))

    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    # Merged contours do not cross, holes are wound backwards, and each lies in a larger one.
    merged = [(area(points), points) for points in contours(union(*areas))]
    for signed, points in sorted(merged, key=lambda each: -abs(each[0])):
        pen.polygon(points, 255 if signed > 0 else 0)
    return mask


def _alpha(picture: Picture, matrix: Matrix, size: tuple[int, int]) -> Bitmap:
    from PIL import Image

    from cardloom.typeset.pictures.bitmaps import bitmap

    box = picture.box
    try:
        alpha = bitmap(picture.art, min(max(size), MAX_SHADOW_PIXELS)).getchannel("A")
    except PictureError:
        alpha = Image.new("L", (1, 1), 255)
    placing = Matrix(box.width / alpha.width, 0, 0, box.height / alpha.height, box.x, box.y)
    back = placing.then(matrix).inverse()
    if back is None:
        return Image.new("L", size)
    numbers = back.a, back.c, back.e, back.b, back.d, back.f
    return alpha.transform(size, Image.Transform.AFFINE, numbers, Image.Resampling.BILINEAR)
