"""The PDF/X file: its pages in ink, its output intent and the metadata that ISO 15930 asks for."""

from __future__ import annotations

import hashlib
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import BinaryIO
from xml.sax.saxutils import escape

import pikepdf

from cardloom.deck.problems import counted
from cardloom.export.job import Job, Progress
from cardloom.export.options import PDFX_NAMES
from cardloom.export.pages import Page
from cardloom.export.pdf.document import add_pages
from cardloom.export.pdf.record import attach_record
from cardloom.export.pdf.spool import Spool
from cardloom.export.pdf.syntax import parse, stream
from cardloom.export.press.flattening import Flattener
from cardloom.export.press.inks import Press
from cardloom.export.press.painter import PressPainter
from cardloom.export.press.profiles import Profile
from cardloom.export.press.separation import Separator
from cardloom.typeset.drawing import DieLine, Drawing, Item, Layer
from cardloom.typeset.geometry import Box

# The standard requires dates; fixed ones keep equal input giving equal bytes.
_DATE, _XMP_DATE = "D:20000101000000Z", "2000-01-01T00:00:00Z"
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdf:Producer>cardloom</pdf:Producer>
<pdf:Trapped>False</pdf:Trapped>
<pdfxid:GTS_PDFXVersion>PDF/X-4</pdfxid:GTS_PDFXVersion>
<xmp:CreatorTool>cardloom</xmp:CreatorTool>
<xmp:CreateDate>{date}</xmp:CreateDate>
<xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate>
<xmpMM:DocumentID>uuid:{identity}</xmpMM:DocumentID>
<xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"""


def write_pdfx(job: Job, press: Press, file: BinaryIO) -> None:
    is_x4 = job.options.pdfx == "x4"
    title = "".join(filter(str.isprintable, job.title)).strip() or "Cards"
    with ExitStack() as stack:
        spool = stack.enter_context(Spool())
        pages = _in_ink(job.pages, press, spool, is_x4, job.progress)
        pdf = stack.enter_context(spool.open())
        painter = PressPainter(pdf, press)
        add_pages(pdf, pages, painter, job.progress)
        pdf.Root.OutputIntents = pikepdf.Array([_output_intent(pdf, press.profile)])
        version = PDFX_NAMES[job.options.pdfx]
        info = parse(
            f"<</Creator(cardloom)/Producer(cardloom)/CreationDate({_DATE})/ModDate({_DATE})"
            f"/Trapped/False/GTS_PDFXVersion({version})>>"
        )
        info.Title = pikepdf.String(title)
        pdf.trailer.Info = pdf.make_indirect(info)
        if is_x4:
            pdf.Root.Metadata = _xmp(pdf, title, job)
            for page in pdf.Root.Pages.Kids.as_list():
                page.Group = parse("<</S/Transparency/CS/DeviceCMYK>>")
        if job.language:
            pdf.Root.Lang = pikepdf.String(job.language)
        if job.record:
            attach_record(pdf, job.record)
        pdf.save(
            file,
            force_version="1.6" if is_x4 else "1.4",
            fix_metadata_version=False,
            object_stream_mode=pikepdf.ObjectStreamMode.disable,
            deterministic_id=True,
        )
    for color in press.reduced:
        job.notes.append(f"{color!r} is over the ink limit of {press.ink_limit}%, and was reduced")
    if press.lettered_pictures:
        job.notes.append(
            f"the text of {counted(len(press.lettered_pictures), 'SVG')} with gradients, masks or "
            "faded groups became pixels in four inks; to keep it sharp, set it with a Text instead"
        )


def _in_ink(
    pages: Sequence[Page], press: Press, spool: Spool, is_x4: bool, progress: Progress
) -> list[Page]:
    separator = Separator(press, spool)
    flattener = Flattener(press, spool, keeps_transparency=is_x4)
    faces = dict.fromkeys(place.drawing for page in pages for place in page.placements)
    for items in (*(face.items for face in faces), *(page.marks for page in pages)):
        separator.pictures.expect(items)
    inked: dict[Drawing, Drawing] = {}
    progress("Separating", 0, len(faces))
    for face in faces:
        items = flattener.items(separator.nodes(face.items), face.extent, on_paper=True)
        inked[face] = replace(face, items=items)
        progress("Separating", len(inked), len(faces))

    def in_ink(page: Page) -> Page:
        paper = Box(0, 0, page.width, page.height)
        printed = separator.nodes(page.marks)
        marks = flattener.items(printed, paper, on_paper=not page.placements)
        marks += tuple(_die_lines(page.marks))  # Last, so that nothing knocks them out.
        placements = tuple(each._replace(drawing=inked[each.drawing]) for each in page.placements)
        bleed = (page.bleed_box or paper).overlap(paper)
        trim = (page.trim_box or bleed).overlap(bleed)
        return replace(page, placements=placements, marks=marks, bleed_box=bleed, trim_box=trim)

    return list(map(in_ink, pages))


def _die_lines(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        if isinstance(item, DieLine):
            yield item
        elif isinstance(item, Layer) and (inside := tuple(_die_lines(item.items))):
            yield item._replace(items=inside)


def _output_intent(pdf: pikepdf.Pdf, profile: Profile) -> pikepdf.Object:
    intent = parse("<</Type/OutputIntent/S/GTS_PDFX>>")
    intent.OutputConditionIdentifier = pikepdf.String(profile.registered_name or "Custom")
    intent.OutputCondition = intent.Info = pikepdf.String(profile.name)
    if profile.registered_name:
        intent.RegistryName = pikepdf.String("http://www.color.org")
    intent.DestOutputProfile = stream(pdf, profile.data, "/N 4")
    return intent


def _xmp(pdf: pikepdf.Pdf, title: str, job: Job) -> pikepdf.Object:
    identity = uuid.UUID(bytes=hashlib.sha256(title.encode() + job.record).digest()[:16], version=4)
    packet = _XMP.format(title=escape(title), date=_XMP_DATE, identity=identity)
    return pdf.make_stream(packet.encode(), parse("<</Type/Metadata/Subtype/XML>>"))
