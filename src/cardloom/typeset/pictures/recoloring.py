"""A picture in the colour of the text that it stands in. Import this on use."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import cast
from xml.etree.ElementTree import Element

from PIL import Image, ImageOps

from cardloom.deck.colors import BLACK, WHITE, channels, mix
from cardloom.typeset.pictures.art import Art, VectorArt
from cardloom.typeset.pictures.bitmaps import as_art, bitmap, filled

MAX_PIXELS_RECOLORED = 2048
_SAMPLE_PIXELS = 128
_SAME = 24
"""Colours that differ by no more levels than this in any channel count as one."""
_NEAR_BLACK = 80
_PAINTS = ("fill", "stroke", "stop-color", "flood-color")
_HEX = re.compile(r"#[0-9a-f]{6}(?=([0-9a-f]{2})?$)")


@lru_cache(maxsize=1024)
def as_icon(art: Art, color: str) -> Art:
    """Its one colour, its `currentColor`, or the black of a picture in greys, becomes `color`."""
    colors = _colors(art)
    if isinstance(art, VectorArt) and art.in_color:
        return art.in_color(color)
    if not colors:
        return art
    if all(max(levels) - min(levels) <= _SAME for levels in zip(*colors, strict=True)):
        return art if set(colors) == {channels(color)} else silhouette(art, color)
    darkest = min(map(min, colors))
    if darkest > _NEAR_BLACK or any(max(each) - min(each) > _SAME for each in colors):
        return art
    if color == BLACK:
        return art
    if isinstance(art, VectorArt):
        return _repainted(
            art, lambda old: mix(color, WHITE, (channels(old)[1] - darkest) / (255 - darkest))
        )
    image = bitmap(art, MAX_PIXELS_RECOLORED)
    toned = ImageOps.colorize(image.convert("L"), color, WHITE, blackpoint=darkest)
    toned.putalpha(image.getchannel("A"))
    return as_art(toned)


@lru_cache(maxsize=1024)
def silhouette(art: Art, color: str) -> Art:
    """All of it in one colour."""
    if isinstance(art, VectorArt) and "<image" not in art.markup:
        return _repainted(art, lambda _: color)
    return filled(bitmap(art, MAX_PIXELS_RECOLORED).getchannel("A"), color)


@lru_cache(maxsize=1024)
def _colors(art: Art) -> tuple[tuple[int, ...], ...]:
    """The colours of its most solid pixels. Those of faint ones are imprecise."""
    image: Image.Image = bitmap(art, _SAMPLE_PIXELS)
    counted = image.getcolors(_SAMPLE_PIXELS**2) or []
    pixels = [cast(tuple[int, ...], pixel) for _, pixel in counted]
    solid = max(pixel[3] for pixel in pixels) * 0.75
    return tuple({pixel[:3] for pixel in pixels if pixel[3] > solid})


def _repainted(art: VectorArt, new_color: Callable[[str], str]) -> VectorArt:
    from cardloom.typeset.pictures.svg.parsing import parse_svg, serialized
    from cardloom.typeset.pictures.vector import with_markup

    def repaint(element: Element, inherited: str) -> None:
        if element.tag == "mask":
            # A mask's colours stand for opacity.
            element.attrib.setdefault("fill", inherited)
            return
        if element.tag == "stop":
            element.attrib.setdefault("stop-color", BLACK)
        fill = element.get("fill", inherited)
        for name in _PAINTS:
            if paint := element.get(name):
                element.set(name, _HEX.sub(lambda old: new_color(old[0]), paint))
        for child in element:
            repaint(child, fill)

    root = parse_svg(art.markup.encode())
    root.attrib.setdefault("fill", BLACK)
    repaint(root, BLACK)
    return with_markup(art, serialized(root).decode())
