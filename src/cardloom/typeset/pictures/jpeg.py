"""Checks the structure of a JPEG without decoding it, which is far quicker."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from typing import Final

from cardloom.typeset.pictures.art import RasterArt, check_size
from cardloom.typeset.pictures.metadata import exif_orientation, usable_profile

JPEG_SIGNATURE: Final = b"\xff\xd8\xff"

_BASELINE, _EXTENDED, _PROGRESSIVE, _HUFFMAN = 0xC0, 0xC1, 0xC2, 0xC4
_END, _SCAN, _QUANTIZATION, _RESTARTS, _COMMENT = 0xD9, 0xDA, 0xDB, 0xDD, 0xFE
_JFIF, _EXIF, _PROFILE, _ADOBE, _LAST_NOTE = 0xE0, 0xE1, 0xE2, 0xEE, 0xEF
_END_OF_SCAN = re.compile(rb"\xff[^\x00\xd0-\xd7]")


class JpegArt(RasterArt):
    """A JPEG of a kind that every decoder reads, so its bytes can be passed on as they are."""

    def __init__(self, data: bytes, structure: _Structure) -> None:
        self.channels = len(structure.components)
        self.inverted = self.channels == 4 and structure.from_adobe
        self._notes = structure.notes
        profile = b"".join(part[2:] for part in sorted(structure.profile_parts))
        orientation = exif_orientation(structure.exif)
        super().__init__(data, structure.size, orientation, usable_profile(profile, self.channels))

    def decodable(self) -> bytes:
        """The file without its notes, since a broken one can stop a decoder."""
        kept, start = [], 0
        for note in self._notes:
            kept.append(self.data[start : note.start])
            start = note.stop
        return b"".join([*kept, self.data[start:]])


def read_jpeg(data: bytes) -> JpegArt | None:
    """None means damaged or unusual: only decoding the file can tell which."""
    structure = _Structure()
    try:
        for marker, span in _segments(data):
            structure.add(marker, data[span.start + 4 : span.stop], span)
        _require(bool(structure.components) and structure.scanned == structure.components.keys())
    except (ValueError, LookupError, struct.error):
        return None
    check_size(*structure.size)
    return JpegArt(data, structure)


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _segments(data: bytes) -> Iterator[tuple[int, range]]:
    start = 2
    while True:
        _require(data[start] == 0xFF)
        marker = data[start + 1]
        if marker == _END:
            return
        if marker == 0xFF:
            start += 1
            continue
        stop = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        _require(start + 4 <= stop <= len(data))
        yield marker, range(start, stop)
        if marker == _SCAN:
            found = _END_OF_SCAN.search(data, stop)
            stop = found.start() if found else len(data)
        start = stop


class _Structure:
    """Gathers the segments, and applies the checks on which a decoder would give up."""

    def __init__(self) -> None:
        self.size = (0, 0)
        self.progressive = False
        self.from_adobe = False
        self.exif = b""
        self.profile_parts: list[bytes] = []
        self.notes: list[range] = []
        self.components: dict[int, int] = {}
        self.scanned: set[int] = set()
        self._quantizers: set[int] = set()
        self._codes: set[int] = set()

    def add(self, marker: int, body: bytes, span: range) -> None:
        if marker in (_BASELINE, _EXTENDED, _PROGRESSIVE):
            self.progressive = marker == _PROGRESSIVE
            self._add_frame(body)
        elif marker == _HUFFMAN:
            self._add_codes(body)
        elif marker == _QUANTIZATION:
            self._add_quantizers(body)
        elif marker == _SCAN:
            self._add_scan(body)
        elif marker == _RESTARTS:
            _require(len(body) == 2)
        elif marker == _ADOBE and body.startswith(b"Adobe"):
            _require(len(body) >= 12)
            self.from_adobe = True
        elif marker == _JFIF and body.startswith(b"JFIF"):
            _require(len(body) >= 14)
        else:
            _require(_JFIF <= marker <= _LAST_NOTE or marker == _COMMENT)
            self.notes.append(span)
            if marker == _EXIF and body.startswith(b"Exif\0"):
                self.exif = self.exif or body[6:]
            elif marker == _PROFILE and body.startswith(b"ICC_PROFILE\0"):
                self.profile_parts.append(body[12:])

    def _add_frame(self, body: bytes) -> None:
        depth, height, width, count = struct.unpack_from(">BHHB", body)
        _require(not self.components and depth == 8 and width > 0 and height > 0)
        self.size = (width, height)
        self.components = dict(zip(body[6::3], body[8::3], strict=True))
        _require(
            count in (1, 3, 4) and count == len(self.components) and len(body) == 6 + 3 * count
        )
        sampling = [divmod(factors, 16) for factors in body[7::3]]
        _require(all(across in (1, 2, 4) and down in (1, 2, 4) for across, down in sampling))
        _require(sum(across * down for across, down in sampling) <= 10)

    def _add_quantizers(self, body: bytes) -> None:
        while body:
            wide, number = divmod(body[0], 16)
            length = 129 if wide else 65
            _require(wide <= 1 and number <= 3 and len(body) >= length)
            self._quantizers.add(number)
            body = body[length:]

    def _add_codes(self, body: bytes) -> None:
        while body:
            kind, number = divmod(body[0], 16)
            counts = body[1:17]
            length = 17 + sum(counts)
            _require(kind <= 1 and number <= 3 and length <= min(len(body), 17 + 256))
            _require(sum(count << (15 - bits) for bits, count in enumerate(counts)) < 1 << 16)
            _require(kind == 1 or max(body[17:length]) <= 15)
            self._codes.add(body[0])
            body = body[length:]

    def _add_scan(self, body: bytes) -> None:
        count = body[0]
        _require(count > 0 and len(body) == 4 + 2 * count)
        names, tables = body[1:-3:2], body[2:-3:2]
        _require(list(names) == [name for name in self.components if name in names])
        first, last, (previous_bit, bit) = body[-3], body[-2], divmod(body[-1], 16)
        if self.progressive:
            _require(last == 0 if first == 0 else first <= last <= 63 and count == 1)
            _require(bit <= 13 and previous_bit in (0, bit + 1))
        else:
            _require((first, last, previous_bit, bit) == (0, 63, 0, 0))
            _require(self.scanned.isdisjoint(names))
        for name, table in zip(names, tables, strict=True):
            _require(self.components[name] in self._quantizers)
            _require(first > 0 or previous_bit > 0 or (table < 64 and table >> 4 in self._codes))
            _require(last == 0 or 16 + table % 16 in self._codes)
        self.scanned.update(names)
