"""The PDF file: its pages, their boxes and its hints to the printer."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from typing import BinaryIO

import pikepdf

from cardloom.export.cache import NO_CACHE, Cache
from cardloom.export.job import Job, Progress, no_progress
from cardloom.export.options import MM_PER_INCH, ExportError, Flip
from cardloom.export.pages import Page
from cardloom.export.pdf.images import PictureStore, spool_images
from cardloom.export.pdf.painter import Content, PdfPainter
from cardloom.export.pdf.record import attach_record
from cardloom.export.pdf.spool import Spool
from cardloom.export.pdf.syntax import numbers, parse, rectangle, stream, utf16
from cardloom.typeset import outlines
from cardloom.typeset.drawing import Drawing, Layer
from cardloom.typeset.geometry import Box, Matrix

_POINTS_PER_MM = 72 / MM_PER_INCH
_DUPLEX: dict[Flip | None, str] = {
    "long": "DuplexFlipLongEdge",
    "short": "DuplexFlipShortEdge",
    None: "Simplex",
}


def write_job(job: Job, file: BinaryIO) -> None:
    _write(job.pages, file, job.title, job.record, job.progress, job.cache, language=job.language)


def write_pdf(
    pages: Sequence[Page],
    *,
    title: str = "",
    progress: Progress = no_progress,
    for_pixels: bool = False,
) -> bytes:
    """A file `for_pixels` is only for PDFium to render: its text cannot be searched."""
    file = io.BytesIO()
    _write(pages, file, title, progress=progress, for_pixels=for_pixels)
    return file.getvalue()


def _write(
    pages: Sequence[Page],
    file: BinaryIO,
    title: str,
    record: bytes = b"",
    progress: Progress = no_progress,
    cache: Cache = NO_CACHE,
    *,
    language: str = "",
    for_pixels: bool = False,
) -> None:
    """Equal pages give equal bytes."""
    if not pages:
        raise ExportError("there are no pages to write; select at least one card")
    drawings = dict.fromkeys(place.drawing for page in pages for place in page.placements)
    faces = [*(drawing.items for drawing in drawings), *(page.marks for page in pages)]
    with ExitStack() as stack:
        spool = stack.enter_context(Spool())
        images = spool_images(faces, spool, cache, progress)
        pdf = stack.enter_context(spool.open())
        painter = PdfPainter(pdf, PictureStore(pdf, images).xobject, for_pixels=for_pixels)
        add_pages(pdf, pages, painter, progress)
        duplex = _DUPLEX[pages[0].flip]
        pdf.Root.ViewerPreferences = parse(f"<</PrintScaling/None/Duplex/{duplex}>>")
        named = f"/Title<feff{utf16(title)}>" if title else ""
        pdf.trailer.Info = pdf.make_indirect(parse(f"<</Producer(cardloom){named}>>"))
        if language:
            pdf.Root.Lang = pikepdf.String(language)
        if record:
            attach_record(pdf, record)
        pdf.save(
            file,
            min_version="1.7",
            fix_metadata_version=False,
            object_stream_mode=pikepdf.ObjectStreamMode.generate,
            deterministic_id=True,
        )


def add_pages(
    pdf: pikepdf.Pdf, pages: Sequence[Page], painter: PdfPainter, progress: Progress
) -> None:
    uses = Counter(place.drawing for page in pages for place in page.placements)
    # The page tree is set whole, because appending to `pdf.pages` slows as it grows.
    kids = []
    for page in pages:
        kids.append(_page(pdf, page, painter, uses))
        progress("Writing", len(kids), len(pages))
    pdf.Root.Pages.Kids = pikepdf.Array(kids)
    pdf.Root.Pages.Count = len(kids)
    painter.finish()


def _page(
    pdf: pikepdf.Pdf, page: Page, painter: PdfPainter, uses: Counter[Drawing]
) -> pikepdf.Object:
    to_points = Matrix(_POINTS_PER_MM, 0, 0, -_POINTS_PER_MM, 0, page.height * _POINTS_PER_MM)
    content = Content()
    content.operators.append(f"q {numbers(to_points)} cm")
    for placement in page.placements:
        drawing, matrix = placement.drawing, placement.matrix
        if uses[drawing] > 1:
            face = content.use(painter.face(drawing))
            content.operators.append(f"q {numbers(matrix)} cm{face} Do Q")
        else:
            # An object of its own would only cost time and bytes.
            clip = outlines.rectangle(drawing.extent)
            painter.paint([Layer(drawing.items, matrix, clip)], content, to_points)
    painter.paint(page.marks, content, to_points)
    content.operators.append("Q")

    boxes = {
        "MediaBox": Box(0, 0, page.width, page.height),
        "BleedBox": page.bleed_box,
        "TrimBox": page.trim_box,
    }
    entries = "".join(
        f"/{name}[{rectangle(to_points.box(box))}]" for name, box in boxes.items() if box
    )
    dictionary = parse(f"<</Type/Page{entries}>>")
    dictionary["/Parent"] = pdf.Root.Pages
    dictionary["/Contents"] = stream(pdf, content.data())
    dictionary["/Resources"] = painter.resources.dictionary(content.names)
    return pdf.make_indirect(dictionary)
