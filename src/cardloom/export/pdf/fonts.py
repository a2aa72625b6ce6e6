"""Subsets of fonts, embedded so that their text can be searched and copied."""

from __future__ import annotations

import hashlib
import re
import struct
from collections.abc import Iterable, Mapping, Sequence

import pikepdf
import uharfbuzz as hb

from cardloom.export.options import ExportError
from cardloom.export.pdf.syntax import numbers, parse, stream, utf16
from cardloom.export.pdf.text import Encoder
from cardloom.typeset.fonts.font import Font

_FLAGS = (
    hb.SubsetFlags.NOTDEF_OUTLINE
    | hb.SubsetFlags.NO_HINTING
    | hb.SubsetFlags.NO_LAYOUT_CLOSURE
    | hb.SubsetFlags.DESUBROUTINIZE
    | hb.SubsetFlags.DOWNGRADE_CFF2
    | hb.SubsetFlags.CFF_IDENTITY_CHARSET
)
# Text arrives shaped and in one colour.
_UNUSED_TABLES = b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"STAT", b"COLR", b"CPAL", b"CBDT"
_IDENTITY = "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
_ENTRIES_PER_BLOCK = 100


def embed(pdf: pikepdf.Pdf, encoder: Encoder, target: pikepdf.Object) -> None:
    """Fill the font dictionary `target` with what `encoder` has used."""
    glyphs = [glyph for glyph, _ in encoder.codes]
    subset, new_ids = _subset(encoder.font, glyphs)
    cff = subset.reference_table("CFF ").data
    program = cff or subset.blob.data
    name = f"/{_tag(program)}+{_postscript_name(encoder.font)}"
    descriptor = _descriptor(encoder.font, name)
    descendant = parse(f"<</Type/Font/BaseFont{name}{_IDENTITY}>>")

    if cff:
        # CFF has no table from character to glyph, so the encoding must name glyphs itself.
        descriptor.FontFile3 = stream(pdf, program, "/Subtype/CIDFontType0C")
        descendant.Subtype = pikepdf.Name.CIDFontType0
        entries = [f"<{code:04x}> {new_ids[glyph]}" for code, glyph in enumerate(glyphs)]
        cmap_name = f"/{_tag(''.join(entries).encode())}-H"
        cmap = _cmap(cmap_name, "Identity", "cidchar", entries)
        target.Encoding = stream(pdf, cmap, f"/Type/CMap/CMapName{cmap_name}{_IDENTITY}")
        characters = sorted(new_ids, key=new_ids.__getitem__)
    else:
        descriptor.FontFile2 = stream(pdf, program, f"/Length1 {len(program)}")
        descendant.Subtype = pikepdf.Name.CIDFontType2
        table = struct.pack(f">{len(glyphs)}H", *(new_ids[glyph] for glyph in glyphs))
        descendant.CIDToGIDMap = stream(pdf, table)
        target.Encoding = pikepdf.Name("/Identity-H")
        characters = glyphs
    descendant.W = parse(f"[0[{numbers(map(encoder.width, characters))}]]")
    descendant.FontDescriptor = pdf.make_indirect(descriptor)

    meanings = [
        f"<{code:04x}> <{utf16(text)}>" for (_, text), code in encoder.codes.items() if text
    ]
    target.ToUnicode = stream(pdf, _cmap("/Adobe-Identity-UCS", "UCS", "bfchar", meanings))
    target.BaseFont = pikepdf.Name(name)
    target.DescendantFonts = pikepdf.Array([pdf.make_indirect(descendant)])


def _subset(font: Font, glyphs: Sequence[int]) -> tuple[hb.Face, Mapping[int, int]]:
    """A static font of these glyphs, and their numbers in it."""
    request = hb.SubsetInput()
    request.flags = _FLAGS
    request.glyph_set.update(set(glyphs))
    request.drop_table_tag_set.update({int.from_bytes(tag) for tag in _UNUSED_TABLES})
    for axis in font.face.axis_infos:
        location = font.variations.get(axis.tag, axis.default_value)
        request.pin_axis_location(font.face, axis.tag, location)
    try:
        plan = hb.SubsetPlan(font.face, request)
        subset = plan.execute()
    except (RuntimeError, MemoryError) as error:
        raise _unusable(font) from error
    new_ids = dict(plan.old_to_new_glyph_mapping.items())
    if not {"glyf", "CFF "} & set(subset.table_tags) or not new_ids.keys() >= set(glyphs):
        raise _unusable(font)
    return subset, new_ids


def _unusable(font: Font) -> ExportError:
    return ExportError(
        f"the font `{_postscript_name(font)}` is damaged or has no outlines; "
        "use another copy of it, or another font"
    )


def _postscript_name(font: Font) -> str:
    name = font.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""
    return re.sub(r"[^A-Za-z0-9_-]", "", name)[:63] or "Unnamed"


def _tag(content: bytes) -> str:
    """Six capitals that tell one subset from another."""
    return "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(content).digest()[:6])


def _descriptor(font: Font, name: str) -> pikepdf.Object:
    scale = 1000 / font.face.upem
    bounds = struct.unpack_from(">4h", font.face.reference_table("head").data.ljust(44, b"\0"), 36)
    extents = font.shaper.get_font_extents("ltr")
    capitals = font.shaper.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT)
    slant = font.shaper.get_style_value(hb.StyleTag.SLANT_ANGLE)
    return parse(
        f"<</Type/FontDescriptor/FontName{name}/Flags 4/StemV 80/ItalicAngle {slant:.1f}"
        f"/FontBBox[{numbers(round(edge * scale) for edge in bounds)}]"
        f"/Ascent {extents.ascender * scale:.0f}/Descent {extents.descender * scale:.0f}"
        f"/CapHeight {capitals * scale:.0f}>>"
    )


def _cmap(name: str, ordering: str, kind: str, entries: Sequence[str]) -> bytes:
    def blocks() -> Iterable[str]:
        for start in range(0, len(entries), _ENTRIES_PER_BLOCK):
            block = entries[start : start + _ENTRIES_PER_BLOCK]
            yield from (f"{len(block)} begin{kind}", *block, f"end{kind}")

    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        f"/CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) /Supplement 0 >> def",
        f"/CMapName {name} def /CMapType {2 if kind == 'bfchar' else 1} def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
        *blocks(),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode("ascii")
