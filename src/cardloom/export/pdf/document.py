"""The PDF file: its pages, their boxes and its hints to the printer."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

import pikepdf

from cardloom.export.job import Job
from cardloom.export.options import MM_PER_INCH, ExportError, Flip
from cardloom.export.pages import Page
from cardloom.export.pdf.painter import Content, PdfPainter
from cardloom.export.pdf.record import attach_record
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


def write_job(job: Job) -> bytes:
    written = count(1)
    return write_pdf(
        job.pages,
        title=job.title,
        record=job.record,
        on_page=lambda: job.progress("Writing", next(written), len(job.pages)),
    )


def write_pdf(
    pages: Sequence[Page],
    *,
    title: str = "",
    record: bytes = b"",
    on_page: Callable[[], None] | None = None,
    for_pixels: bool = False,
) -> bytes:
    """Equal pages give equal bytes. `on_page` is called as each page is done.

    A file `for_pixels` is only for PDFium to render: its text cannot be searched.
    """
    if not pages:
        raise ExportError("there are no pages to write; select at least one card")
    with pikepdf.new() as pdf:
        add_pages(pdf, pages, PdfPainter(pdf, for_pixels=for_pixels), on_page)
        duplex = _DUPLEX[pages[0].flip]
        pdf.Root.ViewerPreferences = parse(f"<</PrintScaling/None/Duplex/{duplex}>>")
        named = f"/Title<feff{utf16(title)}>" if title else ""
        pdf.trailer.Info = pdf.make_indirect(parse(f"<</Producer(cardloom){named}>>"))
        if record:
            attach_record(pdf, record)
        file = io.BytesIO()
        pdf.save(
            file,
            min_version="1.7",
            fix_metadata_version=False,
            object_stream_mode=pikepdf.ObjectStreamMode.generate,
            deterministic_id=True,
        )
    return file.getvalue()


def add_pages(
    pdf: pikepdf.Pdf, pages: Sequence[Page], painter: PdfPainter, on_page: Callable[[], None] | None
) -> None:
    uses = Counter(place.drawing for page in pages for place in page.placements)
    for drawing in uses:
        painter.expect(drawing.items)
    for page in pages:
        painter.expect(page.marks)

    # The page tree is set whole, because appending to `pdf.pages` slows as it grows.
    kids = []
    for page in pages:
        kids.append(_page(pdf, page, painter, uses))
        if on_page:
            on_page()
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
