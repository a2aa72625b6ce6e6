"""Leaves composited as CMYK pixels, so that exact and converted inks blend as on the press."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from cardloom.deck.colors import BLACK
from cardloom.export.options import MM_PER_INCH
from cardloom.export.pages import Page
from cardloom.export.pdf import write_pdf
from cardloom.export.press.inks import levels
from cardloom.export.press.leaves import Fade, Leaf, Node
from cardloom.export.press.pictures import Samples, decoded, pixel_size
from cardloom.export.raster.pixels import coverage
from cardloom.typeset.drawing import Glyphs, Item, Layer, Path, Picture
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.outlines import rectangle
from cardloom.typeset.pictures.art import MAX_PIXELATED_DPI

_PAD = 8


class Window(NamedTuple):
    """A box in mm, divided into pixels."""

    box: Box
    size: tuple[int, int]

    @staticmethod
    def over(box: Box, dpi: float) -> Window:
        return Window(box, pixel_size(box.width, box.height, dpi))

    @property
    def to_mm(self) -> Matrix:
        x, y, width, height = self.box
        return Matrix(width / self.size[0], 0, 0, height / self.size[1], x, y)

    def part(self, box: Box) -> tuple[tuple[int, int], Window] | None:
        """The pixels that a box touches, with the top left one; None if it touches none."""
        pixels = (self.to_mm.inverse() or IDENTITY).box(box).grown(1).overlap(Box(0, 0, *self.size))
        if pixels.is_empty:
            return None
        left, top = int(pixels.x), int(pixels.y)
        size = math.ceil(pixels.right - 1e-6) - left, math.ceil(pixels.bottom - 1e-6) - top
        if size == self.size:
            return (0, 0), self
        return (left, top), Window(self.to_mm.box(Box(left, top, *size)), size)


def composite(
    nodes: Iterable[Node], window: Window, under: Image.Image | None = None
) -> Image.Image:
    canvas = under.copy() if under else Image.new("CMYK", window.size)
    for node in nodes:
        if isinstance(node, Fade):
            canvas = Image.blend(canvas, composite(node.nodes, window, canvas), node.opacity)
        elif found := window.part(node.box):
            corner, part = found
            canvas.paste(_inks(node, part), corner, mask_of(node, part))
    return canvas


@lru_cache(maxsize=64)
def mask_of(leaf: Leaf, window: Window) -> Image.Image | None:
    """How much of each pixel a leaf covers; None if all of every one."""
    shape = None
    if not leaf.fills(window.box):
        to_pixels = window.to_mm.inverse() or IDENTITY
        page = Page(*window.size, marks=(Layer((leaf.place(_in_black(leaf.item)),), to_pixels),))
        shape = coverage(write_pdf([page], for_pixels=True), window.size)
    if not (leaf.art and leaf.art.mask):
        return shape
    alpha = _sampled(leaf.art.mask, leaf, window)
    return ImageChops.multiply(alpha, shape) if shape else alpha


def dpi_of(leaf: Leaf) -> float:
    """The resolution of a picture as it is placed."""
    assert leaf.art
    pairs = zip(leaf.art.size, leaf.from_unit_square.stretch, strict=True)
    return max(pixels / length for pixels, length in pairs) * MM_PER_INCH


def _in_black(item: Path | Glyphs | Picture) -> Item:
    if isinstance(item, Picture):
        return Path(rectangle(item.box), BLACK)
    if isinstance(item, Path) and item.stroke:
        return item._replace(stroke=item.stroke._replace(paint=BLACK))
    return item._replace(fill=BLACK)


def _inks(leaf: Leaf, window: Window) -> Image.Image:
    if leaf.art:
        return _sampled(leaf.art.inks, leaf, window)
    if len(leaf.stops) == 1:
        return Image.new("CMYK", window.size, levels(leaf.stops[0]))
    a, _, c, _, e, _ = window.to_mm.then(leaf.along_gradient)
    columns, rows = (np.arange(side, dtype=np.float32) + 0.5 for side in window.size)
    shares = np.clip(a * columns + (c * rows + e)[:, None], 0, 1)
    places = np.linspace(0, 1, len(leaf.stops))
    ramp = [np.interp(np.linspace(0, 1, 256), places, ink) for ink in np.transpose(leaf.stops)]
    table = np.rint(np.transpose(ramp) * 255).astype(np.uint8)
    return Image.frombytes("CMYK", window.size, table[(shares * 255).astype(np.uint8)].tobytes())


def _sampled(samples: Samples, leaf: Leaf, window: Window) -> Image.Image:
    """A picture on the window's pixels, with its edges carried on beyond it."""
    image = decoded(samples)
    to_unit = window.to_mm.then(leaf.from_unit_square.inverse() or IDENTITY)
    to_source = to_unit.then(Matrix(image.width, 0, 0, image.height))
    if (factor := int(min(to_source.stretch) / 1.5)) > 1:
        image = image.resize([math.ceil(n / factor) for n in image.size], Image.Resampling.BOX)
        to_source = to_unit.then(Matrix(image.width, 0, 0, image.height))
    needed = to_source.box(Box(0, 0, *window.size)).grown(2)
    left, top = (
        min(max(int(edge), 0), side - 1) for edge, side in zip(needed, image.size, strict=False)
    )
    right = min(max(math.ceil(needed.right), left + 1), image.width)
    bottom = min(max(math.ceil(needed.bottom), top + 1), image.height)
    part = np.asarray(image.crop((left, top, right, bottom)))
    padded = np.pad(part, [(_PAD, _PAD), (_PAD, _PAD), (0, 0)][: part.ndim], "edge")
    source = Image.frombytes(image.mode, padded.shape[1::-1], padded.tobytes())
    a, b, c, d, e, f = to_source
    # Only filters that average can be trusted to keep to the ink limit.
    is_pixel_art = dpi_of(leaf) <= MAX_PIXELATED_DPI
    kernel = Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.BILINEAR
    e, f = e - left + _PAD, f - top + _PAD
    box = e, f, e + a * window.size[0], f + d * window.size[1]
    is_inside = min(e, f) >= 0 and box[2] <= source.width and box[3] <= source.height
    if b == c == 0 and min(a, d) > 0 and is_inside:
        return source.resize(window.size, kernel, box)  # Several times quicker than `transform`.
    numbers = a, c, e, b, d, f
    return source.transform(window.size, Image.Transform.AFFINE, numbers, kernel)
