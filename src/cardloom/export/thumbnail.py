"""A small bitmap of any picture, for the code that needs to know what it looks like."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from cardloom.typeset.pictures import Art, RasterArt, VectorArt

if TYPE_CHECKING:
    from PIL.Image import Image


def thumbnail(art: Art, side: int = 192) -> Image:
    """RGB, or RGBA if it may be see-through. The aspect ratio is not kept."""
    if isinstance(art, VectorArt):
        from PIL.Image import open as open_image

        from cardloom.export.raster.pixels import see_through_png

        return open_image(io.BytesIO(see_through_png(art.pdf, (side, side))))
    from cardloom.typeset.pictures.pixels import render

    assert isinstance(art, RasterArt)
    return render(art, (side, side))
