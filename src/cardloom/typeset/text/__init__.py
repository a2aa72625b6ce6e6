"""Text layout: styled runs to wrapped lines of positioned glyphs."""

from cardloom.typeset.text.block import Block, set_text
from cardloom.typeset.text.font_book import FontBook, InstalledFonts
from cardloom.typeset.text.line_drawing import Slot

__all__ = ["Block", "FontBook", "InstalledFonts", "Slot", "set_text"]
