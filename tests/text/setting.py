"""Short ways to set text and to read the result."""

from cardloom.deck.runs import Run, Style
from cardloom.deck.shapes import Text, TextBox
from cardloom.typeset.drawing import Glyphs
from cardloom.typeset.text import FontBook, set_text

BUNDLED_ONLY = FontBook({})
COURIER = 1228 / 2048
DIE = Run("icon", "D6")


def styled(text, **style):
    return Run("text", text, Style(**style))


def _set(kind, parts, fonts, properties):
    runs = tuple(styled(part) if isinstance(part, str) else part for part in parts if part)
    language = properties.pop("language", "")
    shape = kind(x=0, y=0, text="", runs=runs, **{"size": 1, **properties})
    return set_text(shape, fonts, language)


def line(*parts, fonts=BUNDLED_ONLY, **properties):
    return _set(Text, parts, fonts, properties)


def box(*parts, fonts=BUNDLED_ONLY, **properties):
    """Unless told otherwise, ten Courier characters fit on a line."""
    return _set(
        TextBox, parts, fonts, {"width": 6.5, "height": 20, "font": "courier", **properties}
    )


def items(block, kind=Glyphs):
    return [item for item in block.items if isinstance(item, kind)]


def words(block):
    return [word for item in items(block) for word in item.words]


def font_names(block):
    """The PostScript name of the font of each stretch."""
    return [item.words[0].font.face.get_name(6) for item in items(block)]


def glyph_ids(block):
    return [glyph.id for word in words(block) for glyph in word.glyphs]


def as_seen(block):
    """The characters from left to right."""
    return "".join(glyph.text for word in words(block) for glyph in word.glyphs)
