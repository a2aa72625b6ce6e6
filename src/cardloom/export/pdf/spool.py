"""Large streams that wait in a temporary file until their PDF is saved.

pikepdf holds each stream that it is given in memory, but reads those of an opened file one at a
time. So the streams are written as a PDF with no pages, and the document is built on that.
"""

from __future__ import annotations

import io
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, Self, cast

import pikepdf

_MAX_BYTES_IN_MEMORY = 16 << 20
_END_STREAM, _END = b"\nendstream", b"\nendobj\n"


class Spool:
    """Add every stream, then `open` the document."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MAX_BYTES_IN_MEMORY)  # noqa: SIM115
        self._file.write(b"%PDF-1.3\n")
        self._offsets: list[int] = []
        self._streams: dict[int, tuple[int, int]] = {}
        self._add_object(b"<</Type/Catalog/Pages 2 0 R>>")
        self._add_object(b"<</Type/Pages/Kids[]/Count 0>>")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, data: bytes, entries: str) -> int:
        """The object number of a stream of this encoded data, with `entries` in its dictionary."""
        head = f"<</Length {len(data)}{entries}>>stream\n".encode("ascii")
        number = self._add_object(head, data, _END_STREAM)
        self._streams[number] = self._file.tell() - len(_END_STREAM + _END) - len(data), len(data)
        return number

    def read(self, number: int) -> bytes:
        """The data that was added."""
        start, length = self._streams[number]
        self._file.seek(start)
        data = self._file.read(length)
        self._file.seek(0, io.SEEK_END)
        return data

    def open(self) -> pikepdf.Pdf:
        """A new document. Streams that nothing in it refers to are not saved."""
        # A cross-reference stream, because a table's offsets stop at 10 GB.
        start, size = self._file.tell(), len(self._offsets) + 2
        index = b"".join(offset.to_bytes(8) for offset in (*self._offsets, start))
        self.add(index, f"/Type/XRef/W[0 8 0]/Size {size}/Index[1 {size - 1}]/Root 1 0 R")
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % start)
        self._file.seek(0)
        return pikepdf.open(cast(BinaryIO, self._file), inherit_page_attributes=False)

    def _add_object(self, *parts: bytes) -> int:
        self._offsets.append(self._file.tell())
        for part in (b"%d 0 obj\n" % len(self._offsets), *parts, _END):
            self._file.write(part)
        return len(self._offsets)
