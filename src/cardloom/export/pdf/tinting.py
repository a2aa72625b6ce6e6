"""Tints an SVG that has become a PDF form, by multiplying every colour in it.

A blend mode would be shorter, but it is wrong wherever the art is partly see-through.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy

import pikepdf
from pikepdf import Array, ContentStreamInstruction, Dictionary, Name, Object, Operator

from cardloom.deck.colors import channels

_AS_RGB = dict.fromkeys(("g", "rg", "sc", "scn"), "rg") | dict.fromkeys(
    ("G", "RG", "SC", "SCN"), "RG"
)
_EXPONENTIAL, _STITCHED = 2, 3


class Tinter:
    """Makes tinted copies of what Typst writes, whose colours are all grey or sRGB.

    Fonts and masks are shared with the original: a mask's colours stand for opacity.
    """

    def __init__(self, pdf: pikepdf.Pdf, tint: str) -> None:
        self._pdf = pdf
        self._factors = [level / 255 for level in channels(tint)]
        self._copies: dict[tuple[int, int], Object] = {}

    @property
    def decode(self) -> Array:
        """The `Decode` entry that tints an RGB image without touching its data."""
        return Array([end for factor in self._factors for end in (0, factor)])

    def tinted(self, item: Object) -> Object:
        """A tinted copy of a form, image, pattern or shading."""
        if not item.is_indirect:
            return self._copy(item)
        if item.objgen not in self._copies:
            self._copies[item.objgen] = self._pdf.make_indirect(self._copy(item))
        return self._copies[item.objgen]

    def _copy(self, item: Object) -> Object:
        if item.get("/Subtype") == Name.Image:
            image = self._pdf.make_stream(item.read_raw_bytes(), copy(item.stream_dict))
            image.Decode = self.decode
            return image
        if isinstance(item, pikepdf.Stream):
            content = pikepdf.unparse_content_stream(list(self._content(item)))
            stream = self._rewritten(item, content)
            stream.Resources = self._resources(item.get("/Resources", Dictionary()))
            return stream
        if "/Shading" in item:
            return _changed(item, Shading=self.tinted(item.Shading))
        return _changed(item, ColorSpace=Name.DeviceRGB, Function=self._function(item.Function))

    def _content(self, stream: Object) -> Iterator[ContentStreamInstruction]:
        for instruction in pikepdf.parse_content_stream(stream):
            assert isinstance(instruction, ContentStreamInstruction)
            operator, operands = _AS_RGB.get(str(instruction.operator)), instruction.operands
            if operator and not isinstance(operands[-1], Name):
                color = self._color([float(level) for level in operands])
                yield ContentStreamInstruction(color, Operator(operator))
            else:
                yield instruction

    def _resources(self, resources: Object) -> Object:
        painted = {
            kind: Dictionary({name: self.tinted(item) for name, item in items.items()})
            for kind in ("XObject", "Pattern", "Shading")
            if (items := resources.get(f"/{kind}")) is not None
        }
        return _changed(resources, **painted)

    def _function(self, function: Object) -> Object:
        rgb_range = Array([0, 1] * 3)
        if function.FunctionType == _EXPONENTIAL:
            start, end = (
                Array(self._color([float(level) for level in function[key].as_list()]))
                for key in ("/C0", "/C1")
            )
            return _changed(function, C0=start, C1=end, Range=rgb_range)
        if function.FunctionType == _STITCHED:
            parts = Array([self._function(part) for part in function.Functions.as_list()])
            return _changed(function, Functions=parts, Range=rgb_range)
        # PostScript, which leaves the colour on its stack.
        widen = " dup dup" if len(function.Range) == 2 else ""
        multiply = "".join(f" 3 -1 roll {factor:.5f} mul" for factor in self._factors)
        code = function.read_bytes().rstrip().removesuffix(b"}")
        program = self._rewritten(function, code + f"{widen}{multiply} }}".encode())
        program.Range = rgb_range
        return program

    def _color(self, levels: Sequence[float]) -> list[float]:
        rgb = levels if len(levels) == 3 else [levels[0]] * 3
        return [level * factor for level, factor in zip(rgb, self._factors, strict=True)]

    def _rewritten(self, stream: Object, data: bytes) -> Object:
        result = self._pdf.make_stream(b"", copy(stream.stream_dict))
        result.write(data)
        return result


def _changed(dictionary: Object, **entries: Object) -> Object:
    changes = {f"/{key}": value for key, value in entries.items()}
    return Dictionary(dict(dictionary.items()) | changes)
