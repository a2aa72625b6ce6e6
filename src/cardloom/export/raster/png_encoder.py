"""RGB or RGBA rows as PNG files, several times quicker than Pillow, which tries five filters.

Rows are compressed in bands that refer to nothing outside themselves. So a band met before is not
compressed again, and pictures are stacked without being decoded.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image, ImageChops

from cardloom.export.compression import LEVEL, QUICK_LEVEL

_UNFILTERED, _SUB, _UP = b"\0", b"\1", b"\2"
_COLOR_TYPES = {3: 2, 4: 6}
"""By the bytes in a pixel."""
_INCHES_PER_METRE = 1000 / 25.4
_BAND_ROWS = 32
_ROWS_PER_SAMPLE = 8
_FLAT_RATIO = 4
"""Rows that the quick level makes this many times smaller are of flat colours and text."""
_MAX_KEPT_BYTES = 32 << 20
_ADLER_MODULUS = 65521
_SIGNATURE, _END = b"\x89PNG\r\n\x1a\n", b"\0\0\0\0IEND\xaeB`\x82"
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\0"

_Bytes = bytes | bytearray | memoryview


class _Band(NamedTuple):
    """Deflate blocks that end on a byte, with the Adler-32 and the length of what they hold."""

    blocks: _Bytes
    checksum: int
    length: int


class PngEncoder:
    """For a run of pictures. Cards share most of their rows."""

    def __init__(self) -> None:
        self._bands: dict[tuple[int, ...], tuple[bytes, _Band]] = {}
        """Rows and their band, by checksum and layout, the least recently used first."""
        self._kept = 0

    def encode(self, pixels: bytes | bytearray, size: tuple[int, int], dpi: float = 0) -> bytes:
        stride = len(pixels) // size[1]
        channels, step, view = stride // size[0], stride * _BAND_ROWS, memoryview(pixels)
        bands = [
            self._band(bytes(view[start : start + step]), stride, channels)
            for start in range(0, len(pixels), step)
        ]
        return _file(_header(size, channels, dpi), _zlib_stream(bands))

    def _band(self, rows: bytes, stride: int, channels: int) -> _Band:
        key = isal_zlib.crc32(rows), stride, channels
        if known := self._bands.pop(key, None):
            self._kept -= len(known[0]) + len(known[1].blocks)
        band = known[1] if known and known[0] == rows else _compressed(rows, stride, channels)
        self._bands[key] = rows, band
        self._kept += len(rows) + len(band.blocks)
        while self._kept > _MAX_KEPT_BYTES:
            old_rows, old_band = self._bands.pop(next(iter(self._bands)))
            self._kept -= len(old_rows) + len(old_band.blocks)
        return band


def png(pixels: bytes | bytearray, size: tuple[int, int], dpi: float = 0) -> bytes:
    return PngEncoder().encode(pixels, size, dpi)


def stored_png(pixels: bytes, size: tuple[int, int]) -> bytes:
    """Neither filtered nor compressed, for a file that is read back at once."""
    stride = len(pixels) // size[1]
    data = zlib.compress(_UNFILTERED.join([b"", *_split(pixels, stride)]), 0)
    return _file(_header(size, stride // size[0], 0), [data])


def stacked(files: Sequence[bytes], dpi: float) -> bytes:
    """One PNG of several that `encode` made at one width and `dpi`, the first at the top."""
    bands, total = [], 0
    for file in files:
        width, height, _, color_type = struct.unpack_from(">IIBB", file, 16)
        channels = 4 if color_type == _COLOR_TYPES[4] else 3
        data = memoryview(file)[len(_header((width, height), channels, dpi)) + 8 : -len(_END) - 4]
        blocks = data[len(_ZLIB_HEADER) : -len(_LAST_BLOCK) - 4]
        bands.append(_Band(blocks, int.from_bytes(data[-4:]), height * (1 + width * channels)))
        total += height
    return _file(_header((width, total), channels, dpi), _zlib_stream(bands))


def _compressed(pixels: bytes, stride: int, channels: int) -> _Band:
    rows = _split(pixels, stride)
    sample = b"".join(rows[::_ROWS_PER_SAMPLE])
    if len(isal_zlib.compress(sample, QUICK_LEVEL)) * _FLAT_RATIO < len(sample):
        data, level = _UNFILTERED.join([b"", *rows]), QUICK_LEVEL
    else:
        # From each byte goes the one above it or, in the first row, the one a pixel to its left.
        predicted = b"".join([bytes(channels), rows[0][:-channels], *rows[:-1]])
        differences = _split(_subtracted(pixels, predicted), stride)
        data, level = _SUB + _UP.join(differences), LEVEL
    packer = isal_zlib.compressobj(level, wbits=-15)
    blocks = packer.compress(data) + packer.flush(isal_zlib.Z_SYNC_FLUSH)
    return _Band(blocks, isal_zlib.adler32(data), len(data))


def _split(pixels: bytes, stride: int) -> list[memoryview]:
    view = memoryview(pixels)
    return [view[start : start + stride] for start in range(0, len(view), stride)]


def _subtracted(left: bytes, right: bytes) -> bytes:
    """Byte by byte, modulo 256. NumPy would take a tenth of a second to load."""
    images = (Image.frombuffer("L", (len(side), 1), side) for side in (left, right))
    return ImageChops.subtract_modulo(*images).tobytes()


def _zlib_stream(bands: Sequence[_Band]) -> list[_Bytes]:
    # As zlib's `adler32_combine`, which Python lacks before 3.15.
    low, high = 1, 0
    for _, checksum, length in bands:
        high = (high + (checksum >> 16) + length * (low - 1)) % _ADLER_MODULUS
        low = (low + (checksum & 0xFFFF) - 1) % _ADLER_MODULUS
    return [_ZLIB_HEADER, *(b.blocks for b in bands), _LAST_BLOCK, struct.pack(">HH", high, low)]


def _header(size: tuple[int, int], channels: int, dpi: float) -> bytes:
    layout = struct.pack(">IIBBBBB", *size, 8, _COLOR_TYPES[channels], 0, 0, 0)
    parts = [_SIGNATURE, *_chunk(b"IHDR", [layout])]
    if dpi:
        density = round(dpi * _INCHES_PER_METRE)
        parts += _chunk(b"sRGB", [b"\0"])
        parts += _chunk(b"pHYs", [struct.pack(">IIB", density, density, 1)])
    return b"".join(parts)


def _file(header: bytes, data: Sequence[_Bytes]) -> bytes:
    return b"".join([header, *_chunk(b"IDAT", data), _END])


def _chunk(name: bytes, body: Sequence[_Bytes]) -> list[_Bytes]:
    """In parts, so that a large body is copied only once."""
    check = isal_zlib.crc32(name)
    for part in body:
        check = isal_zlib.crc32(part, check)
    return [sum(map(len, body)).to_bytes(4), name, *body, check.to_bytes(4)]
