"""How a face will look in print, for a screen."""

from __future__ import annotations

from dataclasses import replace

from cardloom.export.pdf.spool import Spool
from cardloom.export.press.compositing import Window, composite
from cardloom.export.press.inks import Press
from cardloom.export.press.leaves import visible
from cardloom.export.press.separation import Separator
from cardloom.export.raster.png_encoder import png
from cardloom.typeset.drawing import Drawing, Layer, Picture
from cardloom.typeset.pictures.png import PngArt


def soft_proof(face: Drawing, press: Press, dpi: float) -> Drawing:
    """The very inks of the press file, seen through the profile. Paper is shown as white."""
    with Spool() as spool:
        separator = Separator(press, spool, dpi)
        separator.pictures.expect(face.items)
        nodes = visible(separator.nodes(face.items), face.extent)
        image = press.profile.to_rgb(composite(nodes, Window.over(face.extent, dpi)))
    picture = Picture(PngArt(png(image.tobytes(), image.size)), face.extent)
    return replace(face, items=(Layer((picture,), clip=face.paper),))
