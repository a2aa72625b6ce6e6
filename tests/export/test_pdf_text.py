import io

import pikepdf
import pytest
import uharfbuzz as hb
from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import ImageChops, ImageFilter

from cardloom.export.options import ExportError
from cardloom.typeset.drawing import Glyphs, Path
from cardloom.typeset.fonts.font import Font, bundled_font
from cardloom.typeset.geometry import Matrix
from tests.export.printing import page_of, render, texts

GARAMOND, DEJAVU = "CormorantGaramond_700Bold_Italic.ttf", "DejaVuSans.ttf"


def line(font, text, *, y=20, size=5, fill="#000000", **shaping):
    words = tuple(font.shape(word, **shaping) for word in text.split("|"))
    return Glyphs(words, 3, y, size, fill)


def as_outlines(glyphs):
    x, size = glyphs.x, glyphs.size
    for word in glyphs.words:
        for glyph in word.glyphs:
            place = Matrix(size, 0, 0, size, x + glyph.dx * size, glyphs.y + glyph.dy * size)
            yield Path(word.font.outline(glyph.id).transformed(place), glyphs.fill)
            x += glyph.advance * size


def assert_drawn_as_shaped(glyphs):
    def ink(*items):
        [image] = render(page_of(*items, size=(120, 30)), 10)
        return image.convert("L").point(lambda level: 255 * (level < 160))

    text, outlines = ink(glyphs), ink(*as_outlines(glyphs))
    assert outlines.getbbox()
    for first, second in ((text, outlines), (outlines, text)):
        assert not ImageChops.subtract(first, second.filter(ImageFilter.MaxFilter(5))).getbbox()


def bars(stem, cff):
    """A font whose letters are bars of different heights."""
    builder = FontBuilder(2048, isTTF=not cff)
    names = [".notdef", *"abc"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(name): name for name in "abc"})
    glyphs = {}
    for index, name in enumerate(names, 1):
        pen = T2CharStringPen(stem + 300, None) if cff else TTGlyphPen(None)
        pen.moveTo((0, 0))
        for point in ((0, 400 * index), (stem, 400 * index), (stem, 0)):
            pen.lineTo(point)
        pen.closePath()
        glyphs[name] = pen.getCharString() if cff else pen.glyph()
    if cff:
        builder.setupCFF("Bars", {}, glyphs, {})
    else:
        builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(names, (stem + 300, 0)))
    builder.setupHorizontalHeader(ascent=1800, descent=-200)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars"})
    builder.setupOS2()
    builder.setupPost()
    return builder.font


def variable_bars(cff):
    space = DesignSpaceDocument()
    space.addAxisDescriptor(name="Weight", tag="wght", minimum=400, default=400, maximum=900)
    for weight, stem in ((400, 200), (900, 1200)):
        space.addSourceDescriptor(font=bars(stem, cff), location={"Weight": weight})
    return varLib.build(space)[0]


def loaded(font, variations=None):
    file = io.BytesIO()
    font.save(file)
    return Font(hb.Face(hb.Blob(file.getvalue())), variations)


@pytest.mark.parametrize(
    ("font", "text"),
    [
        (GARAMOND, "AVATAR| |of| |fiery| |jiff,| |To| |office"),
        (DEJAVU, "q̣́| |X̃́| |illicit illicit illicit illicit illicit| |漢"),
    ],
)
def test_text_is_drawn_where_it_was_shaped(font, text):
    assert_drawn_as_shaped(line(bundled_font(font), text))


@pytest.mark.parametrize("cff", [False, True])
@pytest.mark.parametrize("weight", [None, 400, 750])
def test_every_kind_of_outline_font_embeds(cff, weight):
    font = loaded(variable_bars(cff), {"wght": weight}) if weight else loaded(bars(300, cff))
    glyphs = line(font, "cb|cc|zb", size=12)
    assert_drawn_as_shaped(glyphs)
    assert texts(page_of(glyphs, size=(120, 30))) == ["cbcczb"]


@pytest.mark.parametrize(
    ("font", "text"),
    [
        (GARAMOND, "fiery| |ǘṩx| |office| |(jiff\\)"),
        (GARAMOND, "missing| |漢字| |𝔸"),
        (DEJAVU, "aq̣́b| |X̃́"),
    ],
)
def test_text_can_be_copied(font, text):
    assert texts(page_of(line(bundled_font(font), text))) == [text.replace("|", "")]


@pytest.mark.parametrize("text", ["שלום", "السلام", "مَرْحَبًا"])
def test_right_to_left_text_is_copied_in_reading_order(text):
    glyphs = line(bundled_font(DEJAVU), text, right_to_left=True)
    assert_drawn_as_shaped(glyphs)
    assert texts(page_of(glyphs)) == [text]


def test_unseen_text_is_searchable_and_leaves_later_text_seen():
    font = bundled_font(DEJAVU)
    unseen, seen = line(font, "sword", fill=None), line(font, "shield", y=30)
    data = page_of(unseen, seen)
    assert texts(data)[0].split() == ["sword", "shield"]
    assert render(data) == render(page_of(seen)) != render(page_of())


def test_a_font_is_subset_and_stored_once():
    font = bundled_font(DEJAVU)
    data = page_of(line(font, "one"), line(font, "two", size=3))
    with pikepdf.open(io.BytesIO(data)) as pdf:
        [(_, embedded)] = pdf.pages[0].Resources.Font.items()
        program = embedded.DescendantFonts[0].FontDescriptor.FontFile2.read_bytes()
    assert hb.Face(hb.Blob(program)).glyph_count == len(set("onetwo")) + 1


def test_a_font_without_outlines_is_named():
    font = bars(300, cff=False)
    file = io.BytesIO()
    font.save(file)
    face = hb.Face(hb.Blob(file.getvalue().replace(b"glyf", b"glyg", 1)))
    with pytest.raises(ExportError, match="`Bars`"):
        page_of(line(Font(face), "abc"))
