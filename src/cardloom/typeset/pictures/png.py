"""Checks a PNG's chunks and compressed rows without building its pixels."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import Final, NamedTuple, Protocol, cast

from isal import isal_zlib

from cardloom.typeset.pictures.art import RasterArt, check_size, damaged
from cardloom.typeset.pictures.metadata import exif_orientation, usable_profile

PNG_SIGNATURE: Final = b"\x89PNG\r\n\x1a\n"

_GREY, _RGB, _PALETTE, _GREY_ALPHA, _RGB_ALPHA = 0, 2, 3, 4, 6
_SAMPLES = {_GREY: 1, _RGB: 3, _PALETTE: 1, _GREY_ALPHA: 2, _RGB_ALPHA: 4}
_DEPTHS = {_GREY: (1, 2, 4, 8, 16), _PALETTE: (1, 2, 4, 8)}
_ESSENTIAL = (b"IHDR", b"PLTE", b"tRNS", b"IDAT")
# The first column and row of each interlaced pass, and the steps between them.
_PASSES = (
    (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
)  # fmt: skip
_MAX_PROFILE_BYTES = 16 << 20
_MIN_BYTES_REMEMBERED = 1 << 20
_InflateError = cast("type[Exception]", isal_zlib.error)


class CheckCache(Protocol):
    """Remembers which files were found whole, from one run to the next."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, data: bytes) -> None: ...


class _PngHeader(NamedTuple):
    width: int
    height: int
    depth: int
    kind: int
    compression: int
    filtering: int
    interlacing: int


class PngArt(RasterArt):
    """A PNG whose compressed rows are known to be whole."""

    def __init__(self, data: bytes) -> None:
        chunks = _chunks(data)
        self._header = header = _PngHeader(*struct.unpack(">IIBBBBB", chunks[b"IHDR"]))
        self.depth = header.depth
        self.samples = _SAMPLES[header.kind]
        self.channels = 1 if header.kind in (_GREY, _GREY_ALPHA) else 3
        self.palette = b""
        if header.kind == _PALETTE:
            length = 3 << header.depth
            self.palette = chunks[b"PLTE"][:length].ljust(length, b"\0")
        self._transparency = _transparency(chunks.get(b"tRNS", b""), header)
        self.opaque = self.samples in (1, 3) and not self._transparency
        self.interlaced = header.interlacing == 1
        super().__init__(
            data,
            (header.width, header.height),
            exif_orientation(chunks.get(b"eXIf", b"")),
            usable_profile(_inflate_profile(chunks.get(b"iCCP", b"")), self.channels),
        )

    def rows(self) -> bytes:
        """The filtered rows as one zlib stream."""
        return _chunks(self.data)[b"IDAT"]

    def decodable(self) -> bytes:
        """The file without its other chunks, since a broken one can stop a decoder."""
        header = struct.pack(">IIBBBBB", *self._header)
        bodies = (header, self.palette, self._transparency, self.rows())
        chunks = [name + body for name, body in zip(_ESSENTIAL, bodies, strict=True) if body]
        return PNG_SIGNATURE + b"".join(
            (len(chunk) - 4).to_bytes(4) + chunk + isal_zlib.crc32(chunk).to_bytes(4)
            for chunk in [*chunks, b"IEND"]
        )

    def verify(self) -> None:
        """Raise `ValueError` or `isal_zlib.error` unless every row can be read."""
        header = self._header
        depths = _DEPTHS.get(header.kind, (8, 16))
        if header.depth not in depths or max(header[4:6]) > 0 or header.interlacing > 1:
            raise ValueError
        rows, inflater = self.rows(), isal_zlib.decompressobj()
        for row_length, count in self._bands():
            band = inflater.decompress(rows, row_length * count)
            rows = inflater.unconsumed_tail
            if len(band) < row_length * count or max(band[::row_length]) > 4:
                raise ValueError
        inflater.decompress(rows, 1)  # Reaches the checksum.

    def _bands(self) -> Iterator[tuple[int, int]]:
        """Runs of rows, each a few megabytes at most: (bytes in a row, rows)."""
        width, height = self.stored_size
        for left, top, across, down in _PASSES if self.interlaced else [(0, 0, 1, 1)]:
            columns, rows = len(range(left, width, across)), len(range(top, height, down))
            row_length = 1 + (columns * self.samples * self.depth + 7) // 8
            step = (8 << 20) // row_length
            for first in range(0, rows if columns else 0, step):
                yield row_length, min(step, rows - first)


def read_png(data: bytes, checked: CheckCache | None = None) -> PngArt:
    try:
        art = PngArt(data)
        check_size(*art.stored_size)
        if checked is None or len(data) < _MIN_BYTES_REMEMBERED:
            art.verify()
        elif not checked.get(key := f"whole-png-{art.digest}"):
            art.verify()
            checked.put(key, b"whole")
    except (ValueError, KeyError, ZeroDivisionError, struct.error, _InflateError):
        raise damaged("PNG") from None
    return art


def _chunks(data: bytes) -> dict[bytes, bytes]:
    """The bodies of the chunks by name; those that share a name are joined."""
    view, start = memoryview(data), len(PNG_SIGNATURE)
    bodies: dict[bytes, list[memoryview]] = {}
    while start + 12 <= len(data) and (name := data[start + 4 : start + 8]) != b"IEND":
        stop = start + 8 + int.from_bytes(view[start : start + 4])
        if isal_zlib.crc32(view[start + 4 : stop]).to_bytes(4) == data[stop : stop + 4]:
            bodies.setdefault(name, []).append(view[start + 8 : stop])
        elif name in _ESSENTIAL:
            raise ValueError
        start = stop + 4
    return {name: b"".join(parts) for name, parts in bodies.items()}


def _transparency(chunk: bytes, header: _PngHeader) -> bytes:
    if header.kind == _PALETTE:
        return chunk[: 1 << header.depth]
    if header.kind == _GREY and len(chunk) == 2:
        return chunk
    return chunk if header.kind == _RGB and len(chunk) == 6 else b""


def _inflate_profile(chunk: bytes) -> bytes:
    try:
        return isal_zlib.decompressobj().decompress(
            chunk.partition(b"\0")[2][1:], _MAX_PROFILE_BYTES
        )
    except _InflateError:
        return b""
