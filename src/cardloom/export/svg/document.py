"""Faces as SVG files."""

from __future__ import annotations

from collections.abc import Iterator

from cardloom.deck.colors import WHITE
from cardloom.export.crop_marks import die_line
from cardloom.export.faces import face_files
from cardloom.export.job import Job
from cardloom.export.svg.painter import ROOT_STYLE, SvgPainter
from cardloom.export.svg.syntax import NAMESPACES, number, numbers
from cardloom.typeset.drawing import Drawing, Path
from cardloom.typeset.geometry import Box


def svg_document(drawing: Drawing, *, dpi: float = 300) -> str:
    """The face and its bleed at true size. Pictures are reduced to `dpi`; 150 suits a screen.

    Its ids are its own, so show it in an `img` rather than inside another document.
    """
    painter = SvgPainter(dpi)
    body = painter.paint((Path(drawing.paper, WHITE), *drawing.items))
    return _document(drawing.extent, painter.definitions() + body)


def _document(box: Box, body: str) -> str:
    return (
        f'<svg {NAMESPACES} width="{number(box.width)}mm" height="{number(box.height)}mm" '
        f'viewBox="{numbers(box)}" {ROOT_STYLE}>{body}</svg>\n'
    )


def write_svg(job: Job) -> Iterator[tuple[str, bytes]]:
    yield from face_files(
        job, ".svg", lambda faces: (svg_document(f, dpi=job.options.dpi).encode() for f in faces)
    )
    for card, front, _ in (deck[0] for deck in job.decks):
        if front.cut:
            body = SvgPainter(job.options.dpi).paint([die_line([front.cut])])
            yield f"{job.deck_stem(card)}-die.svg", _document(front.extent, body).encode()
