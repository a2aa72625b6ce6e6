"""Pictures and fonts held in the page's style sheet, each once however many cards use it."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Protocol

import uharfbuzz as hb

from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.export.dvorak_page.measuring import card_font
from cardloom.typeset.pictures import Art, PictureError, RasterArt, VectorArt, load_art
from cardloom.typeset.pictures.data_urls import data_url
from cardloom.typeset.pictures.raster import srgb_file

_IMG = re.compile(r'<img((?: [\w-]+="[^"]*")*)>')
_CARD_AT_600_DPI = 1500, 2100
_TEXT_WIDTH_PIXELS = 200
_MAX_INLINE_PIXELS = 96


class PictureSource(Protocol):
    def prefetch(self, sources: Iterable[str]) -> None: ...

    def read(self, source: str) -> bytes:
        """Raises ProblemError or PictureError."""


class EmbeddedPictures:
    def __init__(self, source: PictureSource, problems: list[Problem]) -> None:
        self._source = source
        self._problems = problems
        self._found: dict[str, Art | None] = {}
        self._addresses: dict[Art, str] = {}
        self._classes: dict[tuple[Art, str], str] = {}

    def prefetch(self, sources: Iterable[str], markup: Iterable[str]) -> None:
        """Download these pictures, and those in this clean HTML, side by side."""
        inline = (_attributes(img).get("src", "") for img in _IMG.finditer("".join(markup)))
        self._source.prefetch([*sources, *inline])

    def css(self) -> str:
        return "\n".join(
            f".card .{name}, .card.{name} {{ {use}: url({self._addresses[art]}); }}"
            for (art, use), name in self._classes.items()
        )

    def background(self, src: str, span: Span) -> str:
        """The class that puts a picture behind an element; empty if there is none."""
        art = self._art(src, span)
        return self._class(art, "background-image") if art else ""

    def illustration(self, src: str, span: Span) -> str:
        art = self._art(src, span)
        return f'<img class="{self._class(art, "content")}">' if art else ""

    def _class(self, art: Art, use: str) -> str:
        return self._classes.setdefault((art, use), f"p{len(self._classes)}")

    def inline(self, markup: str, span: Span, tallest: float = _MAX_INLINE_PIXELS) -> str:
        """Point each `img` of clean HTML at the style sheet, and give it both its sizes."""

        def embedded(img: re.Match[str]) -> str:
            given = _attributes(img)
            if not (art := self._art(given.pop("src", ""), span)):
                return html.escape(given.get("alt", ""))
            width, height = (_pixels(given.get(side, "")) for side in ("width", "height"))
            if not (width or height):
                height = min(art.pixels[1] if art.pixels else 16, tallest)
            width = width or height * art.aspect
            height = (height or width / art.aspect) * min(_TEXT_WIDTH_PIXELS / width, 1)
            given |= {"width": f"{width:.0f}", "height": f"{height:.0f}"}
            rest = "".join(f' {name}="{html.escape(value)}"' for name, value in given.items())
            return f'<img class="{self._class(art, "content")}"{rest}>'

        return _IMG.sub(embedded, markup)

    def _art(self, src: str, span: Span) -> Art | None:
        if src and src not in self._found:
            self._found[src] = None
            try:
                self._found[src] = self._embed(load_art(self._source.read(src)))
            except ProblemError as error:
                self._warn(src, error.problem.message, error.problem.fix, span)
            except PictureError as error:
                self._warn(src, str(error), "", span)
            if isinstance(art := self._found[src], VectorArt):
                self._problems += (
                    Problem(code, f"in `{src[:100]}`, {message}", fix, span)
                    for code, message, fix in art.omissions
                    if "fonts/" not in fix  # The reader's browser sets this page's text.
                )
        return self._found.get(src)

    def _warn(self, src: str, reason: str, fix: str, span: Span) -> None:
        message = f"the picture `{src[:100]}` is left out: {reason}"
        self._problems.append(Problem("P004", message, fix, span))

    def _embed(self, art: Art) -> Art:
        if art not in self._addresses:
            self._addresses[art] = data_url(*_for_browsers(art))
        return art


def _attributes(img: re.Match[str]) -> dict[str, str]:
    pairs = re.findall(r'([\w-]+)="([^"]*)"', img[1])
    return {name: html.unescape(value) for name, value in pairs}


def _pixels(length: str) -> float:
    found = re.match(r"\s*(\d{1,5})(%?)", length)
    return int(found[1]) * (_TEXT_WIDTH_PIXELS / 100 if found[2] else 1) if found else 0


def _for_browsers(art: Art) -> tuple[str, bytes]:
    if isinstance(art, VectorArt):
        return "image/svg+xml", art.markup.encode()
    assert isinstance(art, RasterArt)
    scale = min(
        max(most / side for most, side in zip(_CARD_AT_600_DPI, art.pixels, strict=True)), 1
    )
    width, height = (max(round(side * scale), 1) for side in art.pixels)
    return srgb_file(art, (width, height))


def font_rules(text: str) -> Iterator[str]:
    """The card font in four styles, cut down to the characters of `text`."""
    for bold, italic in product((False, True), repeat=2):
        request = hb.SubsetInput()
        request.unicode_set.update(set(map(ord, text + "0123456789.•“”‘’")))
        request.flags = hb.SubsetFlags.NO_HINTING
        data = hb.subset(card_font(bold, italic).face, request).blob.data
        yield (
            f"@font-face {{ font-family: Card; font-weight: {700 if bold else 400}; "
            f"font-style: {'italic' if italic else 'normal'}; "
            f"src: url({data_url('font/ttf', data)}); }}"
        )
