"""Cleaned SVG markup to a PDF page, with Typst. This runs in a process of its own."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import typst

_PAGE = Path(__file__).with_suffix(".typ")


def draw_page(markup: str, font_folder: Path) -> tuple[bytes, float]:
    """The page and the picture's aspect ratio. Raises ValueError with Typst's reason."""
    import typst

    try:
        compiler = typst.Compiler(_PAGE, font_paths=_fonts(font_folder), sys_inputs={"svg": markup})
        pdf = compiler.compile(format="pdf", pdf_tags=False)
        aspect = json.loads(compiler.query("metadata", field="value", one=True))
    except RuntimeError as error:
        raise ValueError(str(error)) from None
    assert isinstance(pdf, bytes)
    return pdf, aspect


@cache
def _fonts(folder: Path) -> typst.Fonts:
    import typst

    # Not the system's fonts, so that a deck prints the same everywhere.
    return typst.Fonts(False, False, [folder])
