"""Drawing items to content streams, with each distinct thing stored once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import pikepdf

from cardloom.export.pdf import fonts, syntax
from cardloom.export.pdf.resources import Resources
from cardloom.export.pdf.syntax import SMALLEST, number, numbers, parse, rgb
from cardloom.export.pdf.text import Encoder
from cardloom.export.pdf.type3 import Type3Encoder
from cardloom.typeset.drawing import (
    Drawing,
    Glyphs,
    Gradient,
    Item,
    Layer,
    Paint,
    Path,
    Picture,
    Stroke,
)
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.outlines import Outline

if TYPE_CHECKING:
    from cardloom.typeset.fonts.font import Font
    from cardloom.typeset.pictures import Art

_SHARED_SEGMENTS = 16
"""An outline longer than this costs less as an object of its own than written out twice."""
_SHORTEST_DASH = 1e-3
_BOUNDLESS = Box(-32000, -32000, 64000, 64000)


class Content:
    """A content stream in the making, and the names of the resources it uses."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.names: set[str] = set()

    def use(self, name: str) -> str:
        self.names.add(name)
        return name

    def data(self) -> bytes:
        return "\n".join(self.operators).encode("ascii")


class PdfPainter:
    """Paints into one file. Call `finish` last. `xobject` gives a picture in a tint.

    Each item sets all the graphics state it relies on, so items need no saving and restoring.
    """

    group_entries = "/Group<</S/Transparency/I true>>"

    def __init__(
        self,
        pdf: pikepdf.Pdf,
        xobject: Callable[[Art, str], pikepdf.Object],
        *,
        for_pixels: bool = False,
    ) -> None:
        self.resources = Resources(pdf)
        self._type3 = Type3Encoder(pdf, self.resources) if for_pixels else None
        self._pdf = pdf
        self._xobject = xobject
        self._faces: dict[Drawing, str] = {}
        self._layers: dict[tuple[int, Matrix], tuple[Layer, Content | None]] = {}
        self._fonts: dict[Font, tuple[str, Encoder, pikepdf.Object]] = {}
        self._pictures: dict[tuple[Art, str], str] = {}
        self._outlines: dict[Outline, str] = {}
        self._shapes: dict[tuple[Outline, str, Stroke | None], str] = {}
        self._groups: dict[bytes, str] = {}
        self._opacities: dict[float, str] = {}
        self._patterns: dict[tuple[str, str, str], str] = {}

    def finish(self) -> None:
        for _, encoder, dictionary in self._fonts.values():
            fonts.embed(self._pdf, encoder, dictionary)

    def face(self, drawing: Drawing) -> str:
        """The name of the form that shows a drawing."""
        if drawing not in self._faces:
            content = Content()
            self.paint(drawing.items, content, IDENTITY)
            self._faces[drawing] = self._form(content, drawing.extent)
        return self._faces[drawing]

    def paint(self, items: Iterable[Item], content: Content, matrix: Matrix) -> None:
        """`matrix` leads from the items to the stream's own space, where gradients are set."""
        for item in items:
            if isinstance(item, Glyphs):
                self._glyphs(item, content)
            elif isinstance(item, Path):
                self._path(item, content, matrix)
            elif isinstance(item, Layer):
                self._shared_layer(item, content, matrix)
            else:
                self._picture(item, content)

    def _shared_layer(self, layer: Layer, content: Content, matrix: Matrix) -> None:
        """Faces share most of their layers. One that is met again is kept, and then copied."""
        key = id(layer), matrix
        known = self._layers.get(key)
        if known is None:
            # The layer is kept, so that no other can take its id.
            self._layers[key] = layer, None
            self._layer(layer, content, matrix)
            return
        painted = known[1]
        if painted is None:
            painted = Content()
            self._layer(layer, painted, matrix)
            self._layers[key] = layer, painted
        content.operators += painted.operators
        content.names |= painted.names

    def _form(self, content: Content, box: Box, entries: str = "") -> str:
        entries += f"/Type/XObject/Subtype/Form/BBox[{syntax.rectangle(box)}]"
        form = syntax.stream(self._pdf, content.data(), entries)
        form["/Resources"] = self.resources.dictionary(content.names)
        return self.resources.add("/XObject", form)

    def _glyphs(self, glyphs: Glyphs, content: Content) -> None:
        words, x, y, size, fill = glyphs
        if not words or not size >= SMALLEST:
            return
        if self._type3 is not None:
            _type3_glyphs(glyphs, content, self._type3)
            return
        font = words[0].font
        if font not in self._fonts:
            dictionary = self._pdf.make_indirect(parse("<</Type/Font/Subtype/Type0>>"))
            self._fonts[font] = self.resources.add("/Font", dictionary), Encoder(font), dictionary
        name, encoder, _ = self._fonts[font]
        ink = f"0 Tr {self._solid(fill, content)}" if fill else "3 Tr"
        em = number(size)
        shown = "".join(map(encoder.__getitem__, words))
        content.operators.append(
            f"BT{content.use(name)} 1 Tf {ink} {em} 0 0 -{em} {number(x)} {number(y)} Tm"
            f"[{shown}]TJ ET"
        )
        if fill and encoder.accents:
            for word in words:
                if accents := encoder.accents.get(word):
                    shape = Layer((Path(accents, fill),), Matrix(size, 0, 0, size, x, y))
                    self._layer(shape, content, IDENTITY)
                x += word.advance * size

    def _picture(self, picture: Picture, content: Content) -> None:
        art, box, tint = picture
        if not (box.width >= SMALLEST and box.height >= SMALLEST):
            return
        if (art, tint) not in self._pictures:
            xobject = self._xobject(art, tint)
            self._pictures[art, tint] = self.resources.add("/XObject", xobject)
        placing = numbers((box.width, 0, 0, -box.height, box.x, box.bottom))
        content.operators.append(f"q {placing} cm{content.use(self._pictures[art, tint])} Do Q")

    def _layer(self, layer: Layer, content: Content, matrix: Matrix) -> None:
        items, own, clip, opacity = layer
        flat = not abs(own.a * own.d - own.b * own.c) >= SMALLEST**2
        if flat or not opacity > 0 or (clip and not clip.segments):
            return
        content.operators.append(f"q {numbers(own)} cm")
        if clip:
            content.operators.append(f"{self._outline(clip)} W n")
        if opacity < 1:
            fading, group = self._opacity(opacity), self._group(items)
            content.operators.append(f"{content.use(fading)} gs{content.use(group)} Do")
        else:
            self.paint(items, content, own.then(matrix))
        content.operators.append("Q")

    def _opacity(self, opacity: float) -> str:
        if opacity not in self._opacities:
            state = parse(f"<</ca {number(opacity)}/CA {number(opacity)}>>")
            self._opacities[opacity] = self.resources.add("/ExtGState", state)
        return self._opacities[opacity]

    def _group(self, items: Iterable[Item]) -> str:
        content = Content()
        self.paint(items, content, IDENTITY)
        data = content.data()
        if data not in self._groups:
            self._groups[data] = self._form(content, _BOUNDLESS, self.group_entries)
        return self._groups[data]

    def _path(self, path: Path, content: Content, matrix: Matrix) -> None:
        outline, fill, stroke, even_odd = path
        if not outline.segments:
            return
        if fill:
            ink = self._ink(fill, content, matrix, stroking=False)
            operator = "f*" if even_odd else "f"
            if len(outline.segments) > _SHARED_SEGMENTS and isinstance(fill, str):
                content.operators.append(f"{ink}{content.use(self._shape(outline, operator))} Do")
            else:
                content.operators.append(f"{ink} {self._outline(outline)} {operator}")
        # PDF would draw a line of no width as a hairline.
        if stroke and stroke.width >= SMALLEST:
            ink = self._ink(stroke.paint, content, matrix, stroking=True)
            if (
                stroke.round
                and len(outline.segments) > _SHARED_SEGMENTS
                and isinstance(stroke.paint, str)
            ):
                form = self._shape(outline, "S", stroke._replace(paint=""))
                content.operators.append(f"{ink}{content.use(form)} Do")
            else:
                content.operators.append(f"{ink} {_pen(stroke)} {self._outline(outline)} S")

    def _outline(self, outline: Outline) -> str:
        found = self._outlines.get(outline)
        if found is None:
            found = self._outlines[outline] = syntax.path(outline)
        return found

    def _shape(self, outline: Outline, operator: str, stroke: Stroke | None = None) -> str:
        """The name of a form that fills or strokes an outline in whatever colour is current."""
        key = outline, operator, stroke
        found = self._shapes.get(key)
        if found is None:
            content, box = Content(), _bounds(outline)
            if stroke:
                content.operators.append(_pen(stroke))
                box = box.grown(min(stroke.width, syntax.MAX_SIZE))
            content.operators.append(f"{syntax.path(outline)} {operator}")
            found = self._shapes[key] = self._form(content, box)
        return found

    def _ink(self, paint: Paint, content: Content, matrix: Matrix, *, stroking: bool) -> str:
        if isinstance(paint, str):
            return self._solid(paint, content, stroking=stroking)
        start, end = numbers(paint.start), numbers(paint.end)
        if start == end:
            return self._solid(paint.end_color, content, stroking=stroking)
        source = (
            f"<</PatternType 2/Matrix[{numbers(matrix)}]/Shading<</ShadingType 2"
            f"/Coords[{start} {end}]/Extend[true true]>>>>"
        )
        key = source, paint.start_color, paint.end_color
        if key not in self._patterns:
            pattern = self._pdf.make_indirect(parse(source))
            for name, value in self._shading(paint).items():
                pattern.Shading[name] = value
            self._patterns[key] = self.resources.add("/Pattern", pattern)
        name = content.use(self._patterns[key])
        return f"/Pattern CS{name} SCN" if stroking else f"/Pattern cs{name} scn"

    def _solid(self, color: str, content: Content, *, stroking: bool = False) -> str:
        return f"{rgb(color)} RG" if stroking else f"{rgb(color)} rg"

    def _shading(self, gradient: Gradient) -> pikepdf.Object:
        """The entries of a shading that give its colours."""
        return parse(
            "<</ColorSpace/DeviceRGB/Function<</FunctionType 2/Domain[0 1]/N 1"
            f"/C0[{rgb(gradient.start_color)}]/C1[{rgb(gradient.end_color)}]>>>>"
        )


def _type3_glyphs(glyphs: Glyphs, content: Content, encoder: Type3Encoder) -> None:
    words, x, y, size, fill = glyphs
    if fill:
        shown = "".join(map(encoder.__getitem__, words))
        content.names.update(encoder.names)
        content.operators.append(
            f"BT {rgb(fill)} rg {numbers((size, 0, 0, size, x, y))} Tm{shown} ET"
        )


def _pen(stroke: Stroke) -> str:
    dash = number(stroke.dash) if stroke.dash >= _SHORTEST_DASH else ""
    if dash and stroke.gap is not None:
        dash += f" {number(stroke.gap)}"
    return f"{number(stroke.width)} w {stroke.round:d} J {stroke.round:d} j[{dash}]0 d"


def _bounds(outline: Outline) -> Box:
    """A box well clear of the outline, so that clipping to it spares the smoothed edge."""
    values = [value for _, values in outline.segments for value in values]
    reach = min(2 * max(map(abs, values), default=0.0), syntax.MAX_SIZE)
    return Box(-reach, -reach, 2 * reach, 2 * reach)
