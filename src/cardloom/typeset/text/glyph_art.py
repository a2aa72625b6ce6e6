"""Words as paths and pictures, for letters that cannot be plain type."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from cardloom.typeset.drawing import Glyphs, Item, Layer, Paint, Path, Picture, Stroke
from cardloom.typeset.fonts.font import Font, Word, bundled_font
from cardloom.typeset.geometry import Matrix
from cardloom.typeset.outlines import Outline

_MERGED_EM = 100.0


def _placed(glyphs: Glyphs) -> Iterator[tuple[Font, int, Matrix]]:
    words, x, y, size, _ = glyphs
    for word in words:
        for glyph in word.glyphs:
            yield (
                word.font,
                glyph.id,
                Matrix(size, 0, 0, size, x + glyph.dx * size, y + glyph.dy * size),
            )
            x += glyph.advance * size


def outline_of(glyphs: Glyphs) -> Outline:
    return Outline(
        segment
        for font, glyph, matrix in _placed(glyphs)
        for segment in font.outline(glyph).transformed(matrix).segments
    )


def word_paths(glyphs: Glyphs, fill: str | None, stroke: Stroke | None = None) -> Iterator[Layer]:
    """Each word as a path of its own, which writers store once however often it is used."""
    words, x, y, size, _ = glyphs
    if stroke:
        stroke = stroke._replace(width=stroke.width / size, dash=stroke.dash / size)
    for word in words:
        if word.ink:
            yield Layer((Path(_word_outline(word), fill, stroke),), Matrix(size, 0, 0, size, x, y))
        x += word.advance * size


@lru_cache(maxsize=8192)
def _word_outline(word: Word) -> Outline:
    return outline_of(Glyphs((word,), 0.0, 0.0, 1.0, None))


def outer_edge(outline: Outline, em: float) -> Outline:
    """Letters of size `em` with their overlapping contours merged."""
    from cardloom.typeset.path_ops import union

    if not outline.segments:
        return outline
    # Merging works on a fixed grid, so it is done about the first point and at one size.
    x, y = outline.segments[0][1]
    scale = em / _MERGED_EM
    from_grid = Matrix(scale, 0, 0, scale, x, y)
    to_grid = from_grid.inverse()
    return union(outline.transformed(to_grid)).transformed(from_grid) if to_grid else outline


def colored_art(glyphs: Glyphs, paint: Paint | None) -> Iterator[Item]:
    """A colour font's layers and bitmaps. Whatever has no colour of its own takes `paint`."""
    for font, glyph, matrix in _placed(glyphs):
        if picture := _bitmap(font, glyph):
            yield picture._replace(box=matrix.box(picture.box))
            continue
        for layer, color in _layers(font, glyph):
            if (outline := font.outline(layer)).segments and (fill := color or paint):
                yield Path(outline.transformed(matrix), fill)


@lru_cache(maxsize=1024)
def _bitmap(font: Font, glyph: int) -> Picture | None:
    box = font.bounds(glyph)
    if not (font.face.has_color_png and box):
        return None
    from cardloom.typeset.pictures import PictureError, load_art

    try:
        return Picture(load_art(font.shaper.get_glyph_color_png(glyph).data), box)
    except PictureError:
        return None


@lru_cache(maxsize=1024)
def _layers(font: Font, glyph: int) -> list[tuple[int, str | None]]:
    palette = font.face.get_color_palette(0).colors if font.face.has_color_palettes else []
    layers: list[tuple[int, str | None]] = []
    for layer, index in font.face.get_glyph_color_layers(glyph):
        if index >= len(palette):
            layers.append((layer, None))
        elif (color := palette[index]).alpha:
            layers.append((layer, f"#{color.red:02x}{color.green:02x}{color.blue:02x}"))
    return layers or [(glyph, None)]


@lru_cache(maxsize=1024)
def searchable(word: Word) -> Word:
    """The word in a font that a document can embed, which a font of bitmaps is not."""
    if not word.font.face.has_color_png:
        return word
    font = bundled_font("NotoEmoji_400Regular.ttf")
    glyphs = tuple(
        glyph._replace(id=font.shape(glyph.text or " ").glyphs[0].id) for glyph in word.glyphs
    )
    return Word(font, word.text, glyphs, word.advance, word.ink)
