"""Content streams in CMYK, with overprinting and spot colours."""

from __future__ import annotations

import math

import pikepdf

from cardloom.export.pdf.painter import Content, PdfPainter
from cardloom.export.pdf.syntax import parse, stream
from cardloom.export.press.flattening import Overprint
from cardloom.export.press.inks import Press, levels
from cardloom.export.press.pictures import CmykArt
from cardloom.typeset.drawing import DieLine, Gradient, Layer
from cardloom.typeset.geometry import Matrix
from cardloom.typeset.pictures import Art

_SPOTS = {"cut": ("die-cut", "0 1 0 0"), "fold": ("crease", "1 0 0 0")}
"""Each kind of die line's plate, and the inks that show it on a screen."""
_SEPARATION = "[/Separation/{}/DeviceCMYK<</FunctionType 2/Domain[0 1]/N 1/C0[0 0 0 0]/C1[{}]>>]"


class PressPainter(PdfPainter):
    """For items that a Flattener made, in a PDF opened from their Spool."""

    group_entries = "/Group<</S/Transparency/I true/CS/DeviceCMYK>>"

    def __init__(self, pdf: pikepdf.Pdf, press: Press) -> None:
        super().__init__(pdf, self._masked_image)
        self._press = press
        self._overprint = self.resources.add("/ExtGState", parse("<</OP true/op true/OPM 1>>"))
        self._spots = {
            kind: self.resources.add("/ColorSpace", parse(_SEPARATION.format(*spot)))
            for kind, spot in _SPOTS.items()
        }
        self._spot = ""
        """The colour space that stands for every colour, within a die line."""

    def _solid(self, color: str, content: Content, *, stroking: bool = False) -> str:
        if self._spot:
            return content.use(self._spot) + (" CS 1 SCN" if stroking else " cs 1 scn")
        # Rounded down, so that the sum stays within the limit.
        inks = (math.floor(ink * 1e4 + 1e-6) / 1e4 for ink in self._press.inks(color))
        return " ".join([*(f"{ink:g}" for ink in inks), "K" if stroking else "k"])

    def _shading(self, gradient: Gradient) -> pikepdf.Object:
        stops = self._press.ramp(gradient)
        entries = f"/FunctionType 0/Domain[0 1]/Range[{'0 1 ' * 4}]/BitsPerSample 8"
        samples = bytes(level for inks in stops for level in levels(inks))
        shading = parse("<</ColorSpace/DeviceCMYK>>")
        shading.Function = stream(self._pdf, samples, f"{entries}/Size[{len(stops)}]")
        return shading

    def _layer(self, layer: Layer, content: Content, matrix: Matrix) -> None:
        if isinstance(layer, Overprint | DieLine):
            self._spot = self._spots[layer.kind] if isinstance(layer, DieLine) else ""
            content.operators.append(f"q{content.use(self._overprint)} gs")
            super()._layer(layer, content, matrix)
            content.operators.append("Q")
            self._spot = ""
        else:
            super()._layer(layer, content, matrix)

    def _masked_image(self, art: Art, tint: str) -> pikepdf.Object:
        assert isinstance(art, CmykArt)
        image = self._pdf.get_object(art.inks.number, 0)
        if art.mask:
            mask = self._pdf.get_object(art.mask.number, 0)
            image["/Mask" if art.mask.mode == "1" else "/SMask"] = mask
        return image
