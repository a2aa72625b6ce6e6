"""Cleaned SVG markup to a PDF page, with Typst. This runs in a process of its own."""

from __future__ import annotations

import json
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import typst

_PAGE = Path(__file__).with_suffix(".typ")
_INCHES = 5


def draw_page(
    markup: str, font_folder: Path, font_files: list[bytes], pixels: int = 0
) -> tuple[bytes, float]:
    """The page and the picture's aspect ratio. Raises ValueError with Typst's reason.

    The page is a PDF, or a square PNG if its `pixels` are given.
    """
    import typst

    with ExitStack() as stack:
        folders = [font_folder]
        if font_files:
            folders.append(
                Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
            )
        for number, data in enumerate(font_files):
            (folders[-1] / f"{number}.ttf").write_bytes(data)
        try:
            compiler = typst.Compiler(
                _PAGE, font_paths=_fonts(*folders), sys_inputs={"svg": markup}
            )
            if pixels:
                page = compiler.compile(format="png", ppi=pixels / _INCHES)
            else:
                page = compiler.compile(format="pdf", pdf_tags=False)
            aspect = json.loads(compiler.query("metadata", field="value", one=True))
        except RuntimeError as error:
            raise ValueError(str(error)) from None
    assert isinstance(page, bytes)
    return page, aspect


@lru_cache(maxsize=2)
def _fonts(*folders: Path) -> typst.Fonts:
    import typst

    # Not the system's fonts, so that a deck prints the same everywhere.
    return typst.Fonts(False, False, list(folders))
