"""Picture files, checked and measured."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardloom.typeset.pictures.art import Art, JpegArt, PictureError, RasterArt, VectorArt
from cardloom.typeset.pictures.raster import is_markup, read_raster

if TYPE_CHECKING:
    from cardloom.typeset.fonts.families import FontCollection
    from cardloom.typeset.pictures.png import CheckCache

__all__ = ["Art", "JpegArt", "PictureError", "RasterArt", "VectorArt", "load_art"]


def load_art(
    data: bytes, fonts: FontCollection | None = None, checked: CheckCache | None = None
) -> Art:
    """Read a picture, in the format that its content shows, or raise `PictureError`.

    `fonts` are the project's, for the text in an SVG.
    """
    if not data:
        raise PictureError("the file is empty; export the picture again")
    if is_markup(data):
        from cardloom.typeset.pictures.vector import read_svg

        return read_svg(data, fonts)
    return read_raster(data, checked)
