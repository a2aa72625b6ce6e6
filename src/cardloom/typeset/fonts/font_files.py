"""The bytes of a font file to its faces."""

from __future__ import annotations

import struct
from io import BytesIO

import uharfbuzz as hb

_MAX_FACES = 256
_MAX_UNPACKED_BYTES = 256 << 20
_PACKED = (b"wOFF", b"wOF2")
_PLAIN = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")


class UnreadableFontError(Exception):
    """Its text is the reason."""


def read_faces(data: bytes) -> list[hb.Face]:
    if data.startswith(_PACKED):
        data = _unpacked(data)
    if not data.startswith(_PLAIN):
        raise UnreadableFontError("it is not a TTF, OTF, TTC, WOFF or WOFF2 font")
    if _is_truncated(data):
        raise UnreadableFontError("the file is cut short")
    faces = faces_in(hb.Blob(data))
    if not faces:
        raise UnreadableFontError("it has no letters that can be drawn")
    return faces


def faces_in(blob: hb.Blob) -> list[hb.Face]:
    """Those faces of a font or a collection that have something to draw."""
    faces = (hb.Face(blob, index) for index in range(min(hb.Face(blob).count, _MAX_FACES)))
    return [
        face
        for face in faces
        if face.glyph_count and {"glyf", "CFF ", "CFF2", "CBDT", "sbix"} & set(face.table_tags)
    ]


def _unpacked(data: bytes) -> bytes:
    """HarfBuzz would take a web font for one with no glyphs."""
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20]) > _MAX_UNPACKED_BYTES:
        raise UnreadableFontError(f"it unpacks to over {_MAX_UNPACKED_BYTES >> 20} MB")
    plain = BytesIO()
    try:
        font = TTFont(BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain)
    except Exception as error:  # fontTools raises whatever the damage happens to cause
        raise UnreadableFontError("the web font is damaged") from error
    return plain.getvalue()


def _is_truncated(data: bytes) -> bool:
    """HarfBuzz would draw the lost glyphs as blanks."""
    try:
        start = struct.unpack_from(">I", data, 12)[0] if data.startswith(b"ttcf") else 0
        (tables,) = struct.unpack_from(">H", data, start + 4)
        places = (struct.unpack_from(">II", data, start + 20 + 16 * n) for n in range(tables))
        return any(offset + length > len(data) for offset, length in places)
    except struct.error:
        return True
