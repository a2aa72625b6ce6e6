"""The printed pages as one HTML file that needs nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from typing import BinaryIO

from cardloom.deck.problems import counted
from cardloom.export.job import Job
from cardloom.export.pages import Page
from cardloom.export.svg.painter import ROOT_STYLE, SvgPainter
from cardloom.export.svg.syntax import escape, number
from cardloom.typeset.drawing import Layer
from cardloom.typeset.outlines import rectangle

_DPI = 300
_CONTENT_SECURITY_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { margin: 0 }
body > svg { position: absolute; top: 0 }
section > svg { display: block; width: 100%; height: 100% }
@media print {
  header { display: none }
  section { contain: strict; break-inside: avoid }
  section + section { break-before: page }
}
@media screen {
  body { background: #e4e6ea; color: #1c2433; font: 15px/1.5 system-ui, sans-serif }
  header { padding: 28px 20px 0; text-align: center }
  h1 { margin: 0; font-size: 26px; overflow-wrap: anywhere }
  p { margin: 4px 0 0; color: #4a5362 }
  main { display: flex; flex-wrap: wrap; gap: 24px; justify-content: center; padding: 24px 12px }
  main > section {
    max-width: 100%; align-self: start; content-visibility: auto;
    background: white; box-shadow: 0 2px 10px #1c243333;
  }
}
"""


def write_html(job: Job, file: BinaryIO) -> None:
    for part in _parts(job):
        file.write(part.encode())


def _parts(job: Job) -> Iterator[str]:
    """A page or a picture at a time, so that the whole file is never in memory."""
    papers = dict.fromkeys((page.width, page.height) for page in job.pages)
    names = {size: f"paper{number}" for number, size in enumerate(papers)}
    yield _head(job, "".join(_page_css(name, *size) for size, name in names.items()))
    painter = SvgPainter(_DPI)
    yield "<main>\n"
    for done, page in enumerate(job.pages, 1):
        name, svg = names[page.width, page.height], _page_svg(page, painter)
        yield f'<section class="{name}" aria-label="Page {done}">{svg}</section>\n'
        job.progress("Writing", done, len(job.pages))
    yield '</main>\n<svg width="0" height="0" aria-hidden="true">'
    yield from painter.definition_parts()
    yield "</svg>\n</html>\n"


def _head(job: Job, page_css: str) -> str:
    title = escape(job.title)
    language = job.language or "en"
    in_english = "" if language == "en" else ' lang="en"'
    lines = [
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_CONTENT_SECURITY_POLICY}">',
        f"<title>{title}</title>",
        f"<style>{_STYLE}{page_css}</style>",
        f"<header><h1>{title}</h1><p{in_english}>{_print_instructions(job)}</p></header>",
    ]
    return "\n".join(lines) + "\n"


def _page_svg(page: Page, painter: SvgPainter) -> str:
    cards = [
        Layer(place.drawing.items, place.matrix, rectangle(place.drawing.extent))
        for place in page.placements
    ]
    view = f"0 0 {number(page.width)} {number(page.height)}"
    return f'<svg viewBox="{view}" {ROOT_STYLE}>{painter.paint([*cards, *page.marks])}</svg>'


def _page_css(name: str, width: float, height: float) -> str:
    across, down = number(width), number(height)
    # The first size is also the default, which is what a print dialog offers.
    pages = ["@page", f"@page {name}"] if name == "paper0" else [f"@page {name}"]
    rules = [f"{page} {{ size: {across}mm {down}mm; margin: 0 }}" for page in pages]
    rules.append(f".{name} {{ page: {name}; width: {across}mm; aspect-ratio: {across} / {down} }}")
    return "\n".join(rules) + "\n"


def _print_instructions(job: Job) -> str:
    flip = job.pages[0].flip
    sides = f", on both sides, flipping on the {flip} edge" if flip else ""
    papers = {frozenset((page.width, page.height)) for page in job.pages}
    mixed = " Firefox prints all pages on paper of one size: use Chrome, or a PDF."
    return (
        f"{counted(len(job.cards), 'card')} on {counted(len(job.pages), 'page')}. "
        f"Print at 100% with no margins{sides}.{mixed if len(papers) > 1 else ''}"
    )
