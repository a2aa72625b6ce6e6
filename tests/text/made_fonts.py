"""Tiny fonts made on the spot. Every letter is a box, wider in a heavier weight."""

from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation


def _boxed(pen, width):
    pen.moveTo((50, 0))
    for point in (50, 700), (width, 700), (width, 0):
        pen.lineTo(point)
    pen.closePath()


def make_font(
    family, weight=400, *, italic=False, letters="ab ", kind="ttf", blanks="", features=""
):
    """`kind` is ttf, otf, woff, woff2, variable or color. Letters advance `weight + 100`."""
    names = {ord(letter): f"u{ord(letter):04X}" for letter in letters}
    order = [".notdef", *names.values()]
    builder = FontBuilder(1000, isTTF=kind != "otf")
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    style = {300: "Light", 400: "Regular", 700: "Bold"}[weight] + " Italic" * italic
    postscript = f"{family}-{style}".replace(" ", "")
    pens = {
        n: T2CharStringPen(weight + 100, None) if kind == "otf" else TTGlyphPen(None) for n in order
    }
    for name in pens.keys() - {names[ord(letter)] for letter in blanks}:
        _boxed(pens[name], weight)
    if kind == "otf":
        builder.setupCFF(postscript, {}, {n: pen.getCharString() for n, pen in pens.items()}, {})
    else:
        builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (weight + 100, 50)))
    builder.setupHorizontalHeader(ascent=900, descent=-300)
    builder.setupNameTable({"familyName": family, "styleName": style, "psName": postscript})
    builder.updateHead(macStyle=2 * italic)
    builder.setupOS2(usWeightClass=weight, fsSelection=int(italic))
    builder.setupPost()
    if features:
        builder.addOpenTypeFeatures(features)
    if kind == "variable":
        semibold = {"stylename": "SemiBold", "location": {"wght": 600, "ital": 0}}
        axes = [("wght", weight, weight, 900, "Weight"), ("ital", 0, 0, 1, "Italic")]
        builder.setupFvar(axes, [semibold])
        still, wider = (0, 0), (900 - weight, 0)
        deltas = [still, still, wider, wider, still, wider, still, still]
        builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, deltas)] for name in order})
    if kind == "color":
        builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
        builder.setupCOLR({order[1]: [(".notdef", 0), (".notdef", 1), (".notdef", 0xFFFF)]})
    builder.font.flavor = kind if kind.startswith("woff") else None
    return _saved(builder.font)


def collection(*fonts):
    together = TTCollection()
    together.fonts = [TTFont(BytesIO(data)) for data in fonts]
    return _saved(together)


def _saved(font):
    data = BytesIO()
    font.save(data)
    return data.getvalue()
