"""RGB or RGBA rows as PNG files, several times quicker than Pillow, which tries five filters."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator

import numpy as np
from isal import isal_zlib

from cardloom.export.compression import LEVEL

_UNFILTERED, _UP = 0, 2
_INCHES_PER_METRE = 1000 / 25.4
_BAND_ROWS = 32
_MAX_KEPT_BYTES = 32 << 20
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\0"

_Bytes = bytes | bytearray


class PngEncoder:
    """Cards share most of their rows, so a band of rows met before is not compressed again."""

    def __init__(self) -> None:
        self._bands: dict[int, tuple[bytes, bytes]] = {}
        """By checksum, a band and its deflate blocks, the least recently used first."""
        self._kept = 0

    def encode(self, pixels: _Bytes, size: tuple[int, int], dpi: float = 0) -> bytes:
        parts, checksum = [_ZLIB_HEADER], 1
        for band in _filtered(pixels, size[1]):
            parts.append(self._deflated(band))
            checksum = isal_zlib.adler32(band, checksum)
        return _file(pixels, size, dpi, b"".join([*parts, _LAST_BLOCK, checksum.to_bytes(4)]))

    def _deflated(self, band: bytes) -> bytes:
        key = isal_zlib.crc32(band)
        if known := self._bands.pop(key, None):
            self._kept -= sum(map(len, known))
        if not known or known[0] != band:
            # Blocks that end on a byte and refer to nothing earlier can be joined in any order.
            packer = isal_zlib.compressobj(LEVEL, wbits=-15)
            known = band, packer.compress(band) + packer.flush(isal_zlib.Z_SYNC_FLUSH)
        self._bands[key] = known
        self._kept += sum(map(len, known))
        while self._kept > _MAX_KEPT_BYTES:
            self._kept -= sum(map(len, self._bands.pop(next(iter(self._bands)))))
        return known[1]


def png(pixels: _Bytes, size: tuple[int, int], dpi: float = 0) -> bytes:
    return PngEncoder().encode(pixels, size, dpi)


def stored_png(pixels: _Bytes, size: tuple[int, int]) -> bytes:
    """Neither filtered nor compressed, for a file that is read back at once."""
    rows = np.insert(np.frombuffer(pixels, np.uint8).reshape(size[1], -1), 0, _UNFILTERED, axis=1)
    return _file(pixels, size, 0, zlib.compress(rows.data, 0))


def _filtered(pixels: _Bytes, height: int) -> Iterator[bytes]:
    """Each row less the one above it, after the byte that names that filter."""
    rows = np.frombuffer(pixels, np.uint8).reshape(height, -1)
    yield bytes([_UNFILTERED]) + rows[0].tobytes()
    band = np.full((_BAND_ROWS, rows.shape[1] + 1), _UP, np.uint8)
    for top in range(1, height, _BAND_ROWS):
        count = min(_BAND_ROWS, height - top)
        np.subtract(rows[top : top + count], rows[top - 1 : top - 1 + count], band[:count, 1:])
        yield band[:count].tobytes()


def _file(pixels: _Bytes, size: tuple[int, int], dpi: float, data: bytes) -> bytes:
    width, height = size
    color_type = 6 if len(pixels) == 4 * width * height else 2
    chunks = {b"IHDR": struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0)}
    if dpi:
        density = round(dpi * _INCHES_PER_METRE)
        chunks |= {b"sRGB": b"\0", b"pHYs": struct.pack(">IIB", density, density, 1)}
    parts = [b"\x89PNG\r\n\x1a\n"]
    for name, body in (chunks | {b"IDAT": data, b"IEND": b""}).items():
        check = isal_zlib.crc32(body, isal_zlib.crc32(name))
        parts += len(body).to_bytes(4), name, body, check.to_bytes(4)
    return b"".join(parts)
